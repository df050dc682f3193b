import { setTimeout as sleep } from "node:timers/promises";
import { cli, lines, project, write } from "../../cli/e2e/harness.js";

const PLUGIN = lines(
  "const module = new URL('./provider.mjs', import.meta.url);",
  "const provider = { name: 'wax', extensions: ['.py'], markers: ['waxorm'], module };",
  "export default { plugins: [{ name: 'wax', apply: ({ hooks }) => hooks.schemaProviders.tap('wax', (all) => all.add(provider)) }] };",
);

test("a provider is loaded only for an ER diagram, and only while a file holds its marker", async () => {
  const dir = project({
    "diagrams.config.mjs": PLUGIN,
    "provider.mjs": lines("console.error('wax is loaded');", "export const provide = () => [];"),
    "schema.sql": "CREATE TABLE hive (id int);",
    "hive.py": lines("class Hive: ...", "import waxorm"),
    "bee.py": lines("import waxorms"),
    "class.mmd": lines("classDiagram", "class Hive"),
    "er.mmd": lines("erDiagram", "hive {", "  int id", "}"),
  });
  async function isLoadedFor(diagram) {
    const { exitCode, stderr } = await cli(dir, ["check", diagram]);
    expect(exitCode).toBe(0);
    return stderr.includes("wax is loaded");
  }
  // What a file holds is kept on disk only once its timestamp is old enough to tell a later edit by.
  await sleep(2100);
  expect(await isLoadedFor("class.mmd")).toBe(false);
  expect([await isLoadedFor("er.mmd"), await isLoadedFor("er.mmd")]).toEqual([true, true]);
  write(dir, { "hive.py": lines("class Hive: ...") });
  expect(await isLoadedFor("er.mmd")).toBe(false);
  write(dir, { "bee.py": lines("import waxorm") });
  expect(await isLoadedFor("er.mmd")).toBe(true);
});
