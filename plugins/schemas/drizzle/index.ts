import { providerPlugin } from "../shared/plugin.js";
import { SCRIPT_EXTENSIONS } from "../shared/script-extensions.js";

export const drizzle = providerPlugin({
  name: "drizzle",
  extensions: SCRIPT_EXTENSIONS,
  markers: ["drizzle"],
  module: new URL("./provider.js", import.meta.url),
});
