import type { ClientId, Scope } from "./clients.js";

export interface SetupFlags {
  client?: ClientId;
  scope?: Scope;
  projectRoot?: string;
  config?: string | false;
  tools?: string[];
  yes?: boolean;
  dryRun?: boolean;
}
