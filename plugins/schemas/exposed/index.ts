import { providerPlugin } from "../shared/plugin.js";

export const exposed = providerPlugin({
  name: "exposed",
  extensions: [".kt"],
  markers: ["exposed"],
  module: new URL("./provider.js", import.meta.url),
});
