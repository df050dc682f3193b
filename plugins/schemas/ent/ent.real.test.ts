import { fileURLToPath } from "node:url";
import { project } from "../../../cli/e2e/harness.js";
import { expectAsSqlite, filesIn, runGo } from "../../../cli/e2e/schemas.js";

test("the tables are those that ent makes", async () => {
  const files = filesIn(fileURLToPath(new URL("fixtures", import.meta.url)));
  const cwd = project(files);
  await runGo(cwd);
  await expectAsSqlite(files, "ent", `${cwd}/made.db`);
}, 600_000);
