import fs from "node:fs";
import { DiagramsError, explain, type Settings, Type } from "../../../core/index.js";
import { type ConfinedPath, confine, readFile, systemCodeOf, validate } from "../../../core/unstable.js";
import { type Format, PLACEHOLDER, type Template } from "./built-in.js";

export const FOLDER = ".diagrams-templates";
export const ID = "[A-Za-z0-9_-]{1,64}";
export const SCAN_LIMIT = 1000;
const MAX_BYTES = 65_536;

const closed = { additionalProperties: false };
const Text = Type.String({ minLength: 1 });
const Section = Type.Optional(Type.Object({ source: Text, entity: Text }, closed));
const Definition = Type.Object({ puml: Section, mermaid: Section }, closed);

export function templateError(id: string, reason: string, nextStep = "Correct the file."): DiagramsError {
  return new DiagramsError("INVALID", `The template ${FOLDER}/${id}.json ${reason.replace(/\.?$/, ".")}`, { nextStep });
}

export async function readCustom({ projectRoot }: Settings, id: string, format: Format): Promise<Template> {
  const content = await readFile(confine(projectRoot, `${FOLDER}/${id}.json`, "project root"), MAX_BYTES);
  if (!content)
    throw templateError(id, "does not exist, or is not a file", "diagrams_list_templates shows those that do.");
  if (content.encoding === "unknown") throw templateError(id, "is not UTF-8", "Save it as UTF-8.");
  let json: unknown;
  try {
    json = JSON.parse(content.text.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw templateError(id, `is not JSON (${explain(error)})`);
  }
  const checked = validate(Definition, json, "key");
  if (!("value" in checked)) throw templateError(id, `is no template. ${checked.complaint}`);
  const template = checked.value[format];
  if (!template) throw templateError(id, `has no "${format}" section`, "Add one, or ask for the other format.");
  const allowed = { source: ["title", "entities"], entity: ["name"] };
  for (const key of ["source", "entity"] as const) {
    const rest = template[key].replace(PLACEHOLDER, (whole, name) => (allowed[key].includes(name) ? " " : whole));
    const stray = /\{\{\w+\}\}|\{\{|\}\}/.exec(rest)?.[0];
    if (stray)
      throw templateError(
        id,
        `has ${stray} in its "${key}"`,
        `There it may use ${allowed[key].map((name) => `{{${name}}}`).join(" and ")}.`,
      );
  }
  return template;
}

/** Opens no file, so a broken template is listed too. */
export function listCustom({ projectRoot }: Settings): { ids: string[]; scanned: number; isTruncated: boolean } {
  const entries = firstEntries(confine(projectRoot, FOLDER, "project root"), SCAN_LIMIT + 1);
  const seen = entries.slice(0, SCAN_LIMIT);
  const ids = seen
    .filter((entry) => entry.isFile())
    .flatMap(({ name }) => new RegExp(`^(${ID})\\.json$`).exec(name)?.[1] ?? []);
  return { ids: ids.sort(), scanned: seen.length, isTruncated: entries.length > SCAN_LIMIT };
}

function firstEntries({ absolute }: ConfinedPath, most: number): fs.Dirent[] {
  const entries: fs.Dirent[] = [];
  let folder: fs.Dir | undefined;
  try {
    folder = fs.opendirSync(absolute);
    for (let entry = folder.readSync(); entry && entries.length < most; entry = folder.readSync()) entries.push(entry);
  } catch (error) {
    const code = systemCodeOf(error);
    const reason = code === "ENOTDIR" ? "is not a folder" : `could not be read (${code})`;
    if (code !== "ENOENT")
      throw new DiagramsError("IO", `${FOLDER} ${reason}.`, { nextStep: "Make it a readable folder of JSON files." });
  } finally {
    folder?.closeSync();
  }
  return entries;
}
