import type { Schema, Table, TypeValue } from "../../../core/index.js";
import { addColumn, argument, at, entriesOf, flagOf, newTable, numberOf, textOf, textsOf } from "../shared/index.js";
import { type Class, type Classes, isEntity, type Mark, marksIn, marksOn, type Property, typeOf } from "./classes.js";
import type { Naming } from "./naming.js";
import { sqlTypeOf } from "./types.js";

/** Where an entity's properties go. */
interface Place {
  entity: Class;
  table: Table;
  /** Under single-table inheritance, the rows of other classes leave its columns empty. */
  isShared?: boolean;
  /** Within an embedded value: what stands before the names of its columns and fields, and the classes around it. */
  embedding?: { column: string; field: string; around: TypeValue[] };
}

/** Turns entities into tables, as Doctrine's schema tool does. */
export class Mapper {
  readonly tables: Table[] = [];
  readonly doubts: Schema["skipped"] = [];
  readonly #byEntity = new Map<TypeValue, Table>();

  constructor(
    private readonly classes: Classes,
    private readonly naming: Naming,
  ) {}

  /** The table that holds an entity's own columns. */
  async add(entity: Class): Promise<Table> {
    const known = this.#byEntity.get(entity.value);
    if (known) return known;
    const [parent, root] = await this.#parentsOf(entity);
    const isShared =
      parent !== undefined &&
      (await this.classes.text(marksOn(root ?? parent, "InheritanceType")[0], "value", 0)) === "SINGLE_TABLE";
    const table = isShared ? await this.add(parent) : await this.#newTable(entity);
    // The parent's own relations may have led here.
    if (this.#byEntity.has(entity.value)) return table;
    this.#byEntity.set(entity.value, table);
    (table.aliases ??= []).push(entity.value.name);
    const { properties, isOpen } = await this.classes.propertiesOf(entity);
    if (isOpen) table.isOpen = true;
    if (parent && !isShared) await this.#joinToRoot(table, parent, root ?? parent);
    // Keys first, since a relation may lead back to this table.
    const isKey = (property: Property): number => marksOn(property, "Id").length;
    for (const property of properties.toSorted((a, b) => isKey(b) - isKey(a)))
      await this.#addProperty(property, { entity, table, isShared });
    if (!parent && marksOn(entity, "InheritanceType").length > 0) await this.#addDiscriminator(entity, table);
    for (const [kind, isUnique] of [
      ["UniqueConstraint", true],
      ["Index", false],
    ] as const)
      for (const { value, file } of marksOn(entity, kind)) {
        const byField = (field: string): string =>
          table.columns.find(({ aliases }) => aliases?.includes(field))?.name ?? field;
        const columns = textsOf(argument(value, 1, "columns")) ?? textsOf(value.named.fields)?.map(byField);
        const partialAt = entriesOf(value.named.options).where && at(file, value);
        if (columns)
          table.indexes.push({ name: textOf(value.named.name), columns, isUnique: isUnique && !partialAt, partialAt });
      }
    return table;
  }

  /** The nearest entity that it derives from, and the topmost. */
  async #parentsOf(entity: Class): Promise<(Class | undefined)[]> {
    const parents = (await this.classes.lineOf(entity)).line.slice(1).filter(isEntity);
    return [parents[0], parents.at(-1)];
  }

