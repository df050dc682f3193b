import type { TypeFacts } from "../../../core/index.js";
import { type TS, ts, unwrapped, walk } from "./compiler.js";
import { assignmentIn, membersIn } from "./members.js";

/** A value that shares its name with an interface is drawn in one box with it: `const Money = { of() {…} }`. */
export function addCompanions(file: TS.SourceFile, types: ReadonlyMap<string, TypeFacts>): void {
  const variables = file.statements.filter(ts.isVariableStatement).flatMap((each) => each.declarationList.declarations);
  for (const { name, initializer } of variables) {
    const type = types.get(`undefined.${name.getText()}`);
    if (!type || type.kind === "class") continue;
    const value = initializer && unwrapped(initializer);
    if (value && ts.isObjectLiteralExpression(value) && !value.properties.some(ts.isSpreadAssignment))
      type.supplied = value.properties.flatMap(membersIn).flatMap((member) => member.name || []);
    else type.isOpen = true;
  }
}

/** Nothing says what `node` is in JavaScript's `node.next = other`, so it may be any class of the file. */
export function addLooseFields(file: TS.SourceFile, types: ReadonlyMap<string, TypeFacts>): void {
  if (types.size === 0) return;
  const names = new Set<string>();
  walk(file, (node) => {
    const target = ts.isBinaryExpression(node) ? assignmentIn(node)?.target : undefined;
    const name = /^(?!this\.[^.]+$).*\.([^.]+)$/.exec(target ?? "")?.[1];
    if (name) names.add(name);
  });
  if (names.size > 0) for (const type of types.values()) type.possible = [...names];
}
