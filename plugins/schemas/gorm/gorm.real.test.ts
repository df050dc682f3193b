import { fileURLToPath } from "node:url";
import { project } from "../../../cli/e2e/harness.js";
import { filesIn, outline, outlineOfSqlite, runGo, schemasIn } from "../../../cli/e2e/schemas.js";

// Debian has version 1, which keeps relations in the models and makes no constraints of them.
test("the tables, columns and primary keys are those that GORM makes", async () => {
  const files = filesIn(fileURLToPath(new URL("fixtures/v1", import.meta.url)));
  const cwd = project(files);
  await runGo(cwd);
  const [{ tables, isOpen }] = await schemasIn(files);
  const unrelated = outline({ tables: tables.map((table) => ({ ...table, foreignKeys: [] })) });
  expect([unrelated, isOpen]).toEqual([await outlineOfSqlite(`${cwd}/made.db`), undefined]);
}, 600_000);
