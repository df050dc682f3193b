import { kernelIn, project, write } from "./harness.js";

/** Makes a function that has a plugin's rule ask for one repair, and gives the text that syncing proposes. */
export async function repairer(files = {}) {
  let wanted;
  const rule = {
    name: "asked",
    severity: "error",
    description: "Asks for the test's repair.",
    *check({ diagram, source }) {
      if (source.text !== wanted.text) return;
      const { claim, repair, subject = "it" } = wanted.ask(diagram, source.text) ?? {};
      if (claim) yield { subject, message: "Repair it.", at: claim.range, claim, repair };
    },
  };
  const plugin = { name: "asked", apply: ({ hooks }) => hooks.rules.tap("asked", (rules) => rules.add(rule)) };
  const dir = project({ "a.ts": "export {};\n", ...files });
  const { call } = await kernelIn(dir, { plugins: [plugin] });
  return async (text, ask) => {
    wanted = { text, ask };
    const name = /^\uFEFF?@start/.test(text) ? "a.puml" : "a.mmd";
    write(dir, { [`diagrams/${name}`]: text });
    return (await call("diagrams_sync", { relative_path: name, remove_entities: true })).source;
  };
}

/** The first place where a label shows a name, as an extractor gives it. */
export function referenceTo(text, labels) {
  const label = labels.find((each) => each.text.includes(text));
  const start = label.range.start + label.text.indexOf(text);
  return { kind: "symbol", text, label, range: { ...label.range, start, end: start + text.length } };
}
