import type { FileFacts, SourceFile } from "../../../core/index.js";
import type { GenericLanguage } from "./index.js";
import { MATLAB, SYNTAXES } from "./syntaxes.js";
import { wordsIn } from "./words.js";

const OBJECTIVE_C_SIGN = /^[ \t]*(?:#(?:import|include)\b|@(?:import|interface|implementation)\b|\/[/*])/m;

export function extract({ text }: SourceFile, language: GenericLanguage): FileFacts {
  const isMatlab = language === "objective-c" && !OBJECTIVE_C_SIGN.test(text);
  const { words, isUnclosed } = wordsIn(text.replaceAll("\r\n", "\n"), isMatlab ? MATLAB : SYNTAXES[language]);
  return { types: [], mentions: words, ...(isUnclosed && { hasErrors: true }) };
}
