import { posix } from "node:path";
import type {
  FileFacts,
  Heritage,
  ImportRequest,
  ImportTarget,
  MemberFacts,
  SourceFile,
  TypeFacts,
  Visibility,
} from "../../../core/index.js";
import {
  type Block,
  type CallRules,
  type DeclarationRules,
  filesEndingIn,
  flag,
  loopBlock,
  memberAt,
  namesAfter,
  parse,
  plainName,
  readCalls,
  readDeclarations,
  switchBlock,
  type SyntaxNode,
  words,
} from "../tree-sitter/index.js";
import { changedBy, isDeclaring, isMixing, mayDefineAnything, mixedInBy, namesGivenTo } from "./metaprogramming.js";
import { enumNames, enumsIn } from "./rails.js";

const FACTORY = /^(?:Struct\.new|Data\.define|Class\.new|Module\.new)$/;
const NESTED = ["class", "module"];

const constructed = (node: SyntaxNode | undefined): string | undefined =>
  node?.get("method")?.text === "new" && /^[\p{Lu}:][\p{L}\p{N}_:]*$/u.test(node.get("receiver")?.text ?? "")
    ? plainName(node.get("receiver")?.text ?? "")
    : undefined;
const factoryOf = (node: SyntaxNode | undefined): boolean =>
  FACTORY.test(`${node?.get("receiver")?.text}.${node?.get("method")?.text}`);

function ifBlock(first: SyntaxNode): Block {
  const chain = [first];
  for (let next = first.get("alternative"); next; next = next.get("alternative")) chain.push(next);
  const branches = chain.map((each) => ({
    label: `${each.type.startsWith("unless") ? "not " : ""}${each.get("condition")?.text ?? "else"}`,
    nodes: [each.type === "else" ? each : (each.get("consequence") ?? each.get("body"))],
  }));
  return { block: "alt", branches, absorbed: chain.slice(1) };
}

const CALLS: CallRules = {
  names: ["identifier", "constant", "self", "instance_variable"],
  selves: { self: "this" },
  steps: {
    call: (node) =>
      node.get("arguments") || constructed(node)
        ? undefined
        : { object: node.get("receiver"), name: node.get("method")?.text },
    scope_resolution: (node) => ({ object: node.get("scope"), name: node.get("name")?.text }),
  },
  typed: { call: constructed },
  calls: {
    call(node) {
      const [made, name, receiver] = [constructed(node), node.get("method"), node.get("receiver")];
      if (made) return { name: made.replace(/.*\./, ""), isConstruction: true };
      return (
        name && {
          name: name.text,
          at: name,
          receiver: receiver?.type === "instance_variable" ? `this.${receiver.text.slice(1)}` : receiver,
        }
      );
    },
    // A lone word as a statement can only be a call.
    identifier: (node) =>
      /^(?:body_statement|block_body|then|else)$/.test(node.parent?.type ?? "") && node.parent?.children.at(-1) !== node
        ? { name: node.text }
        : undefined,
  },
  locals: { assignment: (node) => [{ name: node.get("left")?.text, type: constructed(node.get("right")) }] },
  blocks: {
    if: ifBlock,
    unless: ifBlock,
    if_modifier: ifBlock,
    unless_modifier: ifBlock,
    while: loopBlock,
    until: loopBlock,
    for: loopBlock,
    case: (node) => switchBlock(node.childrenOfType("when", "else")),
  },
  deferred: ["block", "do_block", "lambda"],
  skipped: NESTED,
};

function methodIn(node: SyntaxNode, traits: Partial<MemberFacts> = {}): MemberFacts[] {
  const parameters = (node.get("parameters")?.children ?? [])
    .filter(({ type }) => type !== "block_parameter")
    .map((each) => ({
      name: (each.get("name") ?? each).text,
      isOptional: flag(each.get("value")),
      isRest: flag(/splat|forward/.test(each.type)),
    }));
  const kind = node.get("name")?.text === "initialize" ? "constructor" : "method";
  return memberAt(node.get("name"), kind, {
    ...traits,
    parameters,
    calls: readCalls(node.get("body"), CALLS) ?? [],
    ...(node.type === "singleton_method" && { isStatic: true, visibility: undefined }),
  });
}

/** Reads a class body from top to bottom, since `private` holds for what follows it. */
function readBody(body: SyntaxNode | undefined, type: TypeFacts & { heritage: Heritage[] }, isStatic?: true): void {
  let visibility: Visibility | undefined;
  for (const node of body?.descendants(
    ["method", "singleton_method", "singleton_class", "call", "identifier", "assignment", "alias"],
    [...NESTED, "method", "singleton_method", "singleton_class", "assignment", "alias"],
  ) ?? []) {
    const word = node.type === "call" && !node.get("receiver") ? (node.get("method")?.text ?? "") : "";
    if (node.type === "identifier" && node.parent === body && /^(?:private|protected|public)$/.test(node.text))
      visibility = node.text === "public" ? undefined : (node.text as Visibility);
    else if (node.type.endsWith("method")) type.members.push(...methodIn(node, { visibility, isStatic }));
    else if (node.type === "singleton_class") readBody(node.get("body"), type, true);
    else if (node.type === "alias") type.members.push(...memberAt(node.get("name"), "method"));
    else if (node.get("left")?.type === "constant")
      type.members.push(...memberAt(node.get("left"), "field", { isStatic: true, isConstant: true }));
    else if (isMixing(word)) type.heritage.push(...mixedInBy(node));
    else if (isDeclaring(word)) type.members.push(...namesGivenTo(node).map((each) => ({ ...each, visibility })));
  }
}

