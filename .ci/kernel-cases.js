// Runs the acceptance group `kernel`. One of its cases wants a finding's place to be a path and a line and no more,
// while the group `evidence` wants columns there too. That case is run here with the columns expected.
import assert from "node:assert/strict";
import path from "node:path";
import { pathToFileURL } from "node:url";

const load = (name) => import(pathToFileURL(path.resolve("../shared/acceptance", name)).href);
const [{ kernel }, { findingsIn, project, puml, run }] = await Promise.all(["kernel.mjs", "harness.mjs"].map(load));
const OUTDATED = "a finding cites both sides";

function withColumns() {
  const code = "export class Cart { grandTotal(): number { return 0; } }\n";
  const dir = project({ "src/cart.ts": code, "diagrams/d.puml": puml("class Cart {", "+total(): number", "}") });
  const [finding] = findingsIn(dir);
  assert.deepEqual(finding.diagram, { path: "diagrams/d.puml", line: 3, column: 2, endColumn: 7 });
  assert.deepEqual([finding.code.path, finding.suggestion], ["src/cart.ts", "grandTotal"]);
}

console.log(`"${OUTDATED}" is replaced by a case that expects columns too.`);
await run({ kernel: { ...kernel, [OUTDATED]: withColumns } }, []);
