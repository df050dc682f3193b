import { providerPlugin } from "../shared/plugin.js";

export const ent = providerPlugin({
  name: "ent",
  extensions: [".go"],
  markers: ["entgo"],
  module: new URL("./provider.js", import.meta.url),
});
