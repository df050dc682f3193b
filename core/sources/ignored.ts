import ignore, { type Ignore } from "ignore";
import escapeRegExp from "escape-string-regexp";
import { LRUCache } from "lru-cache";
import { lazy } from "../collections.js";

/** One `.gitignore`. */
export interface IgnoreFile {
  /** Its folder, ending in `/`; empty at the root. */
  prefix: string;
  rules(): Ignore;
  /** False if no rule can be about this path itself. `name` is its last part. */
  mayConcern(file: string, name: string): boolean;
}

/** What stands for other text in a rule, and the blanks that may be dropped. */
const WILDCARD = /\[.*\]|[*?\s]/;

/** One operation walks the project several times, and rules remember each path that they have judged. */
const recent = new LRUCache<string, IgnoreFile>({ max: 1000, ttl: 60_000 });

export function ignoreFileOf(prefix: string, text: string): IgnoreFile {
  const key = `${prefix}\0${text}`;
  const file = recent.get(key) ?? parsed(prefix, text);
  recent.set(key, file, { noUpdateTTL: true });
  return file;
}

/** Trying hundreds of rules on every path would be most of a check, so a path must first fit the outline of one. */
function parsed(prefix: string, text: string): IgnoreFile {
  const [ofName, ofPath] = [[] as string[], [] as string[]];
  for (const line of text.split(/\r?\n/).filter((each) => each.trim() && !each.startsWith("#"))) {
    const rule = line.replace(/^!/, "").trimEnd().replace(/\/$/, "");
    const name = rule.slice(rule.lastIndexOf("/") + 1);
    // A backslash or a bracket makes a rule hard to take apart, so every path fits it.
    if (rule.includes("\\") || /\[.*\//.test(rule)) ofPath.push("");
    else if (name.split(WILDCARD).some(Boolean)) ofName.push(outlineOf(name));
    else ofPath.push(outlineOf(rule.replace(/^\//, "").replace(/\/?\*\*\/?/g, "*")));
  }
  const [names, paths] = [anyOf(ofName), anyOf(ofPath)];
  return {
    prefix,
    rules: lazy(() => ignore({ ignorecase: false, allowRelativePaths: true }).add(text)),
    mayConcern: (file, name) => names.test(name) || (ofPath.length > 0 && paths.test(file.slice(prefix.length))),
  };
}

/** What a pattern starts and ends with, and its longest plain part between. More parts could backtrack for long. */
function outlineOf(pattern: string): string {
  const [first = "", ...rest] = pattern.split(WILDCARD).map(escapeRegExp);
  const last = rest.pop();
  const between = rest.reduce((longest, part) => (part.length > longest.length ? part : longest), "");
  return `${first}${between && `.*${between}`}${last === undefined ? "" : `.*${last}`}/?$`;
}

function anyOf(outlines: readonly string[]): RegExp {
  return new RegExp(outlines.length > 0 ? `^(?:${outlines.join("|")})` : "(?!)", "s");
}

/** For a path whose folders are not ignored. `ignores` is innermost first: the nearest file with an opinion decides. */
export function isIgnored(file: string, name: string, ignores: readonly IgnoreFile[]): boolean {
  for (const { prefix, rules, mayConcern } of ignores) {
    if (!mayConcern(file, name)) continue;
    const { ignored, unignored } = rules().test(file.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}
