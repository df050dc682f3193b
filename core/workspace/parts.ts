import type { Settings } from "../config/settings.js";
import type { Hooks } from "../hooks.js";
import type { FileTypes } from "./diagram-file.js";

export interface WorkspaceParts extends FileTypes {
  settings: Settings;
  hooks: Hooks;
}
