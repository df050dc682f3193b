import { providerPlugin } from "../shared/plugin.js";

export const rails = providerPlugin({
  name: "rails",
  extensions: [".rb"],
  markers: ["ActiveRecord"],
  module: new URL("./provider.js", import.meta.url),
});
