import type { Plugin, SchemaProvider } from "../../../core/index.js";

/** A plugin that registers one provider. It is apart from the rest of the base, which start-up must not load. */
export function providerPlugin(provider: SchemaProvider): Plugin {
  return {
    name: provider.name,
    apply({ hooks }) {
      hooks.schemaProviders.tap(provider.name, (providers) => providers.add(provider));
    },
  };
}
