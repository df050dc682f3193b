import { groupBy, type Schema, type SchemaProject } from "../../../core/index.js";
import { folderAround, ofKind, schemasOf } from "../shared/index.js";
import { Classes, isEntity } from "./classes.js";
import { Mapper } from "./mapper.js";
import { namingOf } from "./naming.js";

/** Symfony's mark of an application. A bundle has a `composer.json` too, but no database of its own. */
const ROOTS = ["symfony.lock", "composer.lock"];

export async function provide(project: SchemaProject): Promise<Schema[]> {
  const { code } = project;
  const paths = project.paths.filter((path) => {
    const text = code.readText(path);
    return (
      text === undefined ||
      (/\bDoctrine\\ORM\\(?:Mapping\b|\{)/.test(text) && /(?:[@[,]\s*|\\)Entity\b(?!\\)/.test(text))
    );
  });
  const schemas: Schema[] = [];
  for (const [root, files] of groupBy(await project.read(paths), ({ path }) => folderAround(code, path, ROOTS))) {
    const mapper = new Mapper(new Classes(project), namingOf(project, root));
    const types = files.flatMap((file) => ofKind(file.body, "type").map((value) => ({ value, file })));
    for (const type of types.filter(isEntity)) await mapper.add(type);
    const unread = code
      .paths()
      .filter((path) => /\.(?:orm|dcm)\.(?:xml|ya?ml)$/.test(path) && folderAround(code, path, ROOTS) === root)
      .map((path) => ({ path, line: 1, reason: "Mappings in XML or YAML are not read." }));
    schemas.push(...schemasOf(project, mapper.tables, { doubts: [...mapper.doubts, ...unread] }));
  }
  return schemas;
}
