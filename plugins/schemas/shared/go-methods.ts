import { posix } from "node:path";
import {
  type FunctionValue,
  groupBy,
  type Located,
  memo,
  type SchemaProject,
  type TypeValue,
} from "../../../core/index.js";
import { declared } from "./values.js";

export type MethodFinder = (type: Located<TypeValue>, name: string) => Promise<Located<FunctionValue> | undefined>;

/** Finds a Go type's method, which any file of its package may declare. */
export function goMethods({ code, read }: SchemaProject): MethodFinder {
  const methodsIn = memo((folder: string) => {
    const paths = code
      .filesIn(folder)
      .flatMap((name) => (/(?<!_test)\.go$/.test(name) ? posix.join(folder, name) : []));
    const found = paths.flatMap((path) =>
      Array.from(code.readText(path)?.matchAll(/^func\s*\([^)]*\)\s*(\w+)/gm) ?? [], ([, name]) => ({ name, path })),
    );
    return groupBy(found, ({ name }) => name);
  });
  return async ({ value, file }, name) => {
    const holders = methodsIn(posix.dirname(file.path)).get(name) ?? [];
    for (const each of [file, ...(await read([...new Set(holders.map(({ path }) => path))]))]) {
      const method = declared(each, "function", `${value.name}.${name}`);
      if (method) return { value: method, file: each };
    }
    return undefined;
  };
}
