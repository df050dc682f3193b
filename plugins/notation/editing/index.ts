export * from "./counts.js";
export * from "./dropping.js";
export * from "./lines.js";
export * from "./narrowing.js";
export * from "./plain-editor.js";
