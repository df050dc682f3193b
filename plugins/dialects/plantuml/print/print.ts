import { type DiagramModel, safeIds } from "../../../../core/index.js";
import { escaped, isKeyword } from "./escape.js";
import { printSequence } from "./sequence.js";
import { printStructure } from "./structure.js";

export function print(model: DiagramModel): string {
  const ids = safeIds(model, isKeyword);
  return [
    "@startuml",
    ...(model.title ? [`title ${escaped(model.title)}`] : []),
    ...model.comments.map(({ text }) => `' ${text.replace(/\s/g, " ").replace(/\\$/, "\\ ")}`),
    ...(model.kind === "sequence" ? printSequence(model, ids) : printStructure(model, ids)),
    "@enduml",
    "",
  ].join("\n");
}
