import type { ImportFacts } from "../../../core/index.js";
import { hasModifier, lineOf, pathOf, type TS, ts, unwrapped, walk } from "./compiler.js";
import { assignmentIn } from "./members.js";

type Import = Omit<ImportFacts, "line">;
type Names = NonNullable<ImportFacts["names"]>;

/** Imports and re-exports, in ES modules and in CommonJS. */
export function importsIn(file: TS.SourceFile): ImportFacts[] {
  const imports: ImportFacts[] = [];
  walk(file, (node) => {
    const found = moduleSyntaxIn(node) ?? loadIn(node) ?? (node.parent === file ? ownExportsIn(node) : undefined);
    if (found) imports.push({ ...found, line: lineOf(node) });
  });
  return imports;
}

function literal(node: TS.Node | undefined): string | undefined {
  return node && ts.isStringLiteralLike(node) ? node.text : undefined;
}

function namesOf(list: TS.NamedImportBindings | TS.NamedExportBindings | undefined): Names {
  if (!list) return [];
  if (!("elements" in list)) return [{ imported: "*", local: list.name.text }];
  return list.elements.map(({ name, propertyName = name }) => ({ imported: propertyName.text, local: name.text }));
}

function moduleSyntaxIn(node: TS.Node): Import | undefined {
  if (ts.isImportDeclaration(node)) {
    const { name, namedBindings } = node.importClause ?? {};
    const names = [...(name ? [{ imported: "default", local: name.text }] : []), ...namesOf(namedBindings)];
    return { specifier: literal(node.moduleSpecifier) ?? "", names };
  }
  if (ts.isExportDeclaration(node)) {
    const specifier = literal(node.moduleSpecifier) ?? "";
    return {
      specifier,
      names: namesOf(node.exportClause),
      isReExport: true,
      isWildcard: !node.exportClause || undefined,
    };
  }
  const isRequired = ts.isImportEqualsDeclaration(node) && ts.isExternalModuleReference(node.moduleReference);
  if (isRequired)
    return {
      specifier: literal(node.moduleReference.expression) ?? "",
      names: [{ imported: "*", local: node.name.text }],
    };
  const specifier =
    ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument) ? literal(node.argument.literal) : undefined;
  return specifier ? { specifier } : undefined;
}

/** `require()` and `import()`, with the names that their result is given. */
function loadIn(node: TS.Node): Import | undefined {
  if (!ts.isCallExpression(node)) return undefined;
  const { expression: callee, arguments: given } = node;
  const isLoad = callee.kind === ts.SyntaxKind.ImportKeyword || (ts.isIdentifier(callee) && callee.text === "require");
  const specifier = isLoad ? literal(given[0]) : undefined;
  if (!specifier) return undefined;
  let user = node.parent;
  while (ts.isAwaitExpression(user) || ts.isParenthesizedExpression(user)) user = user.parent;
  let imported = "*";
  if (ts.isPropertyAccessExpression(user)) [imported, user] = [user.name.text, user.parent];
  const exportedAs = ts.isPropertyAssignment(user)
    ? user.name.getText()
    : /^(?:module\.)?exports\.(\w+)$/.exec(assignmentIn(user)?.target ?? "")?.[1];
  if (exportedAs) return { specifier, names: [{ imported, local: exportedAs }], isReExport: true };
  if (assignmentIn(user)?.target === "module.exports" || ts.isSpreadAssignment(user)) {
    return { specifier, names: [{ imported: "default", local: "default" }], isReExport: true, isWildcard: true };
  }
  if (!ts.isVariableDeclaration(user)) return { specifier };
  if (!ts.isObjectBindingPattern(user.name)) return { specifier, names: [{ imported, local: user.name.getText() }] };
  return {
    specifier,
    names: user.name.elements.map(({ name, propertyName = name }) => ({
      imported: propertyName.getText(),
      local: name.getText(),
    })),
  };
}

/** The other names under which a file gives out its own declarations. */
function ownExportsIn(node: TS.Node): Import | undefined {
  const { target = "", value = ts.isExportAssignment(node) ? unwrapped(node.expression) : undefined } =
    assignmentIn(node) ?? {};
  const local =
    ts.isExportAssignment(node) || target === "module.exports"
      ? "default"
      : /^(?:module\.)?exports\.(\w+)$/.exec(target)?.[1];
  const declared = hasModifier(node, ts.SyntaxKind.DefaultKeyword)
    ? node
    : value && ts.isClassExpression(value)
      ? value
      : undefined;
  const pairs: [imported: string | undefined, local: string | undefined][] = [];
  if (declared) pairs.push([(declared as TS.ClassDeclaration).name?.text ?? ownName(node, local), local ?? "default"]);
  else if (value && local === "default" && ts.isObjectLiteralExpression(value)) {
    for (const each of value.properties)
      pairs.push([
        ts.isPropertyAssignment(each) ? pathOf(each.initializer) : each.name?.getText(),
        each.name?.getText(),
      ]);
  } else if (value) pairs.push([pathOf(value), local]);
  const names = pairs.flatMap(([imported, as]) => (imported && as ? [{ imported, local: as }] : []));
  return names.length > 0 ? { specifier: "", names, isReExport: true } : undefined;
}

function ownName(node: TS.Node, exportedAs = "default"): string {
  return exportedAs === "default" ? node.getSourceFile().fileName.replace(/^.*\/|\.[^.]*$/g, "") : exportedAs;
}
