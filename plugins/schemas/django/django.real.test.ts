import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { project } from "../../../cli/e2e/harness.js";
import { expectAsSqlite, filesIn } from "../../../cli/e2e/schemas.js";

test("the tables are those that Django makes", async () => {
  const files = filesIn(fileURLToPath(new URL("fixtures", import.meta.url)));
  const cwd = project(files);
  const admin = (...args) =>
    execa("python", ["-m", "django", ...args, "--skip-checks", "--settings", "settings"], { cwd });
  await admin("makemigrations", "folk", "yard");
  await admin("migrate");
  await expectAsSqlite(files, "django", `${cwd}/made.db`, /^django_migrations$/);
});
