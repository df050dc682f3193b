import { posix } from "node:path";
import {
  type Codebase,
  type DiagramModel,
  importsBetween,
  type Match,
  mentionsIn,
  type ParsedFile,
  type Relation,
  type Rule,
  type RuleContext,
  weakMemo,
} from "../../../core/index.js";

type Bound = Extract<Match, { status: "bound" }>;

const importGraph = weakMemo(async ({ matches, code, source }: RuleContext) => {
  const components = [...matches.values()].filter((match) => match.status === "bound");
  return { components, ...(await importsBetween(code, components, source.path)) };
});

/** A label that says how the two talk, which is then not by an import. */
const TECHNOLOGY =
  /\[.+\]|\b(?:https?|rest(?:ful)?|g?rpc|graphql|soap|json|xml|tcp|udp|ws|wss|websockets?|sse|amqp|mqtt|kafka|jdbc|sql|smtp|ipc|stdio|webhooks?|queue|events?|api calls?|get|post|put)\b/i;

const COMPONENT_FILE = /\.(?:vue|svelte|astro|razor)$/i;
const ASSET = /\.(?:s?css|less|json|svg|png|jpe?g|gif|webp|html)(?:\?|$)/i;

export const undrawnDependency: Rule = {
  name: "undrawn-dependency",
  severity: "error",
  description: "Code of one component may import another's only where an arrow allows it.",
  kinds: ["component", "c4", "flowchart"],
  async *check(context) {
    for (const [from, targets] of (await importGraph(context)).edges) {
      for (const [to, location] of targets) {
        if (isAllowed(context, from, to)) continue;
        yield {
          subject: `${from.entity.id} -> ${to.entity.id}`,
          message: `${from.entity.id} imports ${to.entity.id}, and no arrow allows it.`,
          at: from.entity.range,
          code: location,
          atMost: from.isInferred || to.isInferred ? "warning" : undefined,
        };
      }
    }
  },
};

export const missingDependency: Rule = {
  name: "missing-dependency",
  severity: "warning",
  description: "An arrow between bound components needs an import behind it, unless it names a technology.",
  kinds: ["component", "c4", "flowchart"],
  async *check(context) {
    const { diagram, matches, verify } = context;
    const { components, edges, files } = await importGraph(context);
    const inside = (end: string): Bound[] =>
      components.filter(({ entity }) => enclosing(diagram, entity.qualified).includes(end));
    const imports = (a: string, b: string): boolean =>
      inside(a).some((from) => inside(b).some((to) => edges.get(from)?.has(to)));
    for (const relation of diagram.relations) {
      const [from, to] = [matches.get(relation.from), matches.get(relation.to)];
      if (imports(relation.from, relation.to) || (relation.kind === "link" && imports(relation.to, relation.from)))
        verify(relation);
      else if (from?.status === "bound" && to?.status === "bound" && from !== to && !namesTechnology(relation)) {
        const [source = [], target = []] = [files.get(from), files.get(to)];
        if (mayUse(source, target) || (relation.kind === "link" && mayUse(target, source))) continue;
        if (await hasUnseenImports(context.code, source)) continue;
        const message = `Nothing in ${from.entity.id} imports ${to.entity.id}. If they talk another way, name the technology on the arrow.`;
        yield {
          subject: `${from.entity.id} -> ${to.entity.id}`,
          message,
          at: relation.range,
          claim: relation,
          code: source[0] && { path: source[0].path, line: 1 },
        };
      }
    }
  },
};

function namesTechnology({ technology, label = "" }: Relation): boolean {
  return technology !== undefined || TECHNOLOGY.test(label);
}

/** An element, and the groups around it. */
function enclosing({ entities, groups }: DiagramModel, qualified: string): string[] {
  const line = new Set([qualified]);
  for (const each of line) {
    const group = (
      entities.find((entity) => entity.qualified === each) ?? groups.find((other) => other.qualified === each)
    )?.group;
    if (group) line.add(group);
  }
  return [...line];
}

function isAllowed({ diagram, matches }: RuleContext, from: Bound, to: Bound): boolean {
  const [sources, targets] = [enclosing(diagram, from.entity.qualified), enclosing(diagram, to.entity.qualified)];
  if (sources.includes(to.entity.qualified) || targets.includes(from.entity.qualified)) return true;
  const endsAt = (ends: readonly string[], isAnyWay: boolean): string[] =>
    diagram.relations.flatMap((arrow) => [
      ...(ends.includes(arrow.from) ? [arrow.to] : []),
      ...((isAnyWay || arrow.kind === "link") && ends.includes(arrow.to) ? [arrow.from] : []),
    ]);
  // An interface or a port stands between the one who uses it and the one who provides it.
  const provided = endsAt(targets, true).filter((end) =>
    /^(?:interface|port|junction)/.test(matches.get(end)?.entity.kind ?? ""),
  );
  return endsAt(sources, false).some((end) => targets.includes(end) || provided.includes(end));
}

/** Whether a dependency could be there without an import that we can see. */
function mayUse(source: readonly ParsedFile[], target: readonly ParsedFile[]): boolean {
  const familyOf = ({ language }: ParsedFile): string => language.family ?? language.name;
  const families = new Set(target.map(familyOf));
  const kin = source.filter((file) => families.has(familyOf(file)) && file.language.tier !== "generic");
  // Where there are namespaces, a type can be named in full, or be in scope already.
  const words = mentionsIn(kin.filter(({ facts }) => facts.namespace !== undefined || !facts.imports?.length));
  return (
    kin.length === 0 ||
    kin.some(({ facts }) => facts.hasErrors) ||
    target.some(({ facts }) => facts.types.some(({ name }) => words.has(name)))
  );
}

/** Imports that could not be traced, or that stand in component files which no language reads. */
async function hasUnseenImports(code: Codebase, files: readonly ParsedFile[]): Promise<boolean> {
  const folders = new Set(files.map(({ path }) => posix.dirname(path)));
  if ([...folders].some((folder) => code.filesIn(folder).some((name) => COMPONENT_FILE.test(name)))) return true;
  const targets = files.flatMap((file) =>
    (file.facts.imports ?? [])
      .filter(({ specifier }) => !ASSET.test(specifier))
      .map((each) => code.resolveImport(each, file)),
  );
  return (await Promise.all(targets)).some(({ kind }) => kind === "unknown");
}
