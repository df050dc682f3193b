import type {
  CallValue,
  FunctionValue,
  SourceFile,
  SourceReading,
  SourceValue,
  TypeValue,
  VariableValue,
} from "../../../core/index.js";
import { childrenOf, lineOf, type TS, ts, unwrapped } from "./compiler.js";

const { SyntaxKind } = ts;
const CONSTANTS = new Map([
  [SyntaxKind.TrueKeyword, true],
  [SyntaxKind.FalseKeyword, false],
  [SyntaxKind.NullKeyword, null],
]);

export function readSource({ path, text }: SourceFile): SourceReading {
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  const file = ts.createSourceFile(path, text, options, true);
  const { parseDiagnostics = [] }: { parseDiagnostics?: unknown[] } = Object(file);
  return { body: all(file.statements), hasErrors: parseDiagnostics.length > 0 || undefined };
}

function all(nodes: readonly (TS.Node | undefined)[] = []): SourceValue[] {
  return nodes.flatMap((written) => {
    if (!written) return [];
    const node = ts.isExpression(written) ? unwrapped(written) : written;
    const line = lineOf(node);
    return (
      literalIn(node, line) ??
      expressionIn(node, line) ??
      declarationIn(node) ??
      statementIn(node, line) ?? { kind: "unknown", line, parts: all(childrenOf(node)) }
    );
  });
}

function one(node: TS.Node): SourceValue {
  const parts = all([node]);
  return parts.length === 1 && parts[0] ? parts[0] : { kind: "unknown", line: lineOf(node), parts };
}

function operation(line: number, operator: string, operands: readonly (TS.Node | undefined)[]): SourceValue {
  return { kind: "operation", line, operator, operands: all(operands) };
}

function keyOf(name: TS.Node | undefined): string | undefined {
  return name && (ts.isMemberName(name) || ts.isLiteralExpression(name)) ? name.text : undefined;
}

function literalIn(node: TS.Node, line: number): SourceValue | undefined {
  const constant = CONSTANTS.get(node.kind);
  if (constant !== undefined) return { kind: "literal", line, value: constant };
  if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) return { kind: "literal", line, value: node.text };
  if (ts.isNumericLiteral(node)) return { kind: "literal", line, value: Number(node.text) };
  if (ts.isLiteralTypeNode(node)) return one(node.literal);
  if (ts.isTemplateExpression(node))
    return operation(line, "+", [node.head, ...node.templateSpans.flatMap((span) => [span.expression, span.literal])]);
  if (ts.isArrayLiteralExpression(node)) return { kind: "list", line, items: all(node.elements) };
  if (!ts.isObjectLiteralExpression(node)) return undefined;
  const [entries, rest]: [[string, SourceValue][], SourceValue[]] = [[], []];
  for (const each of node.properties) {
    const key = keyOf(each.name);
    if (ts.isSpreadAssignment(each)) rest.push(one(each.expression));
    else if (ts.isPropertyAssignment(each) && ts.isComputedPropertyName(each.name))
      rest.push(operation(lineOf(each), ":", [each.name.expression, each.initializer]));
    else if (key === undefined) rest.push({ kind: "unknown", line: lineOf(each), parts: all(childrenOf(each)) });
    else if (ts.isPropertyAssignment(each)) entries.push([key, one(each.initializer)]);
    else entries.push([key, one(ts.isShorthandPropertyAssignment(each) ? each.name : each)]);
  }
  return { kind: "record", line, entries: Object.fromEntries(entries), rest: rest.length > 0 ? rest : undefined };
}

function expressionIn(node: TS.Node, line: number): SourceValue | undefined {
  const isKeyword = node.kind >= SyntaxKind.FirstKeyword && node.kind <= SyntaxKind.LastKeyword;
  if (ts.isIdentifier(node) || ts.isQualifiedName(node) || isKeyword)
    return { kind: "name", line, name: node.getText() };
  if (ts.isPropertyAccessExpression(node)) {
    const [on, name] = [one(node.expression), node.name.text];
    return on.kind === "name"
      ? { ...on, name: `${on.name}.${name}` }
      : { kind: "name", line: lineOf(node.name), name, on };
  }
  if (ts.isCallExpression(node) || ts.isNewExpression(node))
    return callOf(one(node.expression), node.arguments, node.typeArguments);
  if (ts.isTaggedTemplateExpression(node)) return callOf(one(node.tag), [node.template], node.typeArguments);
  if (ts.isTypeReferenceNode(node) || ts.isExpressionWithTypeArguments(node)) {
    const base = one(ts.isTypeReferenceNode(node) ? node.typeName : node.expression);
    return base.kind === "name" && node.typeArguments ? { ...base, typeArguments: all(node.typeArguments) } : base;
  }
  if (ts.isArrayTypeNode(node)) return { kind: "name", line, name: "Array", typeArguments: all([node.elementType]) };
  if (ts.isUnionTypeNode(node)) return operation(line, "|", node.types);
  if (ts.isSpreadElement(node)) return operation(line, "...", [node.expression]);
  if (ts.isTypeOfExpression(node)) return operation(line, "typeof", [node.expression]);
  if (ts.isElementAccessExpression(node)) return operation(line, "[]", [node.expression, node.argumentExpression]);
  if (ts.isConditionalExpression(node)) return operation(line, "?:", [node.condition, node.whenTrue, node.whenFalse]);
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node))
    return operation(line, ts.tokenToString(node.operator) ?? "", [node.operand]);
  if (!ts.isBinaryExpression(node)) return undefined;
  const operator = node.operatorToken.getText();
  const target = operator === "=" ? one(node.left) : undefined;
  return target?.kind === "name" && !target.on
    ? assigned(line, target.name, one(node.right))
    : operation(line, operator, [node.left, node.right]);
}

