export const FORMATS = ["puml", "mermaid"] as const;
export type Format = (typeof FORMATS)[number];

/** `source` may hold `{{title}}` and `{{entities}}`, and `entity` may hold `{{name}}`. */
export interface Template {
  source: string;
  entity: string;
}

/** Here `{{title}}` stands for a whole line, or for nothing. */
const puml = (entity: string, hint: string): Template => ({
  entity,
  source: `@startuml\n{{title}}{{entities}}\n' ${hint}\n@enduml\n`,
});
const mermaid = (header: string, entity: string, hint: string): Template => ({
  entity,
  source: `{{title}}${header}\n{{entities}}\n%% ${hint}\n`,
});

const CLASS_HINT = "Next, add members in braces, and arrows such as A --> B";

export const BUILT_IN = {
  class: { puml: puml("class {{name}}", CLASS_HINT), mermaid: mermaid("classDiagram", "class {{name}}", CLASS_HINT) },
  sequence: {
    puml: puml("participant {{name}}", "Next, add messages such as A -> B : call()"),
    mermaid: mermaid("sequenceDiagram", "participant {{name}}", "Next, add messages such as A->>B: call()"),
  },
  c4_context: {
    puml: puml("rectangle {{name}}", "Next, add arrows such as A --> B : uses"),
    mermaid: mermaid("C4Context", 'System({{name}}, "{{name}}")', 'Next, add arrows such as Rel(A, B, "uses")'),
  },
} satisfies Record<string, Record<Format, Template>>;

export const PLACEHOLDER = /\{\{(\w+)\}\}/g;

/** Substitutes once: what is inserted is never looked at again. */
export function expand({ source, entity }: Template, names: readonly string[], title: string): string {
  const entities = names.map((name) => entity.replace(PLACEHOLDER, () => name)).join("\n");
  return source.replace(PLACEHOLDER, (_, key) => (key === "title" ? title : entities));
}
