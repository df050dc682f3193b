import { type ReactNode, useState } from "react";
import { titleOf } from "../../../../boards/store/table-geometry.js";
import { CARDINALITIES, DATA_TYPES, ENDS } from "../../../../boards/store/vocabulary.js";
import type { Edit } from "../editing.js";
import { Choice, Form, Text } from "../../fields.js";
import type { Board, Table } from "./board.js";

const FLAGS = {
  isPrimaryKey: ["PK", "Primary key"],
  isForeignKey: ["FK", "Foreign key"],
  isUnique: ["UQ", "Unique"],
  isNullable: ["?", "Nullable"],
} as const;
const USUAL = "ZERO_OR_MANY_TO_ONE";
const SPELT = Object.fromEntries(
  [...new Set([USUAL, ...CARDINALITIES] as const)].map((name) => [
    name,
    `${ENDS[name].join(" to ")}${name === "SELF_REFERENCING" ? " (self)" : ""}`,
  ]),
);

interface Props {
  board: Board;
  table: Table;
  edit: Edit;
}

export function Inspector({ isEditable, ...props }: Props & { isEditable: boolean }): ReactNode {
  const { table, edit } = props;
  const tableId = table.id;
  const remove = (): void =>
    void (confirm(`Delete ${table.name}, with its columns and relationships?`) && edit("delete_table", { tableId }));
  return (
    <fieldset disabled={!isEditable}>
      <fieldset disabled={table.sourceTableId !== null}>
        <section>
          <h2>{table.sourceTableId ? "Reference to another whiteboard" : "Table"}</h2>
          <div className="row">
            <Text label="Table name" value={table.name} onSave={(name) => edit("update_table", { tableId, name })} />
            <button className="danger" onClick={remove}>
              Delete table
            </button>
          </div>
          <div className="row">
            <Text
              label="Description"
              value={table.description}
              onSave={(description) => edit("update_table", { tableId, description })}
            />
          </div>
        </section>
        <Columns {...props} />
      </fieldset>
      <Relationships {...props} />
    </fieldset>
  );
}

function Columns({ table, edit }: Props): ReactNode {
  return (
    <section>
      <h2>Columns</h2>
      {table.columns.map((column) => {
        const change = (fields: object): ReturnType<Edit> => edit("update_column", { columnId: column.id, ...fields });
        return (
          <div key={column.id} className="row tight" role="group" aria-label={column.name}>
            <Text label="Column name" value={column.name} onSave={(name) => change({ name })} />
            <Choice
              label="Type"
              options={DATA_TYPES}
              value={column.dataType}
              onChange={(dataType) => void change({ dataType })}
            />
            {(Object.keys(FLAGS) as (keyof typeof FLAGS)[]).map((flag) => (
              <button
                key={flag}
                className="toggle"
                aria-label={FLAGS[flag][1]}
                title={FLAGS[flag][1]}
                aria-pressed={column[flag]}
                onClick={() => void change({ [flag]: !column[flag] })}
              >
                {FLAGS[flag][0]}
              </button>
            ))}
            <Remove
              what={`the column ${column.name}`}
              onConfirm={() => edit("delete_column", { columnId: column.id })}
            />
          </div>
        );
      })}
      <Form action="Add column" onSubmit={(fields) => edit("create_column", { tableId: table.id, ...fields })}>
        <input name="name" aria-label="New column" placeholder="New column" required />
        <Choice name="dataType" label="New column's type" options={DATA_TYPES} />
      </Form>
    </section>
  );
}

function Relationships({ board, table, edit }: Props): ReactNode {
  const [chosen, choose] = useState<string>();
  const byId = new Map(board.tables.map((each) => [each.id, each]));
  const targets = board.tables.filter(({ columns }) => columns.length > 0);
  const target = byId.get(chosen ?? "") ?? targets.find((each) => each !== table) ?? table;
  const columnsOf = ({ columns }: Table): Record<string, string> =>
    Object.fromEntries(columns.map(({ id, name }) => [id, name]));
  const nameAt = (tableId: string, columnId: string): string =>
    `${byId.get(tableId)?.name}.${byId.get(tableId)?.columns.find(({ id }) => id === columnId)?.name}`;
  const own = new Map([...table.outgoingRelationships, ...table.incomingRelationships].map((each) => [each.id, each]));
  return (
    <section>
      <h2>Relationships</h2>
      {[...own].map(([relationshipId, each]) => {
        const name = `${nameAt(each.sourceTableId, each.sourceColumnId)} → ${nameAt(each.targetTableId, each.targetColumnId)}`;
        return (
          <div key={relationshipId} role="group" aria-label={name}>
            <p className="ends">{name}</p>
            <div className="row tight">
              <Choice
                label="Cardinality"
                options={SPELT}
                value={each.cardinality}
                onChange={(cardinality) => void edit("update_relationship", { relationshipId, cardinality })}
              />
              <Text
                label="Label"
                value={each.label}
                onSave={(label) => edit("update_relationship", { relationshipId, label })}
              />
              <Remove
                what={`the relationship ${name}`}
                onConfirm={() => edit("delete_relationship", { relationshipId })}
              />
            </div>
          </div>
        );
      })}
      {table.columns.length > 0 && (
        <Form
          action="Relate"
          onSubmit={(fields) =>
            edit("create_relationship", {
              whiteboardId: board.id,
              sourceTableId: table.id,
              targetTableId: target.id,
              ...fields,
            })
          }
        >
          <label>
            From column
            <Choice name="sourceColumnId" label="From column" options={columnsOf(table)} />
          </label>
          <label>
            To table
            <Choice
              label="To table"
              value={target.id}
              onChange={choose}
              options={Object.fromEntries(targets.map((each) => [each.id, titleOf(each)]))}
            />
          </label>
          <label>
            To column
            <Choice key={target.id} name="targetColumnId" label="To column" options={columnsOf(target)} />
          </label>
          <label>
            Rows
            <Choice name="cardinality" label="Rows" options={SPELT} />
          </label>
        </Form>
      )}
    </section>
  );
}

function Remove({ what, onConfirm }: { what: string; onConfirm(): unknown }): ReactNode {
  return (
    <button
      className="toggle danger"
      aria-label={`Delete ${what}`}
      title="Delete"
      onClick={() => confirm(`Delete ${what}?`) && onConfirm()}
    >
      ×
    </button>
  );
}
