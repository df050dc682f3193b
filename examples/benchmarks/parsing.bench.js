import { median, openProject, ratio, scratch, timed } from "./measure.js";

const classes = (n) => `class C${n} {\n+id: int\n+run(a: int) void\n}\nC${n >> 1} <|-- C${n}`;
const SHAPES = {
  "PlantUML classes": ["@startuml", classes, "@enduml"],
  "PlantUML sequence": ["@startuml", (n) => `P${n % 40} -> P${n % 7} : call${n}()`, "@enduml"],
  "Mermaid classes": ["classDiagram", classes, ""],
  "Mermaid flowchart": ["flowchart TD", (n) => `N${n >> 1} -->|go| N${n}[Step ${n}]`, ""],
};

export default async function* parsing() {
  const kernel = await openProject(scratch());
  for (const [name, [first, line, last]] of Object.entries(SHAPES)) {
    // Each sample reads 2,000 elements in all, so that both sizes pay for the garbage that they make.
    const timeOf = async (length) => {
      const source = kernel.draft([first, ...Array.from({ length }, (_, n) => line(n + 1)), last].join("\n"));
      const count = 2000 / length;
      const time = await timed(async () => {
        for (let run = 0; run < count; run += 1) await kernel.parse(source);
      });
      return time / count;
    };
    const [long, short] = [[], []];
    for (let run = 0; run < 21; run += 1) {
      long.push(await timeOf(2000));
      short.push(await timeOf(200));
    }
    yield ratio(`${name}: 2,000 elements, against 200`, median(long), median(short), 12);
  }
  await kernel.close();
}
