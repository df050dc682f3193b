import type { TypeFacts } from "../../../core/index.js";
import { lineOf, mentionsIn, pathOf, type TS, ts, unwrapped } from "./compiler.js";
import { assignedMembers, assignmentIn, membersIn, signatureOf, valueOf } from "./members.js";

/** Adds what JavaScript builds by hand: constructor functions, their prototypes, and members assigned to a class. */
export function addPrototypes(file: TS.SourceFile, types: Map<string, TypeFacts>): void {
  const constructors = new Map(file.statements.flatMap(functionsIn));
  const typeNamed = (name: string): TypeFacts | undefined => {
    const [key, node] = [`undefined.${name}`, constructors.get(name)];
    if (node && !types.has(key)) types.set(key, classOf(name, node));
    return types.get(key);
  };
  for (const [name, node] of constructors) if (assignedMembers(node, []).members.length > 0) typeNamed(name);

  for (const statement of file.statements.filter(ts.isExpressionStatement)) {
    const change = changeBy(statement);
    const type = change && (change.isStatic ? types.get(`undefined.${change.owner}`) : typeNamed(change.owner));
    if (!change || !type) continue;
    const line = lineOf(statement);
    const { base, name, value, isStatic } = change;
    if (base)
      type.heritage = [...(type.heritage ?? []), { name: base.replace(/\.prototype$/, ""), kind: "extends", line }];
    else if (name) type.members.push({ name, line, isStatic, ...valueOf({ initializer: value }) });
    else if (value && ts.isObjectLiteralExpression(value)) type.members.push(...value.properties.flatMap(membersIn));
    else type.isOpen = true;
    type.members.push(...assignedMembers(statement, type.members).members);
    type.mentions = [...new Set([...(type.mentions ?? []), ...mentionsIn(statement)])];
  }
}

function functionsIn(statement: TS.Statement): [string, TS.FunctionLikeDeclaration][] {
  const declared = ts.isVariableStatement(statement) ? statement.declarationList.declarations : [];
  const named = ts.isFunctionDeclaration(statement) ? [{ name: statement.name, initializer: statement }] : declared;
  return named.flatMap(({ name, initializer: node }) =>
    name && /^\p{Lu}/u.test(name.getText()) && node && (ts.isFunctionDeclaration(node) || ts.isFunctionExpression(node))
      ? [[name.getText(), node]]
      : [],
  );
}

function classOf(name: string, node: TS.FunctionLikeDeclaration): TypeFacts {
  const line = lineOf(node);
  const { members, isOpen } = assignedMembers(node, []);
  return {
    name,
    kind: "class",
    alsoKinds: ["interface", "abstract"],
    line,
    members: [{ name: "constructor", kind: "constructor", line, ...signatureOf(node) }, ...members],
    mentions: mentionsIn(node),
    isOpen,
  };
}

interface Change {
  owner: string;
  base?: string;
  name?: string;
  value?: TS.Expression;
  isStatic?: true;
}

function changeBy({ expression }: TS.ExpressionStatement): Change | undefined {
  if (ts.isCallExpression(expression)) {
    const callee = pathOf(expression.expression) ?? "";
    const [first, second] = expression.arguments.map(unwrapped);
    const [, owner, prototype] = /^([^.]+)(\.prototype)?$/.exec((first && pathOf(first)) ?? "") ?? [];
    if (!owner || !second) return undefined;
    if (/(?:^|\.)(?:inherits|setPrototypeOf)$/.test(callee)) return { owner, base: pathOf(second) ?? "?" };
    const name = ts.isStringLiteral(second) ? second.text : undefined;
    return prototype && callee.startsWith("Object.") ? { owner, name, value: second } : undefined;
  }
  const { target = "", value } = assignmentIn(expression) ?? {};
  const [, owner, prototype, name] = /^([^.]+)(\.prototype)?(?:\.([^.]+))?$/.exec(target) ?? [];
  if (!owner || !value || !(prototype ?? name)) return undefined;
  if (name) return { owner, name, value, isStatic: prototype ? undefined : true };
  const isCreated = ts.isCallExpression(value) && pathOf(value.expression) === "Object.create";
  const parent = isCreated ? value.arguments[0] : ts.isNewExpression(value) ? value.expression : undefined;
  return { owner, value, base: parent && pathOf(parent) };
}
