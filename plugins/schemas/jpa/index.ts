import { providerPlugin } from "../shared/plugin.js";

export const jpa = providerPlugin({
  name: "jpa",
  extensions: [".java", ".kt"],
  markers: ["persistence"],
  module: new URL("./provider.js", import.meta.url),
});
