import { providerPlugin } from "../shared/plugin.js";

export const laravel = providerPlugin({
  name: "laravel",
  extensions: [".php"],
  markers: ["Illuminate"],
  module: new URL("./provider.js", import.meta.url),
});
