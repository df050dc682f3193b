// What the tests of boards share.
import fs from "node:fs";
import path from "node:path";
import { answer } from "../../core/unstable.js";
import { kernelIn, project } from "./harness.js";

export const WITH_BOARDS = { args: ["--tools", "er,canvas"] };

/** A project with one whiteboard, in this process. `call` gives what a client would read, and `refused` the error's JSON. */
export async function studio(files = {}) {
  const dir = project(files);
  const kernel = await kernelIn(dir, { tools: ["er", "canvas"] });
  const as = (caller) => {
    const raw = (name, input) => answer(kernel, name, input, { caller });
    const parsed = ({ content: [{ text }] }) => (/^[[{]/.test(text) ? JSON.parse(text) : text);
    return {
      raw,
      async call(name, input = {}) {
        const result = await raw(name, input);
        if (result.isError) throw new Error(result.content[0].text);
        return result.structured ?? parsed(result);
      },
      async refused(name, input = {}) {
        const before = snapshot(dir);
        const result = await raw(name, input);
        expect([result.isError, snapshot(dir)]).toEqual([true, before]);
        return parsed(result);
      },
    };
  };
  const owner = as({ id: "local", role: "OWNER" });
  const { id: projectId } = await owner.call("create_project", { name: "Apiary" });
  const { id: whiteboardId } = await owner.call("create_whiteboard", { projectId, name: "Main" });
  /** Imports SQL, and gives the board's tables and columns by `table` and `table.column`. */
  async function load(content, id = whiteboardId) {
    if (content) await owner.call("import_schema", { whiteboardId: id, content });
    const { tables } = await owner.call("get_board", { whiteboardId: id });
    return Object.fromEntries(
      tables.flatMap((table) => [
        [table.name, table],
        ...table.columns.map((column) => [`${table.name}.${column.name}`, column]),
      ]),
    );
  }
  return { dir, kernel, as, ...owner, projectId, whiteboardId, load };
}

export const MAIN = "diagrams/boards/apiary/main.erd.json";

export function snapshot(dir) {
  const files = fs.readdirSync(dir, { recursive: true }).sort();
  return Object.fromEntries(
    files.map((file) => [
      file,
      fs.statSync(path.join(dir, file)).isFile() && fs.readFileSync(path.join(dir, file), "utf8"),
    ]),
  );
}

/** The arguments that name both ends of a relationship. */
export const between = (source, target) => ({
  sourceTableId: source.tableId,
  sourceColumnId: source.id,
  targetTableId: target.tableId,
  targetColumnId: target.id,
});
