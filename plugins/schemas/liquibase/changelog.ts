import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { isAlias, isMap, isScalar, isSeq, parseDocument } from "yaml";
import { rangesIn } from "../../../core/index.js";

/** An element of a changelog, the same for XML and YAML. */
export interface Tag {
  name: string;
  line: number;
  attributes: Record<string, string | undefined>;
  children: Tag[];
  text: string;
}

/** Aliases that name each other can multiply without end. No real changelog has this many. */
const MAX_ALIASES = 10_000;
/** In YAML these only hold a list, which XML writes as children. */
const LISTS = /^(?:changes|columns)$/;
const FLAGS =
  /^(?:primaryKey|nullable|unique|autoIncrement|deleteCascade|ifNotExists|ignore|relativeTo\w+|errorIf\w+)$/;

/** A flag may be spelled in any of the ways of YAML 1.1 and XML Schema. */
function plain(name: string, value: string): string {
  if (!FLAGS.test(name)) return value;
  return /^(?:true|yes|on|1)$/i.test(value) ? "true" : /^(?:false|no|off|0)$/i.test(value) ? "false" : value;
}

/** Throws where the text is not well formed. Nothing if it is no changelog. */
export function changelogIn(path: string, text: string): Tag | undefined {
  const rangeAt = rangesIn({ text });
  const lineAt = (start = 0): number => rangeAt({ start, end: start }).line;
  const root = /\.xml$/i.test(path) ? fromXml(text, lineAt) : fromYaml(text, lineAt);
  return root?.name === "databaseChangeLog" ? root : undefined;
}

function fromXml(text: string, lineAt: (offset: number) => number): Tag | undefined {
  const tagOf = (element: XmlElement): Tag => ({
    name: element.name.replace(/.*:/, ""),
    line: lineAt(element.start),
    attributes: Object.fromEntries(
      Object.entries(element.attributes).map(([name, value]) => [name, plain(name, value)]),
    ),
    children: element.children.filter((each) => each instanceof XmlElement).map(tagOf),
    text: element.children.map((each) => (each instanceof XmlElement || !("text" in each) ? "" : each.text)).join(""),
  });
  const { root } = parseXml(text, { includeOffsets: true, ignoreUndefinedEntities: true });
  return root ? tagOf(root) : undefined;
}

function fromYaml(text: string, lineAt: (offset?: number) => number): Tag | undefined {
  const document = parseDocument(text, { schema: "failsafe", uniqueKeys: false });
  if (document.errors[0]) throw document.errors[0];
  let aliases = 0;
  function fill(tag: Tag, given: unknown): Tag {
    if (isAlias(given) && ++aliases > MAX_ALIASES) throw new Error("Too many aliases");
    const node = isAlias(given) ? given.resolve(document) : given;
    if (isSeq(node)) for (const item of node.items) fill(tag, item);
    for (const { key, value } of isMap(node) ? node.items : []) {
      const [name, line] = isScalar(key) ? [String(key.value), lineAt(key.range?.[0])] : ["", tag.line];
      const target = isAlias(value) ? value.resolve(document) : value;
      const child: Tag = { name, line, attributes: {}, children: [], text: "" };
      if (LISTS.test(name) || name === "<<") fill(tag, value);
      else if (!isScalar(target)) tag.children.push(fill(child, value));
      else if (name === "sql" && tag.name !== "sql") tag.children.push({ ...child, text: String(target.value) });
      else tag.attributes[name] = plain(name, String(target.value ?? ""));
    }
    return tag;
  }
  const { children } = fill({ name: "", line: 1, attributes: {}, children: [], text: "" }, document.contents);
  return children.find(({ name }) => name === "databaseChangeLog");
}

/** A tag and all below it. */
export function tagsIn(tag: Tag): Tag[] {
  return [tag, ...tag.children.flatMap(tagsIn)];
}
