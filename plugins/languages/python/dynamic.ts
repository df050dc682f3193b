// The ways in which a Python class gets members and bases that its body does not show.
import type { FileFacts, TypeFacts } from "../../../core/index.js";
import { extensionOf, type SyntaxNode } from "../tree-sitter/index.js";

/** Class decorators that add nothing but a constructor and the methods that every object has. */
const PLAIN_DECORATOR =
  /^@(?:(?:\w+\.)*(?:dataclass|define|frozen|mutable|attrs|total_ordering|final|runtime_checkable|unique|verify|deprecated|register)|attr\.s|pytest\.mark\.\w+)(?:\(|\s*$)/;
const SETS_ANY =
  /\b(?:setattr|__setattr__|vars)\(\s*(?:self|cls)\b|\b(?:self|cls)\.__dict__\s*(?:\.(?:update|setdefault)|\|?=|\[)|\b(?:locals|vars)\(\)(?:\[|\.update)/;
/** Pydantic's leave to take any field. */
const ALLOWS_EXTRA = /\bextra["']?\s*[=:]\s*(?:["']allow|Extra\.allow)/;

const CLASS = String.raw`\p{Lu}[\p{L}\p{N}_]*`;
const CLASS_NAME = new RegExp(`^${CLASS}$`, "u");
const REGISTER = new RegExp(String.raw`^@?((?:\w+\.)*${CLASS})\.register$`, "u");

export function mayHaveAnything(node: SyntaxNode): boolean {
  const members =
    node.get("body")?.descendants(["function_definition"], ["function_definition", "class_definition"]) ?? [];
  return (
    members.some((each) => /^__getattr(?:ibute)?__$/.test(each.get("name")?.text ?? "")) ||
    SETS_ANY.test(node.text) ||
    ALLOWS_EXTRA.test(node.text) ||
    (node.get("superclasses")?.children ?? []).some(({ text }) => /^metaclass\s*=(?!.*ABCMeta)/.test(text)) ||
    (node.parent?.childrenOfType("decorator") ?? []).some(({ text }) => !PLAIN_DECORATOR.test(text))
  );
}

/** Adds what a file's statements do to classes from outside, wherever those are declared. */
export function addChangesFromOutside(root: SyntaxNode, facts: FileFacts): void {
  const nodes = root.descendants(["assignment", "as_pattern_target", "for_statement", "call", "decorator"]);
  const targets = nodes.flatMap(attributesSetBy);
  // Nothing says what `node` is in `node.next = other`, so it may be any class of the file.
  const loose = targets.filter(
    (each) => !/^(?:self|cls)$/.test(each.get("object")?.text ?? "") || !each.closest("assignment"),
  );
  const names = loose.flatMap((each) => each.get("attribute")?.text ?? []);
  for (const type of facts.types.filter(({ kind }) => kind === "class"))
    type.possible = [...new Set([...(type.possible ?? []), ...names])];

  const imported = new Map(
    facts.imports?.flatMap((each) => each.names ?? []).map((each) => [each.local, each.imported]),
  );
  const changes = [...targets.flatMap(assignedTo), ...nodes.flatMap((each) => changedBy(each, facts.types))];
  for (const change of changes) {
    const name = imported.get(change.name) ?? change.name;
    if (CLASS_NAME.test(name)) facts.types.push({ ...change, name });
  }
}

function attributesSetBy(node: SyntaxNode): SyntaxNode[] {
  const target = node.type === "as_pattern_target" ? node : node.get("left");
  return target?.type === "attribute"
    ? [target]
    : (target?.descendants(["attribute"], ["attribute", "subscript"]) ?? []);
}

/** `Cart.total = total`. */
function assignedTo(target: SyntaxNode): TypeFacts[] {
  const [owner, name] = [target.get("object"), target.get("attribute")];
  return owner?.type === "identifier" && name ? [extensionOf(owner.text, owner.line, { possible: [name.text] })] : [];
}

/** `setattr(Cart, name, value)`, and `Base.register(Cart)` as a call or a decorator. */
function changedBy(node: SyntaxNode, types: readonly TypeFacts[]): TypeFacts[] {
  const [callee, given] =
    node.type === "decorator"
      ? [node.text, node.parent?.child("class_definition")?.get("name")]
      : [node.get("function")?.text, node.get("arguments")?.children[0]];
  if (callee === "setattr" && given?.type === "identifier")
    return [extensionOf(given.text, given.line, { isOpen: true })];
  const base = callee?.endsWith(".register") ? REGISTER.exec(callee)?.[1] : undefined;
  if (!base || !given || !/\p{Ll}/u.test(base)) return [];
  const own = types.find(({ name }) => name === base);
  if (own && !own.isAbstract && !own.heritage?.length) return [];
  // Any class may have a `register`. Only one that is plainly abstract makes a subtype worth drawing.
  const kind = own?.isAbstract ? "implements" : "includes";
  return [
    extensionOf(given.text.replace(/.*\./s, ""), given.line, { heritage: [{ name: base, kind, line: node.line }] }),
  ];
}

const CHANGED =
  /\b(?:register|setattr)\(\s*(?:\w+\.)*([A-Z]\w*)|\b([A-Z]\w*)\.\w+\s*(?::[^=\n]*)?(?:,[^=\n()]*)?=(?!=)/g;

/** A quick guess at the classes that a file changes from outside. */
export function mayChange(text: string): string[] {
  const names = Array.from(text.matchAll(CHANGED), ([, given, owner = ""]) => given ?? owner);
  const renamed = names.length > 0 ? Array.from(text.matchAll(/\b([A-Z]\w*) as (\w+)/g)) : [];
  return [...names, ...renamed.flatMap(([, name = "", local = ""]) => (names.includes(local) ? [name] : []))];
}
