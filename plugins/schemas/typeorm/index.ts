import { providerPlugin } from "../shared/plugin.js";
import { SCRIPT_EXTENSIONS } from "../shared/script-extensions.js";

export const typeorm = providerPlugin({
  name: "typeorm",
  extensions: SCRIPT_EXTENSIONS,
  markers: ["typeorm"],
  module: new URL("./provider.js", import.meta.url),
});

export const typeormMigrations = providerPlugin({
  name: "typeorm-migrations",
  extensions: SCRIPT_EXTENSIONS,
  markers: ["MigrationInterface", "queryRunner"],
  module: new URL("./migrations/provider.js", import.meta.url),
});
