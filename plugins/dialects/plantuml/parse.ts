import { type DiagramModel, type DiagramSource, type DialectContext, emptyModel } from "../../../core/index.js";
import { blocksIn, titleOf } from "./blocks.js";
import { preprocess } from "./preprocessor/preprocess.js";
import { kindOf } from "./read/kind.js";
import { readSequence } from "./read/sequence.js";
import { statementsIn } from "./read/statements.js";
import { readStructure } from "./read/structure.js";

export async function parse(source: DiagramSource, context: DialectContext): Promise<DiagramModel> {
  const { lines, comments, ...before } = await preprocess(source, context);
  const { statements, ...gathered } = statementsIn(before.kind === "uml" ? lines : []);
  const kind = kindOf(statements);
  const title = titleOf(source.text.slice(0, blocksIn(source.text)[0]?.end));
  const common = { comments, ...(title && { title }) };
  // Activities, charts and the like say nothing about code, and have blocks of their own that only the engine knows.
  if (kind === "other") return { ...emptyModel(kind), ...common, diagnostics: before.diagnostics };
  if (!kind) {
    const unread = statements.filter(({ isNote }) => !isNote).map(({ line }) => line.range);
    return { ...emptyModel("other"), ...common, diagnostics: [...before.diagnostics, ...gathered.diagnostics], unread };
  }
  const model = kind === "sequence" ? readSequence(statements) : readStructure(statements, kind);
  const unread = [...before.unread, ...gathered.unread, ...model.unread].sort((a, b) => a.line - b.line);
  return { ...model, ...common, diagnostics: [...before.diagnostics, ...gathered.diagnostics], unread };
}
