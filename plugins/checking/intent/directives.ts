import type { Directive, Directives } from "../../../core/index.js";

/** A directive of one word. */
function flag(name: string, set: Partial<Directives>): Directive {
  return { name, usage: name, read: (_, into) => Boolean(Object.assign(into, set)) };
}

export const builtInDirectives: readonly Directive[] = [
  {
    name: "scope",
    usage: "scope <path>",
    read({ words, range }, into) {
      into.scope.push(...words.map(({ text }) => ({ glob: text, range })));
      return words.length > 0;
    },
  },
  {
    name: "bind",
    usage: "bind <element> <target>",
    read({ words, range }, into) {
      const [element, ...targets] = words.map(({ text }) => text);
      if (!element || targets.length === 0) return false;
      into.bindings.push({ element, targets, range });
      return true;
    },
  },
  {
    name: "ignore",
    usage: "ignore <subject>",
    read({ words, rest }, into) {
      if (words.length > 0) into.ignored.push(...rest.split(",").map((subject) => subject.replaceAll('"', "").trim()));
      return words.length > 0;
    },
  },
  flag("complete", { isComplete: true }),
  flag("off", { isOff: true }),
  flag("on", { isOff: false }),
];
