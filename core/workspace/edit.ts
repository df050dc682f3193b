import type { Settings } from "../config/settings.js";
import type { Dialect } from "../contracts/dialect.js";
import type { Caller } from "../contracts/tool.js";
import { requireShape } from "../dialects.js";
import { DiagramsError } from "../errors.js";
import { type Address, addressOf } from "./address.js";
import {
  blocksIn,
  type FileType,
  notFound,
  notUnicode,
  pickBlock,
  requireFileType,
  revisionOf,
} from "./diagram-file.js";
import { changeFile } from "./change.js";
import type { FileContent } from "../files/files.js";
import { matcherFor } from "../files/paths.js";
import type { WorkspaceParts } from "./parts.js";

export type Write =
  | { action: "create"; text: string }
  | { action: "update"; text: string; createIfMissing?: boolean; expectedRevision?: string };

type Edit = Write | { action: "delete" };

/** Gives the file's new text; nothing if it was removed. */
export async function editFile(
  parts: WorkspaceParts,
  address: Address,
  edit: Edit,
  caller: Caller,
): Promise<string | undefined> {
  const type = requireFileType(parts, address);
  requireWritable(parts, address, type, caller);
  return changeFile(parts.hooks, address, (content) => planned(parts, address, type, edit, content));
}

/** Outside the diagrams root, a client writes only what the config's `editable` names. */
export function requireEditable(settings: Settings, address: Address, caller: Caller): void {
  const { relative } = address.file;
  const isOutsideDiagramsRoot = address.isInProject && addressOf(settings, address.path) === relative;
  if (isOutsideDiagramsRoot && !caller.isAtKeyboard && !matcherFor(settings.editable)(address.path)) {
    throw new DiagramsError("READ_ONLY", `${relative} is outside the diagrams root, so it is read-only here.`, {
      nextStep: `Edit the file directly, or add "${address.path}" to "editable" in diagrams.config.js.`,
    });
  }
}

function requireWritable(
  { settings }: WorkspaceParts,
  address: Address,
  { dialect, document }: FileType,
  caller: Caller,
): void {
  const { relative } = address.file;
  requireEditable(settings, address, caller);
  if (dialect?.writtenBy) {
    throw new DiagramsError("READ_ONLY", `${relative} cannot be written as text.`, { nextStep: dialect.writtenBy });
  }
  if (document && address.block === undefined) {
    throw new DiagramsError(
      "READ_ONLY",
      `${relative} is a ${document.name} file, which is never created, replaced or deleted whole.`,
      {
        nextStep: `Name one of its diagrams, as in ${relative}#1.`,
      },
    );
  }
}

/** The file's new text; nothing if the file is to go. */
async function planned(
  parts: WorkspaceParts,
  address: Address,
  type: FileType,
  edit: Edit,
  content: FileContent | undefined,
): Promise<string | undefined> {
  const mayCreate =
    address.block === undefined && (edit.action === "create" || (edit.action === "update" && edit.createIfMissing));
  if (!content && !mayCreate) throw notFound(address);
  const blocks = content && address.block !== undefined ? await blocksIn(parts, type, content.text) : undefined;
  const block = blocks && pickBlock(blocks, address);
  // The bytes around the block could not be written back as they are.
  if (block && content?.encoding === "unknown") throw notUnicode(address.file.relative);

  if (edit.action === "delete") {
    const rest = block?.remove();
    return type.dialect && rest?.trim() === "" ? undefined : rest;
  }
  const dialect = block ? parts.dialects.get(block.dialect) : type.dialect;
  if (dialect && !(type.document && block && isAsBare(dialect, block.text, edit.text)))
    requireShape(dialect, edit.text);
  if (edit.action === "create" && content) {
    throw new DiagramsError("EXISTS", `${address.file.relative} already exists.`, {
      nextStep: "Update it, or choose another name.",
      details: { reason: "diagram-exists" },
    });
  }
  const current = (block ?? content)?.text;
  if (
    edit.action === "update" &&
    edit.expectedRevision !== undefined &&
    (current === undefined || edit.expectedRevision !== revisionOf(current))
  ) {
    throw new DiagramsError(
      "CONFLICT",
      `${address.file.relative} has changed since that revision, so nothing was written.`,
      {
        nextStep: "Read it again, and apply your change to what is there now.",
        details: { reason: "stale-revision" },
      },
    );
  }
  return block ? block.replace(edit.text) : edit.text;
}

/** A fence may leave out the lines that open and close a file, and then an edit of it may too. */
function isAsBare(dialect: Dialect, old: string, text: string): boolean {
  const lack = dialect.checkShape(old);
  return lack !== undefined && old.trim() !== "" && text.trim() !== "" && lack === dialect.checkShape(text);
}
