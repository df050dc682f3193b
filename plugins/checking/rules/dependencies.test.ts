import { findingsOf, lines } from "../../../cli/e2e/harness.js";

/** The findings for a diagram with the arrow from a to b, and for one without it. */
async function verdicts(files, a = "a", b = "b") {
  const drawing = (arrow) =>
    lines("flowchart LR", `%% diagrams: bind a ${a}`, `%% diagrams: bind b ${b}`, "a", "b", arrow);
  return [
    ...(await findingsOf({ ...files, "d.mmd": drawing("a --> b") })),
    ...(await findingsOf({ ...files, "d.mmd": drawing("") })),
  ];
}

const B = "export class B {}";

test.each(
  Object.entries({
    "a TypeScript barrel": [
      { "a/x.ts": 'import { B } from "../index";', "index.ts": 'export * from "./b/b";', "b/b.ts": B },
    ],
    "a Python barrel": [
      { "p/a/x.py": "from p import B", "p/__init__.py": "from .b.m import B", "p/b/m.py": "class B: ..." },
      "p/a",
      "p/b",
    ],
    "a crate whose name follows a list": [
      {
        "a/src/lib.rs": "use bee::B;",
        "a/Cargo.toml": '[package]\nname = "a"',
        "b/src/lib.rs": "pub struct B;",
        "b/Cargo.toml": '[package]\nauthors = ["x"]\nname = "bee"',
      },
    ],
    "paths from a shared config": [
      {
        "app/a/x.ts": 'import "@b/b";',
        "app/b/b.ts": B,
        "app/tsconfig.json": '{"extends":"@r/cfg/base.json"}',
        "packages/cfg/package.json": '{"name":"@r/cfg"}',
        "packages/cfg/base.json": '{"compilerOptions":{"paths":{"@b/*":["${configDir}/b/*"]}}}',
      },
      "app/a",
      "app/b",
    ],
    "a folder named like one of Node's modules": [
      { "a/x.ts": 'import "domain";', "domain/index.ts": B, "tsconfig.json": '{"compilerOptions":{"baseUrl":"."}}' },
      "a",
      "domain",
    ],
  }),
)("an import is followed through %s", async (_, project) => {
  expect(await verdicts(...project)).toEqual(["undrawn-dependency a -> b"]);
});

test.each(
  Object.entries({
    "Rust's inline tests": {
      "src/a/mod.rs": "use std::fmt;\n#[cfg(test)]\nmod tests { use crate::b::B; }",
      "src/b/mod.rs": "pub struct B;",
    },
    "a platform's namespace": {
      "src/a/A.cs": "using Microsoft.Extensions;\nnamespace A; class A {}",
      "src/b/B.cs": "namespace Microsoft.Extensions; static class B {}",
    },
  }),
)("%s make no dependency", async (_, files) => {
  expect(await verdicts(files, "src/a", "src/b")).toEqual(["missing-dependency a -> b"]);
});

test("a component file that is not read leaves an arrow unverified", async () => {
  expect(await verdicts({ "a/x.ts": "export {};", "a/X.vue": "<script/>", "b/b.ts": B })).toEqual([]);
});
