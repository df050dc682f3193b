// Exports are loaded into real databases, which this starts on loopback. SCHEMA_CORPUS may name a folder of dumps to try too.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { execa } from "execa";
import { between, studio } from "../../../cli/e2e/boards.js";
import { eventually, freePort, read } from "../../../cli/e2e/harness.js";

const home = fs.mkdtempSync(path.join(os.tmpdir(), "diagrams-databases-"));
const servers = [];
let [pgPort, mysqlPort, made] = [0, 0, 0];
const psql = (database, input) =>
  execa("psql", ["-h", "127.0.0.1", "-p", pgPort, "-U", "test", "-qAtX", "-v", "ON_ERROR_STOP=1", database], { input });
const mysql = (input) =>
  execa(
    "mysql",
    ["--no-defaults", "-h", "127.0.0.1", "-P", mysqlPort, "-u", "root", "-N", "--default-character-set=utf8mb4"],
    { input },
  );

beforeAll(async () => {
  fs.chmodSync(home, 0o777);
  [pgPort, mysqlPort] = [String(await freePort()), String(await freePort())];
  // Neither runs as root.
  const options = { cwd: home, ...(process.getuid() === 0 && { uid: 65_534, gid: 65_534 }) };
  const data = ["--no-defaults", `--datadir=${home}/mysql`];
  await Promise.all([
    execa("initdb", ["-D", "pg", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"], options),
    execa("mysqld", [...data, "--initialize-insecure"], options),
  ]);
  const background = { ...options, reject: false, stdio: "ignore" };
  servers.push(execa("postgres", ["-D", "pg", "-h", "127.0.0.1", "-p", pgPort, "-k", "", "-F"], background));
  servers.push(
    execa(
      "mysqld",
      [
        ...data,
        "--bind-address=127.0.0.1",
        `--port=${mysqlPort}`,
        `--socket=${home}/socket`,
        "--mysqlx=0",
        "--skip-log-bin",
      ],
      background,
    ),
  );
  await eventually(() => Promise.all([psql("postgres", "SELECT 1"), mysql("SELECT 1")]));
}, 300_000);

afterAll(async () => {
  await Promise.all(servers.map((server) => server.kill() && server));
  fs.rmSync(home, { recursive: true, force: true });
});

/** Each runs a script on a new database, and prints its counts of tables, columns and foreign keys. */
const DATABASES = {
  async postgres(script, name) {
    await psql("postgres", `CREATE DATABASE ${name}`);
    const own = "table_schema NOT IN ('pg_catalog', 'information_schema')";
    return psql(
      name,
      `${script}\nSELECT count(*) FROM information_schema.tables WHERE ${own}; SELECT count(*) FROM information_schema.columns WHERE ${own}; SELECT count(*) FROM pg_constraint WHERE contype = 'f';`,
    );
  },
  mysql: (script, name) =>
    mysql(
      `CREATE DATABASE ${name}; USE ${name};\n${script}\n${["tables WHERE table", "columns WHERE table", "referential_constraints WHERE constraint"].map((what) => `SELECT count(*) FROM information_schema.${what}_schema = '${name}';`).join("")}`,
    ),
  sqlite(script) {
    const own = "WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite_%'";
    const counts = `SELECT count(*) FROM sqlite_master t ${own}; SELECT count(*) FROM sqlite_master t, pragma_table_info(t.name) ${own}; SELECT count(*) FROM sqlite_master t, pragma_foreign_key_list(t.name) k ${own} AND k.seq = 0;`;
    return execa("sqlite3", ["-bail", ":memory:"], { input: `${script}\nPRAGMA foreign_key_check;\n${counts}` });
  },
};

async function loaded({ call, whiteboardId }, format) {
  const script = await call("export_schema", { whiteboardId, format });
  const [tables, columns, foreignKeys] = (await DATABASES[format](script, `d${made++}`)).stdout.split("\n").map(Number);
  return {
    tables,
    columns,
    foreignKeys,
    leftOut: script.match(/^-- note: the foreign key .* left out/gm)?.length ?? 0,
  };
}

describe.each(Object.keys(DATABASES))("%s", (format) => {
  test("takes every data type, as a column, a key and a foreign key", async () => {
    const board = await studio();
    const { call, whiteboardId } = board;
    const types = await call("list_data_types");
    for (const dataType of types) {
      const columns = [
        { name: "key", isPrimaryKey: true },
        { name: "parent" },
        { name: "plain", isNullable: true },
        { name: "unique", isUnique: true },
      ];
      const { created } = await call("batch_schema_update", {
        whiteboardId,
        tables: [{ name: dataType, columns: columns.map((each) => ({ ...each, dataType })) }],
      });
      await call("create_relationship", {
        whiteboardId,
        ...between(created.columns[1], created.columns[0]),
        cardinality: "MANY_TO_ONE",
      });
    }
    expect(await loaded(board, format)).toEqual({ tables: 25, columns: 100, foreignKeys: 25, leftOut: 0 });
  });

  test("takes any default on any type, or is spared it", async () => {
    const board = await studio();
    const { call, whiteboardId } = board;
    const defaults = [
      "0",
      "1.5",
      "true",
      "'it''s \\'",
      "new",
      "now()",
      "CURRENT_DATE",
      "NULL",
      "'{}'::jsonb",
      "gen_random_uuid()",
      "'2020-01-02'",
      "'0000-00-00'",
      "a(); DROP",
    ];
    const tables = (await call("list_data_types")).map((dataType) => ({
      name: dataType,
      columns: defaults.map((value, n) => ({ name: `c${n}`, dataType, default: value, isNullable: n % 2 === 0 })),
    }));
    await call("batch_schema_update", { whiteboardId, tables });
    expect(await loaded(board, format)).toMatchObject({ tables: 25, columns: 25 * defaults.length });
  });

  test("takes cycles, composite keys, schemas, references, indexes and hostile names", async () => {
    const board = await studio();
    const { call, load, projectId, whiteboardId } = board;
    const at = await load(`
      CREATE TABLE "a""; DROP --" (id bigserial PRIMARY KEY, "b\`]" int, far uuid, t timestamptz(3) DEFAULT now(), tags text[], mood citext);
      CREATE TABLE sales.b (x int UNIQUE, y varchar(9), a bigint NOT NULL REFERENCES "a""; DROP --" ON DELETE SET NULL, note text, PRIMARY KEY (y, x));
      CREATE TABLE b (x int, y varchar(9), size enum('s','m') DEFAULT 'm', CONSTRAINT same FOREIGN KEY (y, x) REFERENCES sales.b (y, x) ON DELETE CASCADE);
      ALTER TABLE "a""; DROP --" ADD CONSTRAINT same FOREIGN KEY ("b\`]") REFERENCES sales.b (x);
      CREATE INDEX b ON sales.b (note); CREATE UNIQUE INDEX u ON b (x, y); CREATE INDEX e ON b (lower(y));`);
    const { id: sourceWhiteboardId } = await call("create_whiteboard", { projectId, name: "Far" });
    const { far } = await load("CREATE TABLE far (id uuid PRIMARY KEY, more int);", sourceWhiteboardId);
    const { columns } = await call("create_table_reference", {
      whiteboardId,
      sourceWhiteboardId,
      sourceTableId: far.id,
      sourceColumnIds: [far.columns[0].id],
    });
    await call("create_relationship", {
      whiteboardId,
      ...between(at['a"; DROP --.far'], columns[0]),
      cardinality: "MANY_TO_ONE",
    });
    await call("create_table", { whiteboardId, name: "empty" });
    expect(await loaded(board, format)).toEqual({ tables: 4, columns: 14, foreignKeys: 4, leftOut: 0 });
  });

  const corpus = process.env.SCHEMA_CORPUS;
  for (const file of corpus ? fs.readdirSync(corpus).filter((name) => name.endsWith(".sql")) : []) {
    test(`takes ${file} with the same tables, columns and foreign keys`, async () => {
      const board = await studio();
      const { tables, columns, foreignKeys } = await board.call("import_schema", {
        whiteboardId: board.whiteboardId,
        content: read(corpus, file),
      });
      expect(await loaded(board, format)).toEqual({ tables, columns, foreignKeys, leftOut: 0 });
    });
  }
});
