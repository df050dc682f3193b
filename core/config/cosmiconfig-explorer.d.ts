declare module "cosmiconfig/dist/Explorer.js" {
  import type { Options, PublicExplorer } from "cosmiconfig";

  export const Explorer: new (options: Options & { moduleName: string; metaConfigFilePath: null }) => PublicExplorer;
}
