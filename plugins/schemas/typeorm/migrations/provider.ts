import { posix } from "node:path";
import { groupBy, type ReadFile, type Schema, type SchemaProject } from "../../../../core/index.js";
import { commonFolder, ofKind, within } from "../../shared/index.js";
import { type Class, classesOf, is, Migrator, type Outside, textOf, UNKNOWN } from "../../shared/script/index.js";
import { QueryRunner } from "./query-runner.js";

/** TypeORM orders migrations by the time that ends their names. */
const TIME = /\d{13}$/;
const NAMES_MIGRATION = /\w\d{13}\b/;
const VENDOR = /^(?:postgres|pg|mysql|maria|sqlite|mssql|sqlserver|oracle|cockroach)/i;

/** Each folder of migrations is one schema. */
export async function provide(project: SchemaProject): Promise<Schema[]> {
  const isMigration = (text = ""): boolean =>
    NAMES_MIGRATION.test(text) && /\bup\b/.test(text) && /\bclass\b/.test(text);
  const files = await project.read(project.paths.filter((path) => isMigration(project.code.readText(path))));
  const schemas: Schema[] = [];
  for (const group of groupBy(files, folderOf).values()) {
    const symbol: Outside = { ...UNKNOWN, name: "queryRunner" };
    const migrator: Migrator = new Migrator(project, (call) => runner.call(call));
    const runner = new QueryRunner(migrator, symbol);
    const { script } = migrator;
    const migrations: { time: string; file: ReadFile; type: Class }[] = [];
    for (const file of group) {
      const scope = await script.modules.load(file);
      for (const node of ofKind(
        within(file.body, ({ kind }) => kind === "variable"),
        "type",
      )) {
        const type = await script.evaluate(node, scope);
        if (!is(type, "class") || !classesOf(type).some(({ methods }) => methods.has("up"))) continue;
        const [time] = TIME.exec(textOf(await script.member(script.instanceOf(type), "name")) ?? node.name) ?? [];
        if (time) migrations.push({ time, file, type });
      }
    }
    for (const { file, type } of migrations.sort((a, b) => Number(a.time) - Number(b.time))) {
      const self = script.instanceOf(type);
      await migrator.migrate(file, async () => script.invoke(await script.member(self, "up"), [symbol], self));
    }
    const folder = commonFolder(migrations.map(({ file }) => posix.dirname(file.path)));
    if (migrations.length > 0) schemas.push(migrator.database.schemaAt(folder));
  }
  return schemas;
}

/** The folders below that of the migrations run together, unless each is for one kind of database. */
function folderOf({ path }: ReadFile): string {
  const folders = path.split("/").slice(0, -1);
  const named = folders.findLastIndex((each) => /^migrations?$/i.test(each));
  const last = Math.max(
    named,
    folders.findLastIndex((each) => VENDOR.test(each)),
  );
  return folders.slice(0, named < 0 ? undefined : last + 1).join("/");
}
