import { type Codebase, type Match, nameOf, type Resolved } from "../../../core/index.js";
import { sharedMembers } from "./choose.js";
import { matchClasses } from "./classes.js";
import type { Question } from "./question.js";

/** With fewer columns than this drawn, sharing none of them says little. */
const TELLING_COLUMNS = 4;

/** Matches tables to classes. That is weaker evidence than a schema: an ORM may name tables and columns as it likes. */
export async function matchModels(question: Question): Promise<Match[]> {
  const { code } = question;
  const matches = await matchClasses(question, spellingsOf);
  if (matches.filter(({ status }) => status === "declared").length * 3 < matches.length) return [];
  return Promise.all(
    matches.map(async (match): Promise<Match> => {
      if (match.status !== "declared" && match.status !== "missing") return match;
      const isDoubtful = await (match.status === "declared"
        ? isNamesake(code, match)
        : isQuoted(code, nameOf(match.entity)));
      return isDoubtful ? { status: "unverified", entity: match.entity } : { ...match, atMost: "warning" };
    }),
  );
}

/** The singular comes first, since a type with the plural name is usually a list. `Billing_Plan` is a nested `Plan`. */
function spellingsOf(name: string): string[] {
  const stems = [name, name.replace(/^.*\p{Ll}_(?=\p{Lu})/u, "")];
  const forms = stems.flatMap((stem) => [
    ...[stem.replace(/ies$/i, "y"), stem.replace(/s$/i, ""), stem.replace(/es$/i, "")].filter((one) => one !== stem),
    stem,
  ]);
  return [...new Set(forms.flatMap((form) => [`${form}Entity`, `${form}JpaEntity`, form, `${form}Model`]))];
}

/** A class that has few of a table's columns is something else of that name. */
async function isNamesake(code: Codebase, { entity, types: [type] }: Resolved): Promise<boolean> {
  const drawn = entity.members.map(({ name }) => name);
  if (drawn.length < TELLING_COLUMNS || !(await code.membersOf(type)).isComplete) return false;
  return (await sharedMembers(code, type, drawn)) * 3 < drawn.length;
}

/** A model of any name may be mapped to the table by a string. */
async function isQuoted(code: Codebase, name: string): Promise<boolean> {
  const words = [...new Set([name, name.toLowerCase()])];
  return [...(await code.filesHolding(words))].some(([word, files]) =>
    files.some(({ path }) => [...`"'\``].some((quote) => code.readText(path)?.includes(quote + word + quote))),
  );
}
