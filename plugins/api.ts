// The package's main entry. Whatever is exported here keeps working in every later release.

export * from "../core/index.js";
export * from "./notation/index.js";
