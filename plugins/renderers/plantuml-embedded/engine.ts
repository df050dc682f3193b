import fs from "node:fs";
import { createRequire } from "node:module";
import vm from "node:vm";
import { lazy } from "../../../core/index.js";
import { installBrowser } from "./dom.js";

const SHIPPED = new Set(["themes.js", "emoji.js", "openiconic.js"]);

function runScript(name: string): void {
  vm.runInThisContext(fs.readFileSync(createRequire(import.meta.url).resolve(`@plantuml/core/${name}`), "utf8"));
}

const load = lazy(() => {
  installBrowser();
  // The engine would start Graphviz afresh for every diagram, and a sequence needs none.
  const graphviz = lazy((): unknown => {
    runScript("viz-global.js");
    const instance: unknown = Reflect.get(globalThis, "Viz").instance();
    Object.assign(globalThis, { Viz: { instance: graphviz } });
    return instance;
  });
  Object.assign(globalThis, {
    Viz: { instance: graphviz },
    PLANTUML_STDLIB_LOADER(name: string, done: () => void, failed: (message: string) => void): true {
      if (SHIPPED.has(name)) runScript(name);
      setImmediate(() => (SHIPPED.has(name) ? done() : failed(`${name} does not ship`)));
      return true;
    },
  });
  // It logs every step, and each line would be a message between threads.
  for (const level of ["log", "info", "warn", "debug"] as const) console[level] = () => undefined;
  return import("@plantuml/core");
});

/** Gives SVG, which for a syntax error is a picture of the error. Calls must not overlap. */
export async function draw(lines: string[]): Promise<string> {
  const { renderToString } = await load();
  return new Promise((resolve, reject) =>
    renderToString(lines, resolve, (message) => reject(new Error(message)), { maxSvgSize: 0 }),
  );
}
