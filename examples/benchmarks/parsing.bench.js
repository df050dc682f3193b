import { medianTime, openProject, ratio, scratch } from "./measure.js";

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
    const timeOf = (length) => {
      const source = kernel.draft([first, ...Array.from({ length }, (_, n) => line(n + 1)), last].join("\n"));
      return medianTime(21, () => kernel.parse(source));
    };
    await timeOf(1000);
    const short = await timeOf(200);
    yield ratio(`${name}: 2,000 elements, against 200`, await timeOf(2000), short, 12);
  }
  await kernel.close();
}
