import { providerPlugin } from "../shared/plugin.js";

export const doctrine = providerPlugin({
  name: "doctrine",
  extensions: [".php"],
  markers: ["Doctrine"],
  module: new URL("./provider.js", import.meta.url),
});

export const doctrineMigrations = providerPlugin({
  name: "doctrine-migrations",
  extensions: [".php"],
  markers: ["addSql"],
  module: new URL("./migrations.js", import.meta.url),
});
