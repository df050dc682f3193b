import type { AddCommand } from "../session.js";

export const addRenderCommand: AddCommand = () => undefined;
