import type { TypeFacts } from "../../../core/index.js";
import { lineOf, mentionsIn, pathOf, type TS, ts, unwrapped, walk } from "./compiler.js";
import { addsMembers, assignedMembers, assignmentIn, membersIn, signatureOf, valueOf } from "./members.js";

/** Adds what JavaScript builds by hand: constructor functions, their prototypes, and members assigned to a class. */
export function addPrototypes(file: TS.SourceFile, types: Map<string, TypeFacts>): void {
  const constructors = new Map(file.statements.flatMap(functionsIn));
  const typeNamed = (name: string): TypeFacts | undefined => {
    const [key, node] = [`undefined.${name}`, constructors.get(name)];
    if (node && !types.has(key)) types.set(key, classOf(name, node));
    return types.get(key);
  };
  for (const [name, node] of constructors) if (assignedMembers(node, []).members.length > 0) typeNamed(name);

  const statements: TS.ExpressionStatement[] = [];
  walk(file, (node) => void (ts.isExpressionStatement(node) && statements.push(node)));
  for (const statement of statements) {
    const change = changeBy(statement);
    if (!change) continue;
    let type = change.isStatic ? types.get(`undefined.${change.owner}`) : typeNamed(change.owner);
    if (!type && !change.isStatic && /^\p{Lu}/u.test(change.owner)) {
      // The class is in another file.
      type = { name: change.owner, kind: "class", part: "extension", line: lineOf(statement), members: [] };
      types.set(`undefined.${change.owner}`, type);
    }
    if (!type) continue;
    const line = lineOf(statement);
    const { base, name, value, isStatic } = change;
    if (base)
      type.heritage = [...(type.heritage ?? []), { name: base.replace(/\.prototype$/, ""), kind: "extends", line }];
    else if (name) type.members.push({ name, line, isStatic, ...valueOf({ initializer: value }) });
    else if (value && ts.isObjectLiteralExpression(value) && !value.properties.some(ts.isSpreadAssignment))
      type.members.push(...value.properties.flatMap(membersIn));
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
    const [first, second, third] = expression.arguments.map(unwrapped);
    const [, owner, prototype] = /^([^.]+)(\.prototype)?$/.exec((first && pathOf(first)) ?? "") ?? [];
    if (!owner) return undefined;
    if (/(?:^|\.)(?:inherits|setPrototypeOf)$/.test(callee)) return { owner, base: (second && pathOf(second)) ?? "?" };
    if (!prototype && !addsMembers(callee)) return undefined;
    const name = second && ts.isStringLiteral(second) ? second.text : undefined;
    // A call that is given the prototype may do anything to it, and so may one with several sources.
    return { owner, name, value: name || !third ? second : undefined, isStatic: prototype ? undefined : true };
  }
  // `Cart.prototype[name] = …`
  if (ts.isBinaryExpression(expression) && ts.isElementAccessExpression(expression.left)) {
    const [, owner, prototype] = /^([^.]+)(\.prototype)?$/.exec(pathOf(expression.left.expression) ?? "") ?? [];
    return owner ? { owner, isStatic: prototype ? undefined : true } : undefined;
  }
  const { target = "", value } = assignmentIn(expression) ?? {};
  const [, owner, prototype, name] = /^([^.]+)(\.prototype)?(?:\.([^.]+))?$/.exec(target) ?? [];
  if (!owner || !value || !(prototype ?? name)) return undefined;
  if (name) return { owner, name, value, isStatic: prototype ? undefined : true };
  const isCreated = ts.isCallExpression(value) && pathOf(value.expression) === "Object.create";
  const parent = isCreated ? value.arguments[0] : ts.isNewExpression(value) ? value.expression : undefined;
  return { owner, value, base: parent && pathOf(parent) };
}
