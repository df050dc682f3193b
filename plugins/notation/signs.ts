import type { Entity } from "../../core/index.js";

export const VISIBILITY_SIGNS = Object.freeze({ public: "+", protected: "#", package: "~", private: "-" });

/** The colours of a diff: a pale fill, and a strong one for lines and text. */
export const CHANGE_COLOURS = Object.freeze({
  added: { fill: "#d4f5dd", ink: "#1a7f37" },
  removed: { fill: "#ffdcd9", ink: "#cf222e" },
  changed: { fill: "#fff3c4", ink: "#9a6700" },
});

/** Crow's feet, as they are written at the left and the right end of a line. */
export function crowsFoot(multiplicity = "1"): { left: string; right: string } {
  const isOptional = /^(?:0|\*|n|many)/i.test(multiplicity);
  const isMany = /[*nm]|[2-9]/i.test(multiplicity);
  const near = isOptional ? "o" : "|";
  return { left: (isMany ? "}" : "|") + near, right: near + (isMany ? "{" : "|") };
}

/** The name of the C4 macro that draws an element: `ContainerDb_Ext`. */
export function c4MacroOf({ kind, stereotypes }: Pick<Entity, "kind" | "stereotypes">): string {
  const family = ["Person", "System", "Container"].find((each) => each.toLowerCase() === kind) ?? "Component";
  const shape =
    family === "Person" ? "" : stereotypes.includes("database") ? "Db" : stereotypes.includes("queue") ? "Queue" : "";
  return family + shape + (stereotypes.includes("external") ? "_Ext" : "");
}
