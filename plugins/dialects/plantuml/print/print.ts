import type { DiagramModel } from "../../../../core/index.js"; export const print = (m: DiagramModel): string => m.kind;
