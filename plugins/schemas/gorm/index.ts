import { providerPlugin } from "../shared/plugin.js";

export const gorm = providerPlugin({
  name: "gorm",
  extensions: [".go"],
  markers: ["gorm"],
  module: new URL("./provider.js", import.meta.url),
});
