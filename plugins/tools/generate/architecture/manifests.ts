import { posix } from "node:path";
import { type Codebase, groupBy, isTestCode, memo, weakMemo } from "../../../../core/index.js";

const MANIFEST =
  /^(?:package\.json|composer\.json|pom\.xml|build\.gradle(?:\.kts)?|go\.mod|Cargo\.toml|pyproject\.toml|requirements\.txt|Gemfile|.*\.csproj|.*\.prisma)$/;
/** Comments, and what is there only for tests or for another library, in each format's words. */
const NOT_USED = [
  /<!--.*?-->/gs,
  /^[^\S\r\n]*(?:#|\/\/).*|^.*\/\/ indirect|^[^\S\r\n]*test\w+[ (].*|^.*group: .*:(?:test|development).*/gm,
  /^[^\S\r\n]*"?(?:description|keywords)"?\s*[:=].*/gm,
  /"(?:devDependencies|peerDependencies|require-dev|scripts|suggest)"\s*:\s*\{[^}]*\}/g,
  /<dependency>(?:(?!<\/dependency>).)*<scope>test<\/scope>/gs,
  /^\[[^\]\n]*\b(?:dev|test|dependency-groups)\b[^\]\n]*\]\s*$(?:\n(?!\[).*)*/gm,
  /^group (?::(?:test|development),? ?)+do$.*?^end/gms,
];

const manifestsOf = weakMemo((code: Codebase) => {
  const paths = code.paths().filter((path) => MANIFEST.test(posix.basename(path)) && !isTestCode(path));
  return {
    byFolder: groupBy(paths, (path) => posix.dirname(path).replace(/(?:^|\/)prisma(?:\/schema)?$/, "") || "."),
    namesIn: memo((path: string): string[] => {
      const text = (code.readText(path) ?? "").replaceAll("\r", "");
      // A schema's other words are the project's own.
      if (path.endsWith(".prisma"))
        return /^[^\S\r\n]*datasource\b[^}]*?provider\s*=\s*"(\w+)"/m.exec(text)?.slice(1) ?? [];
      return NOT_USED.reduce((left, pattern) => left.replace(pattern, ""), text).match(/[@\w][\w@./-]*/g) ?? [];
    }),
  };
});

/** The names in the manifests of a file's folder and of each above it, nearest first, and last in all the project's. */
export function* dependenciesAround(code: Codebase, file: string): Iterable<string[]> {
  const { byFolder, namesIn } = manifestsOf(code);
  for (let folder = file; folder !== ".";) {
    folder = posix.dirname(folder);
    yield (byFolder.get(folder) ?? []).flatMap(namesIn);
  }
  yield [...byFolder.values()].flat().flatMap(namesIn);
}
