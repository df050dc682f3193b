import path from "node:path";
import type { Heritage, TypeFacts } from "../../../core/index.js";
import { hasModifier, isScript, lineOf, mentionsIn, pathOf, type TS, ts, unwrapped } from "./compiler.js";
import { assignedMembers, membersIn, valuesIn } from "./members.js";

type Shape = Omit<TypeFacts, "name" | "line">;

/** The type that a node declares, if it declares one. */
export function typeIn(node: TS.Node): TypeFacts | undefined {
  const shape = shapeOf(node);
  const named = shape && nameOf(node);
  if (!named) return undefined;
  const { typeParameters } = node as Partial<TS.ClassDeclaration>;
  const statement = ts.isVariableDeclaration(node.parent) ? node.parent.parent.parent : node;
  return {
    name: named.name,
    line: lineOf(named.at),
    ...shape,
    ...placeOf(node),
    isExported: hasModifier(statement, ts.SyntaxKind.ExportKeyword) || undefined,
    typeParameters: typeParameters?.map(({ name }) => name.text),
    mentions: mentionsIn(node),
  };
}

function nameOf(node: TS.Node): { name: string; at: TS.Node } | undefined {
  const { parent } = node;
  const { name } =
    ts.isClassExpression(node) && ts.isVariableDeclaration(parent) ? parent : (node as TS.NamedDeclaration);
  if (name) return ts.isIdentifier(name) ? { name: name.text, at: name } : undefined;
  const target = ts.isBinaryExpression(parent) ? pathOf(parent.left) : undefined;
  // A module's one nameless class goes by the name of its file.
  const isDefault = ts.isClassDeclaration(node) || target === "module.exports";
  const given = isDefault ? path.posix.parse(node.getSourceFile().fileName).name : target?.split(".").at(-1);
  return given ? { name: given, at: node } : undefined;
}

function placeOf(node: TS.Node): Pick<TypeFacts, "outer" | "part"> {
  const names: string[] = [];
  let isAugmentation = false;
  const file = node.getSourceFile();
  // A global interface is merged with every other of its name.
  let isGlobal = file.isDeclarationFile && !ts.isExternalModule(file);
  for (let above = node.parent; above; above = above.parent) {
    if (!ts.isModuleDeclaration(above)) continue;
    if (above.name.text === "global") isGlobal = true;
    else if (ts.isIdentifier(above.name)) names.unshift(above.name.text);
    else isAugmentation ||= ts.isExternalModule(file);
  }
  return {
    outer: names.join(".") || undefined,
    part: !ts.isInterfaceDeclaration(node)
      ? undefined
      : isAugmentation
        ? "extension"
        : isGlobal
          ? "partial"
          : undefined,
  };
}

function shapeOf(node: TS.Node): Shape | undefined {
  if (ts.isClassLike(node)) return classShape(node);
  if (ts.isInterfaceDeclaration(node))
    return { kind: "interface", isStructural: true, heritage: heritageOf(node), ...bodyOf(node.members) };
  if (ts.isEnumDeclaration(node)) return { kind: "enum", members: node.members.flatMap(membersIn) };
  if (ts.isTypeAliasDeclaration(node)) return aliasShape(node.type);
  if (!ts.isModuleDeclaration(node) || node.name.text === "global") return undefined;
  return {
    kind: "module",
    members: node.body && ts.isModuleBlock(node.body) ? node.body.statements.flatMap(valuesIn) : [],
  };
}

function bodyOf(elements: readonly (TS.ClassElement | TS.TypeElement)[]): Pick<Shape, "members" | "isOpen"> {
  return { members: elements.flatMap(membersIn), isOpen: elements.some(ts.isIndexSignatureDeclaration) || undefined };
}

function classShape(node: TS.ClassLikeDeclaration): Shape {
  const { members, isOpen } = bodyOf(node.members);
  const isAbstract = hasModifier(node, ts.SyntaxKind.AbstractKeyword);
  const assigned = isScript(node) ? assignedMembers(node, members) : undefined;
  return {
    kind: "class",
    isAbstract: isAbstract || undefined,
    // JavaScript has no words for these, so a plain class plays the part.
    alsoKinds: isScript(node) ? ["interface", "abstract", "enum"] : isAbstract ? ["interface"] : undefined,
    heritage: heritageOf(node),
    members: [...members, ...(assigned?.members ?? [])],
    isOpen: isOpen ?? assigned?.isOpen ?? ((isScript(node) && ts.getDecorators(node) !== undefined) || undefined),
  };
}

function heritageOf({ heritageClauses }: TS.ClassLikeDeclaration | TS.InterfaceDeclaration): Heritage[] {
  return (heritageClauses ?? []).flatMap(({ token, types }) => {
    const kind = token === ts.SyntaxKind.ExtendsKeyword ? "extends" : "implements";
    return types.flatMap((base) =>
      [...basesIn(base.expression), ...reshaped(base)].map((name) => ({ name, kind, line: lineOf(base) })),
    );
  });
}

/** A mixin call hides a base that we cannot name, beside those that it is given. */
function basesIn(expression: TS.Expression): string[] {
  const inner = unwrapped(expression);
  const given = ts.isCallExpression(inner) ? inner.arguments.flatMap(basesIn).filter((name) => name !== "?") : [];
  return [pathOf(inner) ?? "?", ...given];
}

/** `extends Omit<User, "id">` is drawn as extending `User`. */
function reshaped({ expression, typeArguments }: TS.ExpressionWithTypeArguments): string[] {
  const [first] = typeArguments ?? [];
  const isUtility = /^(?:Omit|Pick|Partial|Required|Readonly)$/.test(pathOf(expression) ?? "");
  return isUtility && first && ts.isTypeReferenceNode(first) ? [first.typeName.getText()] : [];
}

function aliasShape(type: TS.TypeNode): Shape {
  if (ts.isParenthesizedTypeNode(type)) return aliasShape(type.type);
  const options: readonly TS.TypeNode[] = ts.isUnionTypeNode(type) ? type.types : [type];
  if (options.every(ts.isLiteralTypeNode)) {
    const constants = options.flatMap(({ literal }) => (ts.isStringLiteralLike(literal) ? [literal] : []));
    return {
      kind: "enum",
      members: constants.map((each) => ({ name: each.text, kind: "field", line: lineOf(each), isConstant: true })),
    };
  }
  const parts: readonly TS.TypeNode[] = ts.isIntersectionTypeNode(type) ? type.types : [type];
  const literals = parts.filter(ts.isTypeLiteralNode);
  const references = ts.isIntersectionTypeNode(type) ? parts.filter(ts.isTypeReferenceNode) : [];
  if (literals.length + references.length < parts.length) {
    return { kind: "alias", alsoKinds: ["interface", "enum", "abstract"], members: [], isOpen: true };
  }
  return {
    kind: "interface",
    isStructural: true,
    heritage: references.map((base) => ({ name: base.typeName.getText(), kind: "extends", line: lineOf(base) })),
    ...bodyOf(literals.flatMap(({ members }) => [...members])),
  };
}
