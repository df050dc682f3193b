import type { Plugin } from "../../../core/index.js";

export const prisma: Plugin = { name: "prisma", apply: () => undefined };
