import { providerPlugin } from "../shared/plugin.js";

export const django = providerPlugin({
  name: "django",
  extensions: [".py"],
  markers: ["django", "AUTH_USER_MODEL", "DEFAULT_AUTO_FIELD"],
  module: new URL("./provider.js", import.meta.url),
});
