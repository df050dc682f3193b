import { fileURLToPath } from "node:url";
import { filesIn, schemasIn } from "../../../../cli/e2e/schemas.js";

test.each(["typeorm", "drizzle", "sequelize", "knex", "liquibase"])(
  "the files of %s read the same as Windows saves them",
  async (name) => {
    const files = filesIn(fileURLToPath(new URL(`../../${name}/fixtures`, import.meta.url)));
    const saved = Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);
    const schemas = await schemasIn(files);
    expect(schemas.map(({ provider }) => provider)).toContain(name);
    expect(await schemasIn(Object.fromEntries(saved))).toEqual(schemas);
  },
);