function callOf(callee: SourceValue, args?: readonly TS.Node[], typeArguments?: readonly TS.Node[]): CallValue {
  const target = callee.kind === "name" ? callee : { line: callee.line, name: "", on: callee };
  return { ...target, kind: "call", args: all(args), named: {}, typeArguments: typeArguments && all(typeArguments) };
}

function assigned(line: number, name: string, value: SourceValue, modifiers: string[] = []): VariableValue {
  return { kind: "variable", line, name, annotations: [], modifiers, value };
}

function declared(node: TS.NamedDeclaration): Pick<TypeValue, "line" | "name" | "annotations" | "modifiers"> {
  const decorators = all((ts.canHaveDecorators(node) ? ts.getDecorators(node) : [])?.map((each) => each.expression));
  const modifiers = (ts.canHaveModifiers(node) && ts.getModifiers(node)) || [];
  const { questionToken, dotDotDotToken }: Partial<TS.ParameterDeclaration> = Object(node);
  const keyword = ts.isVariableDeclaration(node) ? node.parent.getFirstToken() : undefined;
  return {
    line: lineOf(node.name ?? node),
    name: ts.isConstructorDeclaration(node) ? "constructor" : (keyOf(node.name) ?? ""),
    annotations: decorators.map((each) => (each.kind === "call" ? each : callOf(each))),
    modifiers: [...modifiers, keyword, dotDotDotToken, questionToken].flatMap((each) => each?.getText() ?? []),
  };
}

function variableOf(node: TS.NamedDeclaration & { type?: TS.Node; initializer?: TS.Node }): VariableValue {
  const { name, type, initializer } = node;
  const [pattern, value] = [name && patternOf(name), initializer && one(initializer)];
  return { kind: "variable", ...declared(node), pattern, type: type && one(type), value };
}

function patternOf(node: TS.Node): VariableValue["pattern"] {
  if (ts.isArrayBindingPattern(node))
    return node.elements.flatMap((each, place) =>
      ts.isBindingElement(each) ? [[String(place), variableOf(each)] satisfies [string, VariableValue]] : [],
    );
  if (!ts.isObjectBindingPattern(node)) return undefined;
  return node.elements.map((each) => [keyOf(each.propertyName ?? each.name) ?? "", variableOf(each)]);
}

function declarationIn(node: TS.Node): TypeValue | VariableValue | FunctionValue | undefined {
  if (ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) || ts.isEnumMember(node))
    return variableOf(node);
  if (ts.isEnumDeclaration(node))
    return { kind: "type", ...declared(node), modifiers: ["enum"], bases: [], body: all(node.members) };
  if (ts.isClassLike(node)) {
    const bases = node.heritageClauses?.find(({ token }) => token === SyntaxKind.ExtendsKeyword)?.types;
    return { kind: "type", ...declared(node), bases: all(bases), body: all(node.members) };
  }
  if (!ts.isFunctionLike(node)) return undefined;
  const { body }: { body?: TS.Node } = Object(node);
  return {
    kind: "function",
    ...declared(node),
    parameters: node.parameters.map(variableOf),
    type: node.type && one(node.type),
    body: body && !ts.isBlock(body) ? [operation(lineOf(body), "return", [body])] : all([body]),
  };
}

function statementIn(node: TS.Node, line: number): SourceValue | SourceValue[] | undefined {
  const isMute =
    ts.isImportDeclaration(node) ||
    ts.isExportDeclaration(node) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isTypeAliasDeclaration(node) ||
    ts.isEmptyStatement(node);
  if (isMute) return [];
  if (ts.isBlock(node) || ts.isModuleBlock(node)) return all(node.statements);
  if (ts.isModuleDeclaration(node)) return all([node.body]);
  if (ts.isExpressionStatement(node)) return one(node.expression);
  if (ts.isVariableStatement(node)) return all([node.declarationList]);
  if (ts.isVariableDeclarationList(node)) return all(node.declarations);
  if (ts.isThrowStatement(node)) return operation(line, "throw", [node.expression]);
  if (ts.isBreakOrContinueStatement(node)) return operation(line, ts.isBreakStatement(node) ? "break" : "continue", []);
  if (ts.isTryStatement(node)) return operation(line, "try", [node.tryBlock, node.catchClause, node.finallyBlock]);
  if (ts.isCatchClause(node)) return operation(line, "catch", [node.block]);
  if (ts.isSwitchStatement(node)) return operation(line, "switch", [node.expression, ...node.caseBlock.clauses]);
  if (ts.isCaseClause(node)) return operation(line, "case", [node.expression, ...node.statements]);
  if (ts.isDefaultClause(node)) return operation(line, "default", node.statements);
  if (ts.isForOfStatement(node) || ts.isForInStatement(node)) {
    const head = operation(line, ts.isForOfStatement(node) ? "for" : "for-in", [node.initializer, node.expression]);
    return { kind: "unknown", line, parts: [head, ...all([node.statement])] };
  }
  if (ts.isReturnStatement(node)) return operation(line, "return", [node.expression]);
  if (ts.isExportAssignment(node)) return assigned(line, "default", one(node.expression), ["export"]);
  if (!ts.isIfStatement(node)) return undefined;
  const [body, otherwise] = [all([node.thenStatement]), all([node.elseStatement])];
  return { kind: "branch", line, condition: one(node.expression), body, otherwise };
}
