// Changes to PlantUML's engine as it is bundled. It is Java compiled to JavaScript, so the names hold for its pinned version only.
import fs from "node:fs";

const PATCHES = [
  // It would try the last successful type first, so after a class diagram a sequence would come out as another.
  ["if(Byg(d)<10)a.bWG=null;", "a.bWG=null;"],
  // The rest only save time. Nearly every string is short, and a view of its array costs more than its letters.
  [
    'BFc=(array,offset,count)=>{let result="";',
    'BFc=(array,offset,count)=>{let result="";if(count<13){for(let i=0;i<count;i++)result+=String.fromCharCode(array[offset+i]);return result}',
  ],
  // The reader of styles builds its line anew for each letter.
  [
    "b=(Do(AFS(a.cbt,a.bP3))).bDs;c=new W;X(c);Bh(I(c,b),10);return U(c);",
    'if(a.at!==a.bP3){a.at=a.bP3;a.line=FB((Do(AFS(a.cbt,a.bP3))).bDs.bDl+"\\n")}return a.line;',
  ],
  // A set of constants copies all of its enum's at each step.
  ["Bas=b=>{return CWX(b);}", "Bas=b=>b.constants??=CWX(b)"],
];

export const patchedPlantuml = {
  name: "patched-plantuml",
  setup: ({ onLoad }) =>
    onLoad({ filter: /@plantuml.core.plantuml\.js$/ }, ({ path }) => ({
      contents: PATCHES.reduce(patched, fs.readFileSync(path, "utf8")),
    })),
};

function patched(code, [from, to]) {
  const parts = code.split(from);
  if (parts.length !== 2) throw new Error(`PlantUML's engine has ${parts.length - 1} places for the patch of: ${from}`);
  return parts.join(to);
}
