import type { NodeChange } from "@xyflow/react";
import { useState } from "react";
import type { Point } from "../../../boards/store/geometry.js";
import { messageOf, tool } from "../server.js";

/** Calls a tool and shows the outcome. Gives nothing if it was refused. */
export type Edit = (name: string, input: object) => Promise<{ id: string } | undefined>;

interface Editing {
  edit: Edit;
  refusal?: string;
  selected?: string;
  select(id: string | undefined): void;
  /** Where nodes are while they are dragged, and until their move is saved. */
  moved: ReadonlyMap<string, Point>;
  onNodesChange(changes: Iterable<NodeChange>): void;
}

/** What editing either kind of board takes. `save` stores a move that has ended. */
export function useEditing(
  reload: () => Promise<void>,
  save: (edit: Edit, id: string, to: { positionX: number; positionY: number }) => Promise<unknown>,
): Editing {
  const [refusal, setRefusal] = useState<string>();
  const [selected, select] = useState<string>();
  const [moved, setMoved] = useState<ReadonlyMap<string, Point>>(new Map());
  // In order, since a held arrow key sends many moves.
  const [queue] = useState<{ last: Promise<unknown> }>({ last: Promise.resolve() });

  const edit: Edit = (name, input) => {
    const result = queue.last.then(() => tool(name, input));
    queue.last = result.catch(() => undefined);
    setRefusal(undefined);
    return result.catch((error: unknown) => void setRefusal(`Not saved. ${messageOf(error)}`)).finally(reload);
  };

  function onNodesChange(changes: Iterable<NodeChange>): void {
    for (const change of changes) {
      if (change.type === "select")
        select((now) => (change.selected ? change.id : now === change.id ? undefined : now));
      if (change.type !== "position" || !change.position) continue;
      const { id, position, dragging } = change;
      setMoved((now) => new Map(now).set(id, position));
      if (dragging) continue;
      void save(edit, id, { positionX: Math.round(position.x), positionY: Math.round(position.y) }).then(() =>
        setMoved((now) => new Map([...now].filter(([, at]) => at !== position))),
      );
    }
  }
  return { edit, refusal, selected, select, moved, onNodesChange };
}
