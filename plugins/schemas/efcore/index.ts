import { providerPlugin } from "../shared/plugin.js";

export const efCore = providerPlugin({
  name: "ef-core",
  extensions: [".cs"],
  markers: ["ModelSnapshot", "DbSet", "OnModelCreating"],
  module: new URL("./provider.js", import.meta.url),
});
