import type { FileFacts, SourceFile, TypeFacts } from "../../../core/index.js";
import { type Declaration, textsOf } from "../tree-sitter/index.js";

/** What each annotation may add, given the names of the fields. */
const GENERATORS: readonly [annotation: RegExp, names: (fields: string[]) => string[]][] = [
  [/@(?:Getter|Data|Value)\b/, (fields) => fields.flatMap((field) => [`get${field}`, `is${field}`])],
  [/@(?:Setter|Data)\b/, (fields) => fields.map((field) => `set${field}`)],
  [/@With(?:er|By)?\b/, (fields) => fields.flatMap((field) => [`with${field}`, `with${field}By`])],
  [/@Accessors\b/, (fields) => fields],
  [/@(?:Data|Value|EqualsAndHashCode)\b/, () => ["canEqual"]],
  [/@(?:Data|Value|\w+ArgsConstructor|(?:Super)?Builder|StandardException|UtilityClass)\b/, () => ["constructor"]],
  [/@(?:Super)?Builder\b/, () => ["builder", "toBuilder"]],
  [/@FieldNameConstants\b/, () => ["Fields"]],
  [/@(?:Slf4j|XSlf4j|Log|Log4j2?|CommonsLog|JBossLog|Flogger|CustomLog)\b/, () => ["log", "logger"]],
];

/** `@Value(staticConstructor = "of")`, `@Builder(builderMethodName = "draft")`. */
const CHOSEN_NAME = /\b(?:staticConstructor|staticName|builderMethodName)\s*=\s*"(\w+)"/g;
/** Accessors drop `is`, and the prefix of `mName` where `@Accessors` or lombok.config says so. */
const PREFIX = /^\p{Ll}{1,3}(?=\p{Lu})/u;

/** What Lombok may generate, by the annotations on a type and on its members. */
export function generatedBy({ node }: Declaration, { members, possible: others = [] }: TypeFacts): Partial<TypeFacts> {
  const annotations = textsOf(node, "modifiers + body: * modifiers + body: enum_body_declarations * modifiers").join(
    " ",
  );
  const plain = annotations.replace(/@lombok\.(?:[a-z]\w*\.)*/g, "@");
  const fields = members.filter(({ kind }) => kind === "field").flatMap(({ name }) => [name, name.replace(PREFIX, "")]);
  const possible = new Set([
    ...GENERATORS.flatMap(([pattern, namesFor]) => (pattern.test(plain) ? namesFor(fields) : [])),
    ...Array.from(plain.matchAll(CHOSEN_NAME), ([, name = ""]) => name),
    ...others,
  ]);
  return { possible: possible.size > 0 ? [...possible] : undefined, isOpen: /@Delegate\b/.test(plain) || undefined };
}

/** The names of the builders that a file's types may be given. */
export function builderNames(text: string, types: readonly string[]): string[] {
  if (!text.includes("Builder") || !/@(?:lombok\.(?:experimental\.)?)?(?:Super)?Builder\b/.test(text)) return [];
  const chosen = Array.from(text.matchAll(/\bbuilderClassName\s*=\s*"(\w+)"/g), ([, name = ""]) => name);
  return [...types.filter((name) => !name.startsWith("namespace ")).map((name) => `${name}Builder`), ...chosen];
}

/** `@Builder` also generates a class, or fills in the one that is written. */
export function addBuilders({ types }: FileFacts, { text }: SourceFile): void {
  for (const { name: owner, outer: around, line } of types.filter(({ possible }) => possible?.includes("builder"))) {
    const outer = around ? `${around}.${owner}` : owner;
    for (const name of builderNames(text, [owner])) {
      const written = types.find((type) => type.name === name);
      if (written) written.isOpen = true;
      else types.push({ name, kind: "class", line, outer, members: [], isOpen: true });
    }
  }
}
