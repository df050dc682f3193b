import type { AddCommand } from "../session.js";

export const addDiffCommand: AddCommand = () => undefined;
