import type { FileFacts, Heritage, MemberFacts, SourceFile, TypeFacts } from "../../../core/index.js";
import {
  type CallRules,
  type DeclarationRules,
  flag,
  ifBlock,
  loopBlock,
  memberAt,
  namesAfter,
  parse,
  plainName,
  readCalls,
  type Respelling,
  without,
  readDeclarations,
  switchBlock,
  type SyntaxNode,
  visibilityIn,
  words,
} from "../tree-sitter/index.js";
import { readerWith } from "./kotlin-reading.js";

export { resolveQualified as resolveImport } from "../tree-sitter/index.js";

const TYPES = ["user_type", "nullable_type", "function_type", "parenthesized_type", "non_nullable_type"];

const modifiersOf = (node: SyntaxNode): string[] => node.child("modifiers")?.children.map(({ text }) => text) ?? [];
const constructed = (value: SyntaxNode | undefined): string | undefined =>
  value?.type === "call_expression" ? /^\p{Lu}[\p{L}\p{N}_]*$/u.exec(value.children[0]?.text ?? "")?.[0] : undefined;
const valueOf = (node: SyntaxNode): SyntaxNode | undefined =>
  node.parts[node.parts.findIndex(({ type }) => type === "=") + 1 || -1];

function typeOfProperty(node: SyntaxNode): string | undefined {
  return node.child("variable_declaration")?.child(...TYPES)?.flatText ?? constructed(valueOf(node));
}

const CALLS: CallRules = {
  names: ["identifier", "this_expression", "super_expression"],
  steps: {
    navigation_expression: (node) => ({ object: node.children[0], name: node.children.at(-1)?.text }),
    parenthesized_expression: (node) => ({ object: node.children[0] }),
    unary_expression: (node) => ({ object: node.children[0] }),
  },
  typed: { call_expression: constructed },
  calls: {
    call_expression(node) {
      const [callee] = node.children;
      if (callee?.type === "navigation_expression")
        return { name: callee.children.at(-1)?.text ?? "", at: callee.children.at(-1), receiver: callee.children[0] };
      return callee?.type === "identifier"
        ? { name: callee.text, isConstruction: constructed(node) !== undefined }
        : undefined;
    },
    infix_expression: (node) => ({
      name: node.children[1]?.text ?? "",
      at: node.children[1],
      receiver: node.children[0],
    }),
  },
  locals: {
    property_declaration: (node) => [
      {
        name: node.child("variable_declaration")?.child("identifier")?.text,
        type: plainName(typeOfProperty(node) ?? "") || undefined,
      },
    ],
  },
  scopes: ["block", "lambda_literal"],
  blocks: {
    if_expression: (first) =>
      ifBlock(first, (node) => {
        const [condition, consequence, alternative] = node.children;
        return { condition, consequence, alternative };
      }),
    when_expression: (node) => switchBlock(node.childrenOfType("when_entry")),
    for_statement: (node) => loopBlock(node, node.children.at(-1)),
    while_statement: (node) => loopBlock(node, node.children.at(-1)),
  },
  deferred: ["annotated_lambda", "lambda_literal", "anonymous_function", "object_literal"],
  skipped: ["class_declaration", "object_declaration"],
};

function parametersIn(list: SyntaxNode | undefined): NonNullable<MemberFacts["parameters"]> {
  const parts = list?.parts ?? [];
  return parts.flatMap((each, index) => {
    if (each.type !== "parameter" && each.type !== "class_parameter") return [];
    const isRest = flag([...modifiersOf(each), parts[index - 1]?.text].some((text) => text?.includes("vararg")));
    return [
      {
        name: each.child("identifier")?.text,
        type: each.child(...TYPES)?.flatText,
        isOptional: flag(each.has("=") || parts[index + 1]?.type === "="),
        isRest,
      },
    ];
  });
}

