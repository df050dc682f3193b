import type { Plugin } from "../../../core/index.js";

export const prisma: Plugin = {
  name: "prisma",
  apply({ hooks }) {
    hooks.languages.tap("prisma", (languages) => {
      languages.add({
        name: "prisma",
        extensions: [".prisma"],
        version: 1,
        module: new URL("./language.js", import.meta.url),
        isSchema: true,
      });
    });
  },
};
