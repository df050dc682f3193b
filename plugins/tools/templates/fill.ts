import { DiagramsError, emptyModel, type Host, newEntity, NOWHERE } from "../../../core/index.js";
import { dialectNamed } from "../../../core/unstable.js";
import { BUILT_IN, expand, type Format, PLACEHOLDER } from "./built-in.js";
import { readCustom, templateError } from "./custom.js";

const MAX_OUTPUT_CHARS = 1_000_000;
const KINDS = {
  class: ["class", "class"],
  sequence: ["sequence", "participant"],
  c4_context: ["c4", "system"],
} as const;

interface Filling {
  format: Format;
  entities: readonly string[];
  title: string | undefined;
}

export async function fillBuiltIn(
  host: Host,
  name: keyof typeof BUILT_IN,
  { format, entities, title }: Filling,
): Promise<string> {
  // The dialect's printer knows how to keep a title from being read as markup.
  const printed = async (): Promise<string> =>
    (await host.print({ ...emptyModel("other"), title }, format)).split("\n")[1] ?? "";
  const heading = !title
    ? ""
    : format === "puml"
      ? `${await printed()}\n`
      : `%% title: ${title.replaceAll("%%{", "%% {")}\n`;
  const text = expand(BUILT_IN[name][format], entities, heading);
  const model = await host.parse(host.draft(text));
  if (model.entities.length === entities.length && model.diagnostics.every(({ severity }) => severity !== "error"))
    return text;
  // A name is one of the dialect's keywords, so it needs an alias.
  const [kind, entityKind] = KINDS[name];
  return host.print(
    { ...emptyModel(kind), title, entities: entities.map((id) => newEntity({ id, kind: entityKind, range: NOWHERE })) },
    format,
  );
}

export async function fillCustom(host: Host, id: string, { format, entities, title = "" }: Filling): Promise<string> {
  const template = await readCustom(host.settings, id, format);
  // Measured before it is built, since a small template can ask for gigabytes.
  const lengths: Record<string, number> = {
    title: title.length,
    entities: expand({ ...template, source: "{{entities}}" }, entities, "").length,
  };
  const growth = Array.from(
    template.source.matchAll(PLACEHOLDER),
    ([whole, key = ""]) => (lengths[key] ?? 0) - whole.length,
  );
  if (growth.reduce((sum, more) => sum + more, template.source.length) > MAX_OUTPUT_CHARS) {
    throw templateError(id, `would give over ${MAX_OUTPUT_CHARS} characters`, "Shorten it, or pass fewer entities.");
  }
  const text = expand(template, entities, title);
  const { name, checkShape } = dialectNamed(host, format);
  const reason = checkShape(text);
  if (reason !== undefined) throw templateError(id, `does not give a ${name} diagram: ${reason}`);
  return text;
}

export function requireNames(entities: readonly string[]): void {
  const bad = entities.find((name) => !/^[A-Za-z_]\w{0,59}$/.test(name));
  const repeated = entities.find((name, index) => entities.indexOf(name) !== index);
  if (bad === undefined && repeated === undefined) return;
  const fault =
    bad === undefined ? `"${repeated}" is given twice` : `${JSON.stringify(bad.slice(0, 80))} is no identifier`;
  throw new DiagramsError("VALIDATION_ERROR", `The entity ${fault}.`, {
    nextStep: "Give distinct names of at most 60 ASCII letters, digits and _, with no digit first.",
  });
}
