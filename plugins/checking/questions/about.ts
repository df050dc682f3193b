import { type Answer, type Doubt, given, type Target, unknown } from "../../../core/index.js";
import type { Case } from "../resolvers/resolve.js";
import { unlessUnseenIn, weakened } from "../resolvers/sight.js";

type Reply<Value> = Answer<Value> | Promise<Answer<Value>>;

export function answerOf({ answers }: Case, qualified: string): Answer<Target> {
  return answers.get(qualified) ?? unknown("unbound");
}

/** Asks something of what an element stands for, and weighs the answer by how sure that tie is and what was in sight. */
export async function about<Value>(
  current: Case,
  qualified: string,
  word: string,
  ask: (target: Target) => Reply<Value>,
): Promise<Answer<Value>> {
  const link = answerOf(current, qualified);
  if (link.is !== "found") return given(link, ask);
  const own = await ask(link.value);
  // That this very type once had the name shows that it is the one meant.
  const isProven = own.is === "absent" && own.removedIn !== undefined;
  const isDoubtful = link.strength === "weak" || (own.is === "absent" && current.isByChance);
  return unlessUnseenIn(current, link.value, isDoubtful && !isProven ? weakened(own) : own, word);
}

/** The same for an arrow, which rests on both its ends. `word` is what the first would have to name. */
export function between<Value>(
  current: Case,
  ends: { from: string; to: string },
  word: string,
  ask: (from: Target, to: Target) => Reply<Value>,
): Promise<Answer<Value>> {
  return about(current, ends.from, word, (from) => given(answerOf(current, ends.to), (to) => ask(from, to)));
}

/** Why nothing can be said of the insides of what is no declared type and no table. */
export function doubtAbout({ is }: Target): Doubt {
  return is === "library" ? "outside" : is === "word" ? "unseen" : "unbound";
}
