import type { MemberFacts, TypeFacts } from "../../../core/index.js";

/** What each annotation may add, given the names of the fields. */
const GENERATORS: readonly [annotation: RegExp, names: (fields: string[]) => string[]][] = [
  [/^@(?:Getter|Data|Value)$/, (fields) => fields.flatMap((field) => [`get${field}`, `is${field}`])],
  [/^@(?:Setter|Data)$/, (fields) => fields.flatMap((field) => [`set${field}`, `set${field.replace(/^is/, "")}`])],
  [/^@With(?:er)?$/, (fields) => fields.map((field) => `with${field}`)],
  [/^@(?:Data|Value|EqualsAndHashCode)$/, () => ["canEqual"]],
  [/^@(?:Data|Value|\w+ArgsConstructor)$/, () => ["constructor"]],
  [/^@(?:Super)?Builder$/, () => ["builder", "toBuilder"]],
  [/^@(?:Slf4j|XSlf4j|Log|Log4j2?|CommonsLog|JBossLog|Flogger|CustomLog)$/, () => ["log", "logger"]],
];

/** The members that Lombok may generate, from the annotations on a type and on its members. */
export function generatedBy(annotations: readonly string[], members: readonly MemberFacts[]): string[] {
  const fields = members.filter(({ kind }) => kind === "field").map(({ name }) => name);
  return GENERATORS.flatMap(([pattern, namesFor]) =>
    annotations.some((each) => pattern.test(each)) ? namesFor(fields) : [],
  );
}

/** The factory that `@Value(staticConstructor = "of")` asks for. */
export function factoriesIn(modifiers: string): string[] {
  return Array.from(modifiers.matchAll(/\bstatic(?:Constructor|Name)\s*=\s*"(\w+)"/g), ([, name = ""]) => name);
}

/** `@Builder` also generates a class. */
export function builderOf({ name, outer, line, possible }: TypeFacts, all: readonly TypeFacts[]): TypeFacts[] {
  if (!possible?.includes("builder") || all.some((type) => type.name === `${name}Builder`)) return [];
  return [
    {
      name: `${name}Builder`,
      kind: "class",
      line,
      outer: outer ? `${outer}.${name}` : name,
      members: [],
      isOpen: true,
    },
  ];
}
