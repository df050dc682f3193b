import { providerPlugin } from "../shared/plugin.js";

export const doctrine = providerPlugin({
  name: "doctrine",
  extensions: [".php"],
  markers: ["Doctrine"],
  module: new URL("./provider.js", import.meta.url),
});