function membersIn(node: SyntaxNode): MemberFacts[] {
  const modifiers = modifiersOf(node);
  const traits = { visibility: visibilityIn(modifiers), isAbstract: flag(modifiers.includes("abstract")) };
  const list = node.child("function_value_parameters");
  const parameters = parametersIn(list);
  const callsIn = (...nodes: (SyntaxNode | undefined)[]): MemberFacts["calls"] =>
    readCalls(
      nodes,
      CALLS,
      parameters.map(({ name, type }) => ({ name, type: type && plainName(type) })),
    );
  switch (node.type) {
    case "enum_entry":
      return memberAt(node.child("identifier"), "field", {
        isStatic: true,
        isConstant: true,
        calls: callsIn(node.child("class_body")),
      });
    case "property_declaration": {
      const calls = callsIn(valueOf(node), ...node.childrenOfType("getter", "setter", "property_delegate"));
      return memberAt(node.child("variable_declaration")?.child("identifier"), "field", {
        ...traits,
        isConstant: flag(modifiers.includes("const")),
        type: typeOfProperty(node),
        calls,
      });
    }
    case "function_declaration": {
      const type = node.childrenOfType(...TYPES).find(({ start }) => start > (list?.start ?? 0))?.flatText;
      return memberAt(node.get("name"), "method", {
        ...traits,
        type,
        parameters,
        calls: callsIn(node.child("function_body")),
      });
    }
    case "secondary_constructor":
      return [
        {
          name: "constructor",
          kind: "constructor",
          line: node.line,
          ...traits,
          parameters,
          calls: callsIn(node.child("block")),
        },
      ];
    case "companion_object":
      return (node.child("class_body")?.children ?? [])
        .flatMap(membersIn)
        .map((member) => ({ ...member, isStatic: true }));
    default:
      return [];
  }
}

function basesOf(node: SyntaxNode | undefined): Heritage[] {
  return (node?.child("delegation_specifiers")?.children ?? []).map((base) => ({
    name: plainName(base.descendants(["user_type"], ["annotation", "user_type"])[0]?.text ?? "?"),
    kind: node?.has("interface") || base.has("constructor_invocation") ? "extends" : "implements",
    line: base.line,
  }));
}

