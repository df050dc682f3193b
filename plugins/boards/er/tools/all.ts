import { boardTools } from "../../store/board-tools.js";
import { AREA_TOOLS } from "./areas.js";
import { REFERENCE_TOOLS } from "./references.js";
import { RELATIONSHIP_TOOLS } from "./relationships.js";
import { TABLE_TOOLS } from "./tables.js";
import { WHOLE_BOARD_TOOLS } from "./whole-board.js";

export const TOOLS = [
  ...boardTools("erd"),
  ...WHOLE_BOARD_TOOLS,
  ...TABLE_TOOLS,
  ...RELATIONSHIP_TOOLS,
  ...AREA_TOOLS,
  ...REFERENCE_TOOLS,
];
