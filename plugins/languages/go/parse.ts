import { parse, type SyntaxTree, without } from "../tree-sitter/index.js";

/** Since Go 1.26, `new` takes a value too. The grammar knows only `new(Type)`. */
const NEW_OF_VALUE = without(/\bnew(?=\((?![\w.*]+\)|\[\]\w+\)|map\[|chan\b))/g);

export const parseGo = (text: string): Promise<SyntaxTree> => parse("go", text, [NEW_OF_VALUE]);
