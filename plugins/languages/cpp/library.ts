import { basesWith, oneOfWords } from "../tree-sitter/index.js";

export const isBuiltIn = oneOfWords(
  "string vector map unordered_map set list array optional variant function unique_ptr shared_ptr weak_ptr mutex thread exception runtime_error",
);

export const knownBases = {
  ...basesWith("noncopyable", ""),
  ...basesWith("enable_shared_from_this", "shared_from_this weak_from_this"),
  ...basesWith("exception runtime_error logic_error", "what"),
};
