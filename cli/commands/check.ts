import type { AddCommand } from "../session.js";

export const addCheckCommand: AddCommand = () => undefined;
