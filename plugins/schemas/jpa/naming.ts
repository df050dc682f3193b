import { posix } from "node:path";
import { type Location, memo, type SchemaProject } from "../../../core/index.js";
import { folderAround } from "../shared/index.js";

export const BUILD_FILES = ["pom.xml", "build.gradle", "build.gradle.kts"];

const SETTINGS =
  /(?:^|\/)(?:application[\w-]*\.(?:properties|ya?ml)|persistence\.xml|hibernate\.(?:cfg\.xml|properties))$/;
const USES_SPRING_BOOT = /spring[-.]?boot|springframework\.boot|libs\.(?:\w+\.)*spring/i;
const KNOWN_STRATEGY =
  /\b(?:(?:Spring|Default)(?:Physical|Implicit)NamingStrategy|CamelCaseToUnderscoresNamingStrategy|(?:Physical|Implicit)NamingStrategy\w+Impl)$/;
/** Hibernate starts no word at a capital that stands last, or beside another: `hiveID` is `hiveid`. */
const NEW_WORD = /(?<=[\p{Ll}\d])(?=\p{Lu}[\p{Ll}\d])/gu;

export interface Naming {
  /** A name in the database. The strategy applies to those that annotations give, too. */
  physical(logical: string): string;
  /** Spring names a join table after its attribute, and JPA after the other table. */
  joinsByAttribute: boolean;
  /** An embedded value's columns start with the name of its attribute. */
  prefixesEmbedded: boolean;
  /** Where the project sets a strategy of its own, which may rename anything. */
  customAt?: Location;
}

/** The naming strategies for a file: those that its module's settings name, or else its framework's. */
export function namings({ code }: SchemaProject): (path: string) => Naming {
  const settings = code.paths().filter((path) => SETTINGS.test(path) && !/(?:^|\/)test\//.test(path));
  const moduleOf = (path: string): string => folderAround(code, path, BUILD_FILES);
  const buildsAround = (folder: string): string[] => [
    ...BUILD_FILES.map((name) => code.readText(posix.join(folder, name)) ?? ""),
    ...(folder === "." ? [] : buildsAround(posix.dirname(folder))),
  ];

  function strategyIn(paths: readonly string[], kind: string): (Location & { name: string }) | undefined {
    const pattern = new RegExp(
      `^[^#\\n]*${kind}[-_.]?(?:naming[-_])?strategy["'\\]]*\\s*(?:[=:>]|value=)\\s*["']?([\\w.-]+)`,
      "im",
    );
    for (const path of paths) {
      const text = code.readText(path) ?? "";
      const found = pattern.exec(text);
      if (found?.[1]) return { path, line: text.slice(0, found.index).split("\n").length, name: found[1] };
    }
    return undefined;
  }

  const namingOf = memo((module: string): Naming => {
    const own = settings.filter((path) => moduleOf(path) === module);
    // A module of entities is run by another, which has the settings.
    const paths = own.length > 0 ? own : settings;
    const builds = [module, ...new Set(paths.map(moduleOf))].flatMap(buildsAround).join("\n");
    const isHibernate = !/eclipselink|org\.eclipse\.persistence/.test(builds);
    const isSpring = isHibernate && USES_SPRING_BOOT.test(builds);
    const [physical, implicit] = [strategyIn(paths, "physical"), strategyIn(paths, "implicit")];
    const isSnake = physical
      ? /snake|underscore|Spring|micronaut/i.test(physical.name)
      : isSpring || /micronaut-data|micronaut\.data/.test(builds);
    const custom = [physical, implicit].find((each) => each && !KNOWN_STRATEGY.test(each.name));
    return {
      physical(logical) {
        const name = logical.replace(/^["`[]|["`\]]$/g, "");
        return isSnake ? name.replaceAll(".", "_").replace(NEW_WORD, "_").toLowerCase() : name;
      },
      joinsByAttribute: implicit ? implicit.name.includes("Spring") : isSpring,
      prefixesEmbedded: /component-?path/i.test(implicit?.name ?? ""),
      customAt: custom && { path: custom.path, line: custom.line },
    };
  });
  return (path) => namingOf(moduleOf(path));
}
