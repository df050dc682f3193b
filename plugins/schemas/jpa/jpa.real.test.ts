import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { project } from "../../../cli/e2e/harness.js";
import { expectAsSqlite, filesIn } from "../../../cli/e2e/schemas.js";

const JARS = `hibernate-core hibernate-commons-annotations geronimo-jpa_2.0_spec geronimo-jta-1.2-spec dom4j slf4j-api
  slf4j-nop commons-collections3`.split(/\s+/);
const ENTITIES = "Hive Bee Queen Frame Keeper Inspector Tool Crop Honey Visit Report Lid".split(" ");

/** SQLite takes a foreign key only within `create table`. */
function forSqlite(script) {
  const keys = [...script.matchAll(/^alter table (\w+) add (.*);$/gm)];
  const keysOf = (table) => keys.flatMap(([, owner, key]) => (owner === table ? `, ${key}` : [])).join("");
  return Array.from(
    script.matchAll(/^(create table (\w+) .*)\);$/gm),
    ([, start, table]) => `${start}${keysOf(table)});`,
  ).join("\n");
}

test("the tables are those that Hibernate makes", async () => {
  const files = filesIn(fileURLToPath(new URL("fixtures", import.meta.url)));
  const cwd = project(files);
  const env = { CLASSPATH: [".", ...JARS.map((name) => `/usr/share/java/${name}.jar`)].join(":") };
  await execa("javac", ["Main.java", "yard/Yard.java"], { cwd, env });
  const { stdout } = await execa("java", ["Main", ...ENTITIES], { cwd, env });
  await execa("sqlite3", ["-bail", "made.db"], { cwd, input: forSqlite(stdout) });
  await expectAsSqlite(files, "jpa", `${cwd}/made.db`);
}, 600_000);
