import { providerPlugin } from "../shared/plugin.js";
import { SCRIPT_EXTENSIONS } from "../shared/script-extensions.js";

export const sequelize = providerPlugin({
  name: "sequelize",
  extensions: SCRIPT_EXTENSIONS,
  markers: ["sequelize", "Sequelize"],
  module: new URL("./provider.js", import.meta.url),
});