function typeIn(node: SyntaxNode): TypeFacts | undefined {
  const name = node.get("name") ?? node.get("type") ?? node.child("identifier");
  if (!name) return undefined;
  const modifiers = modifiersOf(node);
  const kind =
    node.type === "type_alias"
      ? "alias"
      : node.has("interface")
        ? "interface"
        : modifiers.includes("enum")
          ? "enum"
          : "class";
  const list = node.child("primary_constructor")?.child("class_parameters");
  const body = node.child("class_body", "enum_class_body");
  const properties = (list?.children ?? []).filter((each) => each.has("val") || each.has("var"));
  const members = [
    ...(list
      ? [
          {
            name: "constructor",
            kind: "constructor" as const,
            line: list.line,
            parameters: parametersIn(list),
            calls: readCalls(body?.childrenOfType("anonymous_initializer"), CALLS),
          },
        ]
      : []),
    ...properties.flatMap((each) =>
      memberAt(each.child("identifier"), "field", {
        type: each.child(...TYPES)?.flatText,
        visibility: visibilityIn(modifiersOf(each)),
      }),
    ),
    ...(body?.children ?? []).flatMap(membersIn),
  ];
  const fields = members.filter((member) => member.kind === "field");
  return {
    name: name.text,
    kind,
    line: name.line,
    isAbstract: flag(kind === "class" && (modifiers.includes("abstract") || modifiers.includes("sealed"))),
    alsoKinds: modifiers.includes("sealed") ? ["enum"] : undefined,
    isExported: flag(!visibilityIn(modifiers)),
    isOpen: flag(kind === "alias"),
    typeParameters: node.child("type_parameters")?.children.flatMap((each) => each.child("identifier")?.text ?? []),
    // A platform's `actual` type and the common `expect` one are the same type.
    part: modifiers.includes("expect") || modifiers.includes("actual") ? "partial" : undefined,
    heritage: [
      ...basesOf(node),
      // What the companion inherits is called on the type.
      ...basesOf(body?.child("companion_object")).map((base) => ({ ...base, kind: "includes" as const })),
    ],
    members,
    supplied: [
      ...fields.flatMap((field) => [`get${field.name}`, `set${field.name.replace(/^is(?=\p{Lu})/u, "")}`]),
      ...(modifiers.includes("data") ? ["copy", ...properties.map((_, index) => `component${index + 1}`)] : []),
      ...(kind === "enum" ? words("entries values valueOf name ordinal compareTo") : []),
      ...(modifiers.some((each) => each.startsWith("@Serializable")) ? ["serializer"] : []),
      ...Array.from(node.text.matchAll(/@(?:[gs]et:)?JvmName\("(\w+)"/g), ([, given = ""]) => given),
      ...(node.type === "object_declaration" ? ["INSTANCE"] : body?.has("companion_object") ? ["Companion"] : []),
    ],
  };
}

/** `fun Cart.total()` adds to `Cart`. */
function extensionIn(node: SyntaxNode): TypeFacts | undefined {
  const named = node.get("name") ?? node.child("variable_declaration");
  const receiver = node.childrenOfType("user_type", "nullable_type").find(({ start }) => start < (named?.start ?? 0));
  if (!receiver) return undefined;
  // `fun <T : Item> T.total()` adds to `Item`.
  const bound = node
    .child("type_parameters")
    ?.children.find((each) => each.child("identifier")?.text === receiver.text);
  const name = plainName((bound?.child("user_type") ?? receiver).text)
    .replace(/\.Companion$/, "")
    .replace(/.*\./, "");
  return {
    name,
    kind: "class",
    part: "extension",
    line: receiver.line,
    members: membersIn(node).map((member) => ({ ...member, isOptional: true })),
  };
}

const DECLARATIONS: DeclarationRules = {
  identifiers: ["identifier"],
  types: {
    class_declaration: typeIn,
    object_declaration: typeIn,
    companion_object: typeIn,
    type_alias: typeIn,
    function_declaration: extensionIn,
    property_declaration: extensionIn,
  },
  members: { function_declaration: membersIn, property_declaration: membersIn },
  namespaces: { package_header: (node) => ({ name: plainName(node.children[0]?.text ?? "").replaceAll("`", "") }) },
  imports: {
    import(node) {
      const [path, alias] = node.children;
      if (!path) return undefined;
      const specifier = plainName(path.text).replaceAll("`", "");
      const imported = specifier.replace(/.*\./, "");
      return [
        {
          specifier,
          line: node.line,
          ...(node.has("*") ? { isWildcard: true } : { names: [{ imported, local: alias?.text ?? imported }] }),
        },
      ];
    },
  },
};

const RESPELLINGS: Respelling[] = [
  // The grammar wants a line break or a semicolon before the brace that ends a body on one line.
  (text) =>
    text.replace(/^.*\b(?:class|interface|object)\b.*\}/gm, (line) => line.replace(/(?<=[^{\s;,])[ \t]*\}/g, ";}")),
  // It wants a primary constructor on the line of its class.
  (text) => text.replace(/(\bclass [^\r\n{(]*)(\r?\n)([\w@ \t]*\bconstructor\()/g, "$1 $3$2"),
  // Context parameters, `$$"…"`, guards in a `when`, and explicit backing fields are newer than it.
  without(
    /^[ \t]*context\([^()]*\)|\$+(?=\$")\$|(?<=^[ \t]*(?:is [\w.<>*]+|else)) if .*?(?= ->)|^[ \t]*field\b *(?::.*|=.*\(\))\r?$/gm,
  ),
];

export async function extract({ text }: SourceFile): Promise<FileFacts> {
  const facts = readDeclarations(await parse("kotlin", text, RESPELLINGS), DECLARATIONS);
  // The cases of a sealed type are drawn as its values, wherever in the file they stand.
  for (const sealed of facts.types.filter(({ alsoKinds }) => alsoKinds)) {
    const cases = facts.types.filter(({ heritage }) => heritage?.some(({ name }) => name === sealed.name));
    sealed.supplied?.push(...cases.map(({ name }) => name));
  }
  // An extension is a function of its file too, and is imported as one.
  const extensions = facts.types
    .filter(({ part, outer }) => part && !outer)
    .flatMap(({ name, members }) =>
      members.map((member) => ({
        ...member,
        parameters: member.parameters && [{ type: name, isOptional: true }, ...member.parameters],
      })),
    );
  return { ...facts, namespace: facts.namespace ?? "", members: [...(facts.members ?? []), ...extensions] };
}

export const mayDeclare = namesAfter(
  /\b(?:class|interface|object|typealias)\s+|\b(?:fun|va[lr])\s+<\w+\s*:\s*|\b(?:fun|va[lr])\s+(?:<.*?>\s*)?(?:[a-z]\w*\.|[A-Z]\w*\.(?=[A-Z]\w*[.<])(?!Companion))*(?=[A-Z]\w*[.<?])/,
  /package(?<=^[ \t]*package)\s+/,
);

export { isBuiltIn, knownBases, universalMembers } from "./kotlin-library.js";
export const read = readerWith(RESPELLINGS);