  async #newTable(entity: Class): Promise<Table> {
    const [mark] = marksOn(entity, "Table");
    const location = at(entity.file, entity.value);
    const given = await this.classes.text(mark, "name", 0);
    const [name = "", namespace = (await this.classes.text(mark, "schema")) ?? undefined] = (
      given ?? this.naming.of(entity.value.name)
    )
      .split(".")
      .reverse();
    if (given === undefined || (given === null && this.naming.isUnknown))
      this.doubts.push({ ...location, reason: "The name of this table is computed." });
    const table = newTable(name, location, { namespace });
    this.tables.push(table);
    return table;
  }

  /** A name that is given, or else the usual one. Nothing, and the table is open, if it is computed. */
  async #nameFor(mark: Mark | undefined, usual: string, table: Table): Promise<string | undefined> {
    const given = await this.classes.text(mark, "name", 0);
    if (given === undefined || (given === null && this.naming.isUnknown)) table.isOpen = true;
    return given === null ? usual : given;
  }

  async #joinToRoot(table: Table, parent: Class, root: Class): Promise<void> {
    const [above, top] = [await this.add(parent), await this.add(root)];
    const { location } = table;
    for (const name of top.primaryKey) addColumn(table, { name, location, isPrimary: true });
    table.foreignKeys.push({
      columns: [...top.primaryKey],
      table: top.name,
      namespace: top.namespace,
      references: [...top.primaryKey],
      onDelete: "cascade",
      location,
    });
    // They are in the parent's table, but they are the entity's too.
    table.virtualFields = [...above.columns.map(({ name }) => name), ...(above.virtualFields ?? [])];
  }

  async #addDiscriminator(entity: Class, table: Table): Promise<void> {
    const [mark] = marksOn(entity, "DiscriminatorColumn");
    const name = await this.#nameFor(mark, "dtype", table);
    if (name)
      addColumn(table, {
        name,
        type: mark ? sqlTypeOf(mark, undefined) : "varchar(255)",
        isNullable: false,
        location: table.location,
      });
  }

  /** The marks that an entity puts in the place of those of an inherited property. */
  async #overrideOf({ entity, embedding }: Place, { name }: Property): Promise<Mark | undefined> {
    for (const mark of marksOn(entity, "AttributeOverride", "AssociationOverride"))
      if ((await this.classes.text(mark, "name", 0)) === (embedding?.field ?? "") + name) return mark;
    return undefined;
  }

  async #addProperty(property: Property, place: Place): Promise<void> {
    const { table, embedding } = place;
    const override = await this.#overrideOf(place, property);
    const marks = (...kinds: string[]): Mark[] => {
      const replaced = override ? marksIn([override.value], override, ...kinds) : [];
      return replaced.length > 0 ? replaced : marksOn(property, ...kinds);
    };
    const [[column], [embedded]] = [marks("Column"), marks("Embedded")];
    const [single, many] = [marks("ManyToOne", "OneToOne")[0], marks("ManyToMany", "OneToMany")[0]];
    const isPrimary = marks("Id").length > 0;
    if (column) {
      const { named } = column.value;
      const name = await this.#nameFor(column, this.naming.of(property.name), table);
      const { comment, default: initial } = entriesOf(named.options);
      const strategy = await this.classes.text(marks("GeneratedValue")[0], "strategy", 0);
      const type = sqlTypeOf(column, typeOf(property.value));
      if (name)
        addColumn(table, {
          name: (embedding?.column ?? "") + name,
          field: (embedding?.field ?? "") + property.name,
          type,
          isNullable: place.isShared || (named.nullable !== undefined && flagOf(named.nullable) !== false),
          isPrimary,
          isUnique: flagOf(named.unique),
          isAutoIncrement:
            (marks("GeneratedValue").length > 0 && type.includes("int") && !/NONE|CUSTOM/.test(strategy ?? "")) ||
            undefined,
          default: numberOf(initial)?.toString() ?? flagOf(initial)?.toString(),
          description: textOf(comment),
          location: at(property.file, property.value),
        });
      return;
    }
    const relation = single ?? many;
    const isOwning = relation && !relation.value.named.mappedBy && marks("OneToMany").length === 0;
    if ((embedded || relation) && !(single && isOwning)) (table.virtualFields ??= []).push(property.name);
    if (embedded) return this.#embed(embedded, property, place);
    if (!relation || !isOwning) return;
    const target = await this.classes.target(relation, "targetEntity", property);
    if (many) return this.#addJoinTable(property, place, target, marks);
    const isUnique = marks("OneToOne").length > 0 && !isPrimary;
    const usual = `${this.naming.of(property.name)}_${this.naming.of("id")}`;
    await this.#addKey(table, property, target, marks("JoinColumn"), {
      usual,
      isPrimary,
      isUnique,
      isShared: place.isShared,
      field: property.name,
    });
  }

  async #embed(mark: Mark, property: Property, place: Place): Promise<void> {
    const { column = "", field = "", around = [] } = place.embedding ?? {};
    const type = await this.classes.target(mark, "class", property);
    const isBare = flagOf(argument(mark.value, 1, "columnPrefix")) === false;
    const given = isBare ? "" : await this.classes.text(mark, "columnPrefix", 1);
    const found =
      type && !around.includes(type.value) && given !== undefined ? await this.classes.propertiesOf(type) : undefined;
    if (!found || found.isOpen) place.table.isOpen = true;
    if (!type || !found) return;
    const embedding = {
      column: column + (given ?? `${this.naming.of(property.name)}_`),
      field: `${field}${property.name}.`,
      around: [...around, type.value],
    };
    for (const each of found.properties) await this.#addProperty(each, { ...place, embedding });
  }

  async #addJoinTable(
    property: Property,
    { entity, table }: Place,
    target: Class | undefined,
    marks: (...kinds: string[]) => Mark[],
  ): Promise<void> {
    const [mark] = marks("JoinTable");
    const location = at(property.file, property.value);
    const [from, to] = [entity.value.name, target?.value.name];
    const name = await this.classes.text(mark, "name", 0);
    if (name === undefined || (name === null && (!to || this.naming.isUnknown)))
      return void this.doubts.push({ ...location, reason: "The name of this join table is not known." });
    const join = newTable(name ?? this.naming.joined(from, to ?? ""), location, {
      isImplicit: true,
      namespace: table.namespace,
    });
    this.tables.push(join);
    const nested = (key: string): Mark[] =>
      mark ? marksIn([mark.value.named[key]], mark, "JoinColumn", "InverseJoinColumn") : [];
    const inverse = [...nested("inverseJoinColumns"), ...marks("InverseJoinColumn")];
    const own = marks("JoinColumn").filter(({ value }) => !inverse.some((each) => each.value === value));
    const isSelf = target?.value === entity.value && own.length + inverse.length === 0;
    const usual = (owner: string | undefined, end: string): string | undefined =>
      owner && this.naming.joined(owner, isSelf ? end : "id");
    await this.#addKey(join, property, entity, own, {
      usual: usual(from, "source"),
      isPrimary: true,
      onDelete: "cascade",
    });
    await this.#addKey(join, property, target, [...new Map(inverse.map((each) => [each.value, each])).values()], {
      usual: usual(to, "target"),
      isPrimary: true,
      onDelete: "cascade",
    });
  }

  async #addKey(
    table: Table,
    property: Property,
    target: Class | undefined,
    joins: readonly Mark[],
    options: KeyOptions,
  ): Promise<void> {
    const { usual, isPrimary, isShared, field } = options;
    const location = at(property.file, property.value);
    const [columns, references]: [string[], string[]] = [[], []];
    for (const join of joins.length > 0 ? joins : [undefined]) {
      const name = await this.#nameFor(join, usual ?? "", table);
      const referenced = await this.classes.text(join, "referencedColumnName", 1);
      if (!name || referenced === undefined) return void (table.isOpen = true);
      const { nullable, unique } = join?.value.named ?? {};
      addColumn(table, {
        name,
        field,
        location,
        isPrimary,
        isNullable: isShared || flagOf(nullable) !== false,
        isUnique: flagOf(unique),
      });
      columns.push(name);
      if (referenced) references.push(referenced);
    }
    if (options.isUnique) table.indexes.push({ columns, isUnique: true });
    // An interface stands for whichever entity the configuration gives it.
    if (!target || !isEntity(target)) return void (table.isOpen = true);
    const { name, namespace } = await this.add(target);
    const onDelete =
      joins.length > 0 ? (await this.classes.text(joins[0], "onDelete"))?.toLowerCase() : options.onDelete;
    table.foreignKeys.push({ columns, table: name, namespace, references, onDelete, location });
  }
}

interface KeyOptions {
  /** The name of its column, unless one is given. */
  usual: string | undefined;
  field?: string;
  isPrimary?: boolean;
  isUnique?: boolean;
  isShared?: boolean;
  onDelete?: string;
}
