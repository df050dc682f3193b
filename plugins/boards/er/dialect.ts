import path from "node:path";
import type { DiagramModel, DiagramSource, Host } from "../../../core/index.js";
import { realRoot } from "../../../core/unstable.js";
import type { Whiteboard } from "../store/format.js";
import { boardToDraw, parseBoard } from "../store/reading.js";
import { Store } from "../store/store.js";
import { modelOf } from "./model.js";
import { refresh, sourcesOf } from "./references.js";

export { svgOf } from "./picture.js";

export function parse(host: Host, source: DiagramSource): Promise<DiagramModel> {
  return parseBoard("erd", "er", source, async (board, rangeOf) =>
    modelOf(await refreshed(host, source, board), rangeOf),
  );
}

/** With its references as they are now, so that a cached picture goes when a source changes. */
export async function inline(host: Host, source: DiagramSource): Promise<string> {
  return source.text.includes('"source"')
    ? JSON.stringify(await refreshed(host, source, boardToDraw("erd", source.text)))
    : source.text;
}

async function refreshed(host: Host, { path: own }: DiagramSource, board: Whiteboard): Promise<Whiteboard> {
  if (own === undefined || !Object.values(board.tables).some(({ source }) => source)) return board;
  const store = new Store(host);
  const item = store.catalog.items.find(
    ({ file }) => file.absolute === realRoot(path.resolve(host.settings.projectRoot, own)),
  );
  if (item) refresh(board, await sourcesOf(store, item, board));
  return board;
}