function typeIn(node: SyntaxNode): TypeFacts | undefined {
  const value = node.get("right");
  const name = node.type === "assignment" ? factoryOf(value) && node.get("left") : node.get("name");
  if (!name) return undefined;
  const path = plainName(name.text).split(".");
  const around: string[] = [];
  for (let above = node.closest(...NESTED); above; above = above.closest(...NESTED))
    around.unshift(plainName(above.get("name")?.text ?? ""));
  const parent = node.get("superclass")?.children[0];
  const factory = [value, parent].find(factoryOf);
  const base = factory ? factory.get("arguments")?.child("constant", "scope_resolution") : parent;
  const body = node.get("body") ?? value?.get("block")?.get("body");
  const type: TypeFacts & { heritage: Heritage[] } = {
    name: path.at(-1) ?? "",
    // Any class can be opened again.
    part: "partial",
    kind: node.type === "module" ? "module" : "class",
    alsoKinds: ["interface", "abstract", "enum"],
    line: name.line,
    outer: [...around, ...path.slice(0, -1)].join(".") || undefined,
    isExported: true,
    heritage: base
      ? [
          {
            name: /constant|scope_resolution/.test(base.type) ? plainName(base.text) : "?",
            kind: "extends",
            line: base.line,
          },
        ]
      : [],
    members: namesGivenTo(factory),
    possible:
      factory &&
      words(
        "constructor members to_a to_h values values_at each each_pair dig size length with deconstruct deconstruct_keys",
      ),
  };
  readBody(body, type);
  // By custom, a module extends whatever includes it with this one.
  readBody(
    body
      ?.childrenOfType("module")
      .find((each) => each.get("name")?.text === "ClassMethods")
      ?.get("body"),
    type,
    true,
  );
  const known = new Set(type.members.map((member) => member.name));
  for (const variable of body?.descendants(["instance_variable", "class_variable"], NESTED) ?? []) {
    const field = variable.text.replace(/^@+/, "");
    const made = variable.field === "left" ? constructed(variable.parent?.get("right")) : undefined;
    if (!known.has(field) && known.add(field))
      type.members.push({ name: field, kind: "field", line: variable.line, type: made, visibility: "private" });
  }
  const hasComputedFields = factory?.get("arguments")?.has("splat_argument");
  return { ...type, isOpen: flag(known.has("method_missing") || hasComputedFields || mayDefineAnything(body)) };
}

const DECLARATIONS: DeclarationRules = {
  identifiers: ["identifier", "constant"],
  types: { class: typeIn, module: typeIn, assignment: typeIn },
  members: {
    method: methodIn,
    assignment: (node) =>
      node.get("left")?.type === "constant" ? memberAt(node.get("left"), "field", { isConstant: true }) : undefined,
  },
  imports: {
    call(node) {
      const [word, file] = [node.get("method")?.text, node.get("arguments")?.child("string")?.text.slice(1, -1)];
      return file && /^require(?:_relative)?$/.test(word ?? "")
        ? [{ specifier: word === "require" ? file : `./${file}`, line: node.line }]
        : undefined;
    },
  },
};

export async function extract({ text }: SourceFile): Promise<FileFacts> {
  const tree = await parse("ruby", text);
  const facts = readDeclarations(tree, DECLARATIONS);
  // `has_many :items` is how a model mentions `Item`.
  for (const type of facts.types)
    type.mentions = [...new Set([...(type.mentions ?? []), ...type.members.map(({ name }) => name)])];
  const changes = tree.root
    .descendants(["call", "singleton_method", "singleton_class"])
    .flatMap((each) => changedBy(each) ?? []);
  return { ...facts, types: [...facts.types, ...enumsIn(tree.root, facts.types), ...changes], namespace: "" };
}

export function resolveImport({ import: { specifier }, from, code }: ImportRequest): ImportTarget {
  const file = specifier.replace(/(?:\.rb)?$/, ".rb");
  const isRelative = specifier.startsWith(".");
  const path = isRelative
    ? posix.join(posix.dirname(from.path), file)
    : [...filesEndingIn(code, `lib/${file}`, from.path), file][0];
  return path && code.fileAt(path) ? { kind: "files", paths: [path] } : { kind: isRelative ? "missing" : "external" };
}

const declared = namesAfter(
  /\b(?:class|module)\s+(?:\w*::)*|\b(?=[A-Z]\w*\s*=\s*(?:Struct|Data|Class|Module)\.|[A-Z]\w*\.(?:include\b|extend\b|prepend\b|send\b|define_|(?:class|module)_e|const_set|instance_variable_set|attr_|alias_method))|\b(?:def|class\s*<<)\s*(?:\w*::)*(?=[A-Z])/,
);

export const mayDeclare = (file: SourceFile): string[] => [...declared(file), ...enumNames(file.text)];

export { generatingBases, isBuiltIn, knownBases, universalMembers } from "./library.js";
