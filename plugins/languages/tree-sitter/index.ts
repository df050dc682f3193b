// What the tree-sitter languages share. A language parses a file, and reads the tree by two tables:
//
//   extract = async ({ text }) => readDeclarations(await parse("java", text), DECLARATIONS)
//
// where the entries of DECLARATIONS call `readCalls(body, CALLS, parameters)` for each member with a body.

export { type Block, conditionOf, headOf, ifBlock, loopBlock, switchBlock } from "./blocks.js";
export { type CallRules, type CallSite, readCalls } from "./calls.js";
export { type DeclarationRules, readDeclarations } from "./declarations.js";
export { filesEndingIn, namesAfter, resolveQualified } from "./lookup.js";
export { extensionOf, flag, isConstantName, memberAt, visibilityIn } from "./members.js";
export { parse, type Respelling, without } from "./parse.js";
export type { Local } from "./receivers.js";
export { type SyntaxNode } from "./syntax-node.js";
export { basesWith, namedWith, oneOfWords, plainName, words } from "./type-names.js";
