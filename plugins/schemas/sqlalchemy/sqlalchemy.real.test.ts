import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { project } from "../../../cli/e2e/harness.js";
import { expectAsSqlite, filesIn } from "../../../cli/e2e/schemas.js";

test.each([
  ["declarative", "sqlalchemy", ["make.py"]],
  ["flask", "sqlalchemy", ["make.py"]],
  ["sqlmodel", "sqlalchemy", ["make.py"]],
  ["alembic", "alembic", ["-m", "alembic", "upgrade", "heads"]],
])("the tables of the %s application are those that it makes", async (name, provider, command) => {
  const files = filesIn(fileURLToPath(new URL(`fixtures/${name}`, import.meta.url)));
  const cwd = project(files);
  await execa("python", command, { cwd });
  await expectAsSqlite(files, provider, `${cwd}/made.db`, /^alembic_version$/);
});
