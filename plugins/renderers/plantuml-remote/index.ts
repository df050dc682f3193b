import type { Plugin } from "../../../core/index.js";

export const plantumlRemote: Plugin = { name: "plantuml-remote", apply: () => undefined };
