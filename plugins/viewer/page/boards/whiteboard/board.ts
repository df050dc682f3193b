// What get_board gives, as far as the page uses it.
import type { AREA_COLOURS, Cardinality } from "../../../../boards/store/vocabulary.js";

export interface Column {
  id: string;
  tableId: string;
  name: string;
  dataType: string;
  sqlType: string | null;
  isPrimaryKey: boolean;
  isForeignKey: boolean;
  isUnique: boolean;
  isNullable: boolean;
}

export interface Relationship extends Record<`${"source" | "target"}${"Table" | "Column"}Id`, string> {
  id: string;
  cardinality: Cardinality;
  label: string | null;
}

interface Placed {
  id: string;
  name: string;
  positionX: number;
  positionY: number;
}

export interface Table extends Placed {
  schema: string | null;
  description: string | null;
  width: number | null;
  height: number | null;
  sourceTableId: string | null;
  columns: Column[];
  outgoingRelationships: Relationship[];
  incomingRelationships: Relationship[];
}

export interface Area extends Placed {
  color: keyof typeof AREA_COLOURS;
  width: number;
  height: number;
  memberTableIds: string[];
}

export interface Board {
  id: string;
  tables: Table[];
  areas: Area[];
}
