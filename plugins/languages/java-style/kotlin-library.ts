import { oneOfWords, words } from "../tree-sitter/index.js";
import * as java from "./java-library.js";

const isKotlins = oneOfWords(
  "Any Unit Nothing Int Char Array Pair Triple Result Sequence Lazy MutableList MutableMap MutableSet Regex",
);
export const isBuiltIn = (name: string): boolean => isKotlins(name) || java.isBuiltIn(name);
export const universalMembers = words("toString equals hashCode let also apply run takeIf takeUnless");

/** Kotlin's library adds hundreds of functions to these, so no list of their members is whole. */
const isExtended = oneOfWords("Iterable Iterator Comparable Comparator");
export const knownBases = {
  ...Object.fromEntries(Object.entries(java.knownBases).filter(([name]) => !isExtended(name))),
  Any: [],
};
