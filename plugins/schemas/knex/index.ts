import { providerPlugin } from "../shared/plugin.js";
import { SCRIPT_EXTENSIONS } from "../shared/script-extensions.js";

/** A migration need not name Knex: it is handed a connection. */
export const knex = providerPlugin({
  name: "knex",
  extensions: SCRIPT_EXTENSIONS,
  markers: ["knex", "Knex", "createTable"],
  module: new URL("./provider.js", import.meta.url),
});
