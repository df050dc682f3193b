import { providerPlugin } from "../shared/plugin.js";

export const liquibase = providerPlugin({
  name: "liquibase",
  extensions: [".xml", ".yaml", ".yml"],
  markers: ["databaseChangeLog"],
  module: new URL("./provider.js", import.meta.url),
});
