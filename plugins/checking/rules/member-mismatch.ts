import {
  type Codebase,
  type CodeMember,
  fold,
  type Member,
  nameOf,
  type Problem,
  type Rule,
} from "../../../core/index.js";
import { columnFor, lookUp, type Reading, readingsOf } from "./shared/members.js";
import { clearlyDiffer, columnTypesDiffer } from "./shared/types.js";

/** Plumbing that people leave out of a signature, or put in although the language implies it. */
const IMPLIED = /^(?:&?(?:mut )?self|this|cls|ctx|(?:context\.)?Context|CancellationToken)$/;

export const memberMismatch: Rule = {
  name: "member-mismatch",
  severity: "warning",
  description: "Where both sides state a type or list parameters, they must not clearly differ.",
  kinds: ["class", "er"],
  async *check({ matches, code, diagram }) {
    const gone = new Set(
      [...matches.values()].filter(({ status }) => status === "missing").map(({ entity }) => fold(nameOf(entity))),
    );
    for (const match of matches.values()) {
      const { entity } = match;
      for (const member of entity.members) {
        const about = ({ name }: Reading): Pick<Problem, "subject" | "at" | "claim"> => ({
          subject: `${nameOf(entity)}.${name}`,
          at: member.range,
          claim: member,
        });
        const { column, reading } = (match.status === "table" && columnFor(match.table, member)) || {};
        if (column && reading?.type && columnTypesDiffer(reading.type, column.type)) {
          const message = `${reading.name} is drawn as ${reading.type}, and is ${column.type}.`;
          yield {
            ...about(reading),
            message,
            code: column.location,
            repair: reading.isSwapped ? undefined : { action: "retype", to: column.type },
          };
        }
        // A model's field need not have the type of its column.
        if (match.status !== "declared" || diagram.kind === "er") continue;
        const found = await lookUp(code, entity, member, match.types, false);
        if (found.status !== "found") continue;
        const alike = found.members.filter(({ kind }) => (kind === "field") === (member.kind === "field"));
        // A field hides one that it inherits, while a method may overload it.
        const overloads = alike.filter(({ kind, owner }) => kind !== "field" || owner === alike[0]?.owner);
        const differences = await Promise.all(
          overloads.map((each) => differenceOf(code, member, found.reading, each, gone)),
        );
        const [first] = differences;
        if (first && differences.every(Boolean))
          yield {
            ...about(found.reading),
            ...first,
            atMost: match.atMost,
            ...(overloads.length > 1 && { repair: undefined }),
          };
      }
    }
  },
};

/** A parameter that is taken apart, `{ sku, count }`, is drawn as its parts. */
function mayBeMany({ name, type = "{", isRest }: NonNullable<CodeMember["parameters"]>[number]): boolean {
  return isRest ?? (name === undefined && /^\{|(?:Options|Props|Params|Args|Input)$/.test(type));
}

async function differenceOf(
  code: Codebase,
  drawn: Member,
  { name, type, isSwapped }: Reading,
  actual: CodeMember,
  gone: ReadonlySet<string>,
): Promise<Pick<Problem, "message" | "code" | "repair"> | undefined> {
  const isWhole = drawn.parameters?.length === actual.parameters?.length;
  const isStated = ({ name: own = "", type: ownType = "" }): boolean =>
    isWhole || (!IMPLIED.test(own) && !IMPLIED.test(ownType));
  const [given = [], taken] = [drawn.parameters?.filter(isStated), actual.parameters?.filter(isStated)];
  // `()` is how most people draw any method, so it lists nothing.
  if (given.length > 0 && taken) {
    const least = taken.filter(({ isOptional, isRest }) => !isOptional && !isRest).length;
    const isPlaceholder =
      given.length === 1 &&
      /^(?:args|params|parameters|options|props|data)$/.test(given[0]?.name ?? "") &&
      !given[0]?.type;
    let isWrong = !isPlaceholder && (given.length < least || (given.length > taken.length && !taken.some(mayBeMany)));
    for (const [index, parameter] of given.length === taken.length ? given.entries() : []) {
      const { type: own, isRest } = taken[index] ?? {};
      const readings = readingsOf({ name: "", ...parameter, kind: "field" });
      const verdicts = readings.map(async (each) => own && each.type && clearlyDiffer(code, each.type, own, gone));
      isWrong ||= !isRest && (await Promise.all(verdicts)).every(Boolean);
    }
    const listed = (list: typeof given): string => list.map((each) => each.type ?? each.name).join(", ");
    if (isWrong)
      return { message: `${name} is drawn with (${listed(given)}), and takes (${listed(taken)}).`, code: actual };
  }
  if (actual.kind === "constructor" || !type || !actual.type || !(await clearlyDiffer(code, type, actual.type, gone)))
    return undefined;
  const message = `${name} is drawn as ${drawn.kind === "method" ? "returning " : ""}${type}, and ${drawn.kind === "method" ? "returns" : "is"} ${actual.type}.`;
  return { message, code: actual, repair: isSwapped ? undefined : { action: "retype", to: actual.type } };
}
