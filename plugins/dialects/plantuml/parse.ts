import { type DiagramModel, type DiagramSource, type DialectContext, emptyModel } from "../../../core/index.js";
import { blocksIn, titleOf } from "./blocks.js";
import { preprocess } from "./preprocessor/preprocess.js";
import { readActivities, readBranches } from "./read/activity.js";
import { addMacroTexts } from "./read/c4.js";
import { kindOf } from "./read/kind.js";
import { readSequence } from "./read/sequence.js";
import { statementsIn } from "./read/statements.js";
import { readStructure } from "./read/structure.js";
import { Texts } from "./read/texts.js";

export async function parse(source: DiagramSource, context: DialectContext): Promise<DiagramModel> {
  const { lines, comments, ...before } = await preprocess(source, context);
  const texts = new Texts();
  const isTree = before.kind === "mindmap" || before.kind === "wbs";
  const { statements, ...gathered } = statementsIn(before.kind === "uml" || isTree ? lines : [], texts);
  const kind = isTree ? "tree" : kindOf(statements);
  const title = titleOf(source.text.slice(0, blocksIn(source.text)[0]?.end));
  const common = { comments, ...(title && { title }) };
  if (kind === "tree") readBranches(statements, texts);
  if (kind === "activity") readActivities(statements, texts);
  if (kind === "usecase") readStructure(statements, "component", texts);
  // Of these only the texts say anything about code, and they have blocks of their own that only the engine knows.
  if (kind === "other" || kind === "tree" || kind === "activity" || kind === "usecase")
    return { ...emptyModel("other"), ...common, labels: texts.labels, diagnostics: before.diagnostics };
  const diagnostics = [...before.diagnostics, ...gathered.diagnostics];
  if (!kind) {
    for (const { line } of statements) addMacroTexts(line, texts);
    const unread = statements.filter(({ isNote }) => !isNote).map(({ line }) => line.range);
    return { ...emptyModel("other"), ...common, labels: texts.labels, diagnostics, unread };
  }
  const model = kind === "sequence" ? readSequence(statements, texts) : readStructure(statements, kind, texts);
  const unread = [...before.unread, ...gathered.unread, ...model.unread].sort((a, b) => a.line - b.line);
  return { ...model, ...common, labels: texts.labels, diagnostics, unread };
}
