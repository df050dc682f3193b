// The places in the project's pages at which a diagram is written or shown.

import { posix } from "node:path";
import escapeRegExp from "escape-string-regexp";
import {
  type Codebase,
  type DiagramSource,
  type DocumentFormat,
  groupBy,
  type Heading,
  type Host,
  lazy,
  memo,
  weakMemo,
} from "../../../core/index.js";
import { FileNotes, sourceBeside } from "../../../core/unstable.js";

/** A page, taken apart once for all its diagrams. */
export interface Outline {
  lines: readonly string[];
  headings: readonly Heading[];
}

/** The ending of a picture or a diagram file, where a page mentions one. */
const EMBEDDED = String.raw`\.(?:png|svg|jpe?g|puml|plantuml|pu|wsd|mmd|mermaid)\b`;
const lastWordOf = (stem: string): string => /(?<![\w-])[\w-]*$/.exec(stem)?.[0] ?? "";

const MENTION = new RegExp(String.raw`(?<![\w-])[\w-]*(?=${EMBEDDED})`, "g");

const mentionNotes = weakMemo(({ settings }: Host) =>
  memo(
    (format: string) =>
      new FileNotes(settings, {
        name: `mentions in ${format}`,
        version: MENTION.source,
        noteOn: (text) => [...new Set(text.match(MENTION))],
      }),
  ),
);

const pagesOf = weakMemo((host: Host) =>
  weakMemo((code: Codebase) =>
    memo((format: DocumentFormat) => {
      const isPage = (path: string): boolean => format.extensions.some((ending) => path.toLowerCase().endsWith(ending));
      /** The pages that may show a file, by the last word of its name. So each is searched once for all diagrams. */
      const mentions = lazy(() => {
        const { settings } = host;
        const pages = format.isBulky ? [] : code.paths().filter(isPage);
        const words = mentionNotes(host)(format.name).on(sourceBeside(settings, code), settings.projectRoot, pages);
        const all = pages.flatMap((page) => words.get(page)?.map((word) => ({ word, page })) ?? []);
        return groupBy(all, ({ word }) => word);
      });
      const last = new Map<string, { text: string; page: Promise<Outline> }>();
      function read(path: string, text: string): Promise<Outline> {
        const outline = async (): Promise<Outline> => ({
          lines: text.split(/\r\n?|\n/),
          headings: (await format.headings?.(text)) ?? [],
        });
        const known = last.get(path);
        const page = known?.text === text ? known.page : outline();
        last.set(path, { text, page });
        return page;
      }
      return { isPage, mentions, read };
    }),
  ),
);

/** A line of a page at which a diagram stands. `isHome`: it is written there, and not only shown. */
interface Showing {
  page: Outline;
  line: number;
  isHome: boolean;
}

export async function showingsOf(host: Host, code: Codebase, source: DiagramSource): Promise<Showing[]> {
  const { path = "", firstLine = 1 } = source;
  const stem = escapeRegExp(posix.parse(path).name);
  const embedding = new RegExp(String.raw`(?<![\w-])${stem}${EMBEDDED}`, "g");
  // An editor keeps the code while a page is being typed.
  const textOf = (page: string): string => source.unsaved?.get(page) ?? code.readText(page) ?? "";
  const showings: Showing[] = [];
  const home = host.documents.all.findLast((format) => pagesOf(host)(code)(format).isPage(path));
  for (const format of path === "" ? [] : home ? [home] : host.documents.all) {
    const { isPage, mentions, read } = pagesOf(host)(code)(format);
    if (isPage(path)) return [{ page: await read(path, textOf(path)), line: firstLine - 1, isHome: true }];
    const saved = mentions().get(lastWordOf(posix.parse(path).name)) ?? [];
    const typed = format.isBulky ? [] : [...(source.unsaved?.keys() ?? [])].filter(isPage);
    for (const page of new Set([...saved.map((each) => each.page), ...typed])) {
      for (const { index } of textOf(page).matchAll(embedding)) {
        const line = textOf(page)
          .slice(0, index)
          .split(/\r\n?|\n/).length;
        showings.push({ page: await read(page, textOf(page)), line, isHome: false });
      }
    }
  }
  return showings;
}
