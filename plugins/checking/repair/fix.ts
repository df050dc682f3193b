import {
  applyEdits,
  type DiagramModel,
  type DiagramSource,
  type Editor,
  emptyModel,
  type Entity,
  type Host,
  type Span,
  type TextEdit,
} from "../../../core/index.js";
import { plainEditor } from "../../notation/editing/index.js";

/** The edits that put one thing right. They are applied together or not at all. */
export interface Fix {
  subject: string;
  reason: string;
  edits: TextEdit[];
  /** How many boxes more the diagram then has; less than 0 for fewer. */
  growth?: number;
}

/** A fix whose reason still lacks its subject. Nothing, where no safe edit exists. */
export type Edits = Omit<Fix, "subject"> | undefined;

export interface Job {
  host: Host;
  source: DiagramSource;
  /** The model that the claims are parts of. */
  diagram: DiagramModel;
  removeEntities?: boolean;
}

export interface Editing extends Job {
  text: string;
  editor: Editor;
}

export async function editing(job: Job): Promise<Editing> {
  const { host, source, diagram } = job;
  const editor = (await host.dialects.get(source.dialect)?.editor?.(source, diagram)) ?? plainEditor(source, diagram);
  return { ...job, text: source.text, editor };
}

/** Whether a diagram still reads after these fixes, and has gained or lost no box that they did not mean to. */
export function isSound(before: DiagramModel, after: DiagramModel, fixes: readonly Pick<Fix, "growth">[]): boolean {
  const boxes = fixes.reduce((sum, { growth = 0 }) => sum + growth, before.entities.length);
  // Tables that are drawn as classes are checked as an ER diagram.
  const isAsDrawn = before.kind === "er" && after.kind === "class" && before.entities.some(({ isTable }) => isTable);
  return (
    (after.kind === before.kind || isAsDrawn || boxes === 0) &&
    after.entities.length === boxes &&
    after.unread.length <= before.unread.length &&
    after.diagnostics.every(({ severity }) => severity !== "error")
  );
}

/** The fix, if the diagram that it makes is sound, and is what was meant. */
export async function proven(
  { host, source, text, diagram }: Editing,
  fix: Edits,
  isMeant: (after: DiagramModel) => boolean,
): Promise<Edits> {
  const edits = fix?.edits.toSorted((a, b) => a.start - b.start || a.end - b.end) ?? [];
  if (!fix || edits.some(({ start }, index) => start < (edits[index - 1]?.end ?? 0))) return undefined;
  const after = await host.parse({ ...source, text: applyEdits(text, edits) });
  return isSound(diagram, after, [fix]) && isMeant(after) ? fix : undefined;
}

/** An entity in the diagram's dialect, and what that text reads as, so that its parts can be cut out by their ranges. */
export async function spelt(
  { host, source, diagram }: Job,
  entity: Entity,
): Promise<{ entity?: Entity; cut(span: Span): string }> {
  const text = await host.print(
    { ...emptyModel(diagram.kind), entities: [{ ...entity, group: undefined, prose: [] }] },
    source.dialect,
  );
  const { entities } = await host.parse({ text, dialect: source.dialect });
  return { entity: entities[0], cut: ({ start, end }) => text.slice(start, end) };
}
