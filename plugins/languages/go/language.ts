import { posix } from "node:path";
import type { ImportFacts, MemberFacts, SourceFile } from "../../../core/index.js";
import {
  extractorOf,
  find,
  findAll,
  flag,
  lastName,
  type MemberRow,
  namesAfter,
  type NodeReader,
  type ParameterList,
  type SyntaxNode,
  textsOf,
  type TypeRow,
} from "../tree-sitter/index.js";
import { addedTo, completeTypes, constantIn, typeName } from "./additions.js";
import { parseGo } from "./parse.js";
import { isBuiltIn } from "./library.js";

export { isBuiltIn, knownBases } from "./library.js";
export { read } from "./reading.js";
export { resolveImport } from "./resolve-import.js";

function constructed(node: SyntaxNode | undefined): string | undefined {
  const value = node?.get("operand") ?? node;
  if (value?.type === "composite_literal") return typeName(value.get("type")?.text);
  // By convention, `NewCart` makes a `Cart`.
  return value?.type === "call_expression"
    ? /^(?:\w+\.)?New\p{Lu}\w*$/u.exec(value.get("function")?.text ?? "")?.[0].replace(/(?<=^|\.)New/, "")
    : undefined;
}

function shapeOf(shape: SyntaxNode | undefined): TypeRow {
  if (shape?.type === "interface_type")
    return {
      kind: "interface",
      members: "type: method_elem",
      bases: { extends: "type: type_elem" },
      more: () => ({ isStructural: true }),
    };
  if (shape?.type === "struct_type") {
    const embedded = findAll(shape, "0 *").filter((each) => !each.get("name"));
    const heritage = embedded.map((each) => ({
      name: typeName(each.get("type")?.text) ?? "?",
      kind: "includes" as const,
      line: each.line,
    }));
    // A struct that is only there to be embedded is drawn as abstract.
    const more: TypeRow["more"] = () => ({
      alsoKinds: ["abstract"],
      heritage,
      supplied: heritage.map(({ name }) => lastName(name)),
    });
    return { kind: "class", members: "type: 0 *", possible: "constructor", more };
  }
  const isNamed = find(shape, ".type_identifier,qualified_type,generic_type") && !isBuiltIn(shape?.text ?? "");
  // It has no fields to name, so a diagram gives what it holds any name.
  return isNamed ? { kind: "alias", bases: { includes: "type:" } } : { kind: "alias", more: () => ({ isOpen: true }) };
}

function parametersOf(node: SyntaxNode): ParameterList {
  return findAll(node, "parameters: *").flatMap((each) => {
    const shared = { type: each.get("type")?.flatText, isRest: flag(each.has("...")) };
    return each.has("identifier") ? textsOf(each, "name:").map((name) => ({ name, ...shared })) : [shared];
  });
}

/** Each method has its own name for `this`. */
function methodIn(node: SyntaxNode, reader: NodeReader): MemberFacts[] {
  const self = find(node, "receiver: 0 name:")?.text ?? "";
  return reader.membersIn(node, {
    kind: "method",
    type: "result:",
    more: (_, { parameters }) => reader.bodyIn(findAll(node, "body:"), parameters, { [self]: "this" }),
  });
}

function importIn(node: SyntaxNode): ImportFacts[] {
  const [specifier = "", { line }] = [node.get("path")?.text.slice(1, -1), node];
  const local = node.get("name")?.text ?? posix.basename(specifier.replace(/[/.]v\d+$/, "")).replace(/^go-/, "");
  return [{ specifier, line, ...(local === "." ? { isWildcard: true } : { names: [{ imported: "*", local }] }) }];
}

const VALUES: MemberRow = { kind: "field", each: "name:", name: "." };

export const extract = extractorOf({
  parse: parseGo,
  identifiers: "identifier type_identifier field_identifier package_identifier",
  typeName,
  visibility: ({ name }) => (/^\p{Lu}/u.test(name.text) ? undefined : "private"),
  namespaces: { package_clause: { name: "0" } },
  imports: { import_spec: importIn },
  types: {
    "type_spec type_alias": (node, reader) =>
      reader.typeIn(node, { ...shapeOf(node.get("type")), typeParameters: "type_parameters: * name:" }),
    const_spec: constantIn,
    method_declaration: (node, reader) => addedTo(find(node, "receiver: 0 type:"), methodIn(node, reader)),
  },
  members: {
    "function_declaration method_elem": { kind: "method", type: "result:", body: "body:" },
    "field_declaration var_spec": VALUES,
    const_spec: { ...VALUES, is: "const" },
  },
  topLevel: "function_declaration var_spec const_spec",
  parameters: parametersOf,
  code: {
    names: "identifier",
    steps: { selector_expression: { object: "operand:", name: "field:" } },
    wrappers: "parenthesized_expression",
    typed: { "composite_literal unary_expression call_expression": constructed },
    calls: { call_expression: { name: "function:identifier | function: field:", receiver: "function: operand:" } },
    locals: {
      var_spec: { each: "name:", name: ".", type: "type:", value: ".. value: 0" },
      short_var_declaration: (node) =>
        textsOf(node, "left: *").map((name, index) => ({
          name,
          type: constructed(node.get("right")?.children[index]),
        })),
    },
    throws: "panic",
    scopes: "block func_literal",
    ifs: "if_statement",
    loops: "for_statement",
    switches: {
      "expression_switch_statement type_switch_statement select_statement":
        "expression_case,type_case,communication_case,default_case",
    },
    deferred: "func_literal go_statement defer_statement",
  },
  finish: completeTypes,
});

const declared = namesAfter(
  /\btype\s+|\bfunc\s*\(\s*(?:[^\s*)[]+\s+)?\*?|\bconst\s+\w+\s+(?:=\s*)?|\bfunc\s+[Nn]ew(?=[A-Z])/,
);

export function mayDeclare(file: SourceFile): string[] {
  const grouped = Array.from(file.text.matchAll(/\b(type|const)\s*\(([^]*?)(?:\n\)|$)/g), ([, word, body = ""]) =>
    Array.from(
      body.matchAll(
        word === "type"
          ? /^[^\S\r\n]*([^\s[]+)/gm
          : /(?:^[^\S\r\n]*\S+[ \t]+(?=[^\s=]+[ \t]*=)|=[ \t]*(?=\w+\())([^\s=(]+)/gm,
      ),
      ([, name = ""]) => name,
    ),
  );
  return [...declared(file), ...grouped.flat()];
}
