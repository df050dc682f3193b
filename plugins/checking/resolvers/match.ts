import {
  type Codebase,
  type CodeFile,
  type Entity,
  fold,
  isTestCode,
  type Match,
  matcherFor,
  newEntity,
  type RuleContext,
  simpleName,
} from "../../../core/index.js";
import { matchClasses } from "./classes.js";
import { inferComponents } from "./components.js";
import { matchParticipants } from "./participants.js";
import type { Question, Subject } from "./question.js";
import { matchTables } from "./tables.js";

type Matching = Pick<RuleContext, "matches" | "stale" | "unrelated" | "code">;

export const NO_MATCHES: Omit<Matching, "code"> = { matches: new Map(), stale: [] };

/** Finds what each element of a diagram stands for. */
export async function match(subject: Subject, isScoped: boolean): Promise<Matching> {
  const { diagram, directives, path } = subject;
  const stale: Matching["stale"][number][] = [];
  for (const { glob, range } of directives.scope) {
    if (filesAt(subject.code, [glob]).length === 0) stale.push({ target: glob, range, reason: "matches no code file" });
  }
  const code =
    directives.scope.length > 0
      ? subject.code.within(matcherFor(directives.scope.map(({ glob }) => glob)))
      : subject.code;
  const matches = new Map<string, Match>(
    diagram.entities.map((entity) => [entity.qualified, { status: "unverified", entity }]),
  );
  // Under a stale scope every type would be missing, for that one cause.
  if (stale.length > 0 || code.files.length === 0) return { matches, stale, code };

  const question: Question = { ...subject, code, entities: [], typeNames: new Map(), places: new Map() };
  const settled = await followBindings(question, matches, stale);
  question.entities = diagram.entities.filter((entity) => !settled.has(entity));
  const found = await matchersFor(question);
  const expected = found.filter(({ status }) => status !== "external" && status !== "unverified");
  const inMainCode = expected.filter((each) =>
    each.status === "missing"
      ? each.successor?.isSure
      : each.status !== "declared" || !isTestCode(each.types[0].location.path, path),
  );
  const isAimed = isScoped || directives.scope.length + directives.bindings.length > 0;
  if (!isAimed && ["class", "er"].includes(diagram.kind) && inMainCode.length * 3 < expected.length) {
    return { matches, stale, code, unrelated: { found: inMainCode.length, of: expected.length } };
  }
  for (const each of found) matches.set(each.entity.qualified, each);
  return { matches, stale, code };
}

function matchersFor(question: Question): Promise<Match[]> | Match[] {
  const { kind } = question.diagram;
  if (kind === "class") return matchClasses(question);
  if (kind === "er") return matchTables(question);
  if (kind === "sequence") return matchParticipants(question);
  return kind === "component" || kind === "c4" ? inferComponents(question) : [];
}

/** Gives the entities that need no more matching. */
async function followBindings(
  question: Question,
  matches: Map<string, Match>,
  stale: Matching["stale"][number][],
): Promise<Set<Entity>> {
  const { diagram, directives, code } = question;
  const settled = new Set<Entity>();
  const elements = [...diagram.entities, ...diagram.groups.map((group) => newEntity(group))];
  const isOfTypes = ["class", "er", "sequence"].includes(diagram.kind);
  for (const { element, targets, range } of directives.bindings) {
    const entity =
      elements.find(({ qualified, id }) => qualified === element || id === element) ??
      elements.find(({ id }) => fold(id) === fold(element)) ??
      elements.find(({ label }) => fold(label) === fold(element));
    const [first = ""] = targets;
    if (!entity) {
      stale.push({ target: element, range, reason: "is no element of this diagram" });
      continue;
    }
    const isTypeName = targets.length === 1 && simpleName(first) !== undefined && !code.fileAt(first);
    if (isOfTypes && isTypeName && (filesAt(code, targets).length === 0 || (await code.typesNamed(first)).length > 0)) {
      question.typeNames.set(entity, first);
      if (diagram.kind !== "sequence" || (await code.typesNamed(simpleName(first) ?? first)).length > 0) continue;
    }
    const lost = targets.filter((target) => filesAt(code, [target]).length === 0);
    stale.push(...lost.map((target) => ({ target, range, reason: "matches no code file" })));
    const earlier = matches.get(entity.qualified);
    const files = [...(earlier?.status === "bound" ? earlier.files : []), ...filesAt(code, targets)];
    if (files.length > 0 && isOfTypes) question.places.set(entity, files);
    else settled.add(entity);
    if (files.length > 0) matches.set(entity.qualified, { status: "bound", entity, files, isInferred: false });
  }
  return settled;
}

function filesAt({ files }: Codebase, globs: readonly string[]): CodeFile[] {
  const matches = matcherFor(globs);
  return files.filter(({ path }) => matches(path));
}
