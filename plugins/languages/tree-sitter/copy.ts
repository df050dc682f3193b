// Brings a tree out of wasm. One pass of a cursor is the cheapest way: compiling a query takes longer than most checks do.
import fs from "node:fs";
import { createRequire } from "node:module";
import { Parser, type Tree } from "web-tree-sitter";
import { lazy } from "../../../core/index.js";
import { type Source, SyntaxNode } from "./syntax-node.js";

type CursorStep =
  | "new"
  | "delete"
  | `goto_${"first_child" | "next_sibling" | "parent"}`
  | `current_${"node_type" | "field"}_id`
  | `${"start" | "end"}_index`;

/**
 * The library's own wasm functions, which is why its version is pinned. They find the cursor in a shared buffer, and leave
 * it there. Its `TreeCursor` copies it in and out at every call, which takes twice as long as the calls do.
 */
type Runtime = Record<`_ts_tree_cursor_${CursorStep}_wasm` | "_ts_tree_root_node_wasm", (tree: number) => number>;

export const startRuntime = lazy(async (): Promise<Runtime> => {
  const wasmBinary = fs.readFileSync(createRequire(import.meta.url).resolve("web-tree-sitter/web-tree-sitter.wasm"));
  // Emscripten makes its module of the first options that it is given. Our copy is bundled, so no plugin's come first.
  const runtime: object = { wasmBinary };
  await Parser.init(runtime);
  return runtime as Runtime;
});

export interface Copying {
  runtime: Runtime;
  fields: readonly (string | null)[];
  kindOf(id: number): { type: string; isNamed: boolean };
}

export function copy(tree: Tree, source: Source, { runtime, fields, kindOf }: Copying): SyntaxNode {
  const address: number = Reflect.get(tree, 0);
  // Parts wait here until their parent has them all, since a list that grows takes room for seventeen.
  const parts: SyntaxNode[] = [];
  const here = (parent: SyntaxNode | undefined, index: number): SyntaxNode => {
    const { type, isNamed } = kindOf(runtime._ts_tree_cursor_current_node_type_id_wasm(address));
    const field = fields[runtime._ts_tree_cursor_current_field_id_wasm(address)] ?? undefined;
    const start = runtime._ts_tree_cursor_start_index_wasm(address);
    const end = runtime._ts_tree_cursor_end_index_wasm(address);
    const node = new SyntaxNode(source, parent, type, field, isNamed, start, end, index);
    parts.push(node);
    return node;
  };
  runtime._ts_tree_root_node_wasm(address);
  runtime._ts_tree_cursor_new_wasm(address);
  try {
    for (let node = here(undefined, 0); ;) {
      // Nothing is read inside a keyword, a sign or a comment, and they are half of all nodes.
      if (node.isNamed && runtime._ts_tree_cursor_goto_first_child_wasm(address)) {
        node = here(node, 0);
        continue;
      }
      while (!runtime._ts_tree_cursor_goto_next_sibling_wasm(address)) {
        if (!node.parent) return node;
        runtime._ts_tree_cursor_goto_parent_wasm(address);
        node.parent.parts = parts.splice(-1 - node.index);
        node = node.parent;
      }
      node = here(node.parent, node.index + 1);
    }
  } finally {
    runtime._ts_tree_cursor_delete_wasm(address);
  }
}
