import { providerPlugin } from "../shared/plugin.js";

export const diesel = providerPlugin({
  name: "diesel",
  extensions: [".rs"],
  markers: ["diesel", "joinable", "allow_tables_to_appear_in_same_query"],
  module: new URL("./provider.js", import.meta.url),
});
