import { posix } from "node:path";
import { groupBy, type Schema, type SchemaProject } from "../../../core/index.js";
import { commonFolder, Database, operationsIn } from "../shared/index.js";
import { addHistory } from "./migrations.js";
import { addModels } from "./models.js";
import { completeKeys, loadSchemaFile } from "./schema-file.js";

const DUMP = /(?:^|\/)(?:\w*schema\.rb|db\/\w*structure\.sql)$/;

/** Rails writes these files after each migration, one for each database. Those of one folder are one application's. */
export async function provide(project: SchemaProject): Promise<Schema[]> {
  const { code } = project;
  const paths = code.files
    .map(({ path }) => path)
    .filter(
      (path) =>
        DUMP.test(path) && (path.endsWith(".sql") || /\bActiveRecord::Schema\b/.test(code.readText(path) ?? "")),
    );
  const schemas: Schema[] = [];
  for (const [folder, all] of groupBy(paths, (path) => posix.dirname(path))) {
    const root = posix.dirname(folder);
    const isSql = /^[^#\n]*\bschema_format\s*=\s*:sql/m.test(
      code.readText(posix.join(root, "config/application.rb")) ?? "",
    );
    const preferred = all.filter((path) => path.endsWith(".sql") === isSql);
    const own = preferred.length > 0 ? preferred : all;
    const database = new Database();
    const versions: string[] = [];
    for (const path of own) {
      const text = code.readText(path) ?? "";
      const [file] = path.endsWith(".rb") ? await project.read([path]) : [];
      if (file) loadSchemaFile(database, file, text);
      else for (const operation of operationsIn(text, path)) database.apply(operation, path);
      for (const [, version = ""] of text.matchAll(/(?:\bdefine\(:?version\W+|^\(')([\d_]+)/gm)) versions.push(version);
    }
    const schema = database.schemaAt(commonFolder(own));
    schema.tables.forEach(completeKeys);
    await addHistory(project, schema, folder, Math.max(...versions.map((each) => Number(each.replaceAll("_", "")))));
    await addModels(project, schema, root);
    schemas.push(schema);
  }
  return schemas;
}
