// Notation that several dialects, languages and tools have in common. It is part of the stable API.

export * from "./columns.js";
export * from "./signs.js";
export * from "./type-text.js";
