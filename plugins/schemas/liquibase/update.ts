import type { Location, Schema } from "../../../core/index.js";
import { applyStep, Database, operationsIn, type Step, underCondition } from "../shared/index.js";
import { type Tag, tagsIn } from "./changelog.js";
import { stepsOf } from "./changes.js";
import type { Changelogs } from "./files.js";
import { databasesOf, holds, isFor } from "./preconditions.js";

const PROPERTY = /\$\{([^}]*)\}/g;
const SQL_CHANGE_SET = /(?=^--[ \t]*changeset\s)/im;
const SQL_DBMS = /^--[ \t]*changeset\s.*\bdbms:(\S+)/i;
const CHANGES_TABLES =
  /\b(?:CREATE|ALTER|DROP)\s+TABLE\b|\b(?:Add|Create|Drop|Rename)(?:Column|Table)(?:Statement|Change)\b/i;

/** Runs changelogs as `liquibase update` does on an empty database, with every context but those of other databases. */
export class Update {
  readonly database = new Database();
  readonly ran = new Set<string>();
  readonly #included = new Set<string>();
  readonly #properties = new Map<string, string>();
  /** What only other kinds of database get. */
  readonly #elsewhere: [Step, string][] = [];

  constructor(
    private readonly files: Changelogs,
    readonly dbms: string,
  ) {}

  schemaAt(place: string): Schema {
    for (const [step, path] of this.#elsewhere) {
      if (step.action !== "create" && step.action !== "add") continue;
      const table = this.database.find(step.table);
      const known = [...(table?.columns ?? []), ...(table?.droppedColumns ?? [])].map(({ name }) => name.toLowerCase());
      if (step.definition.columns.some(({ name }) => !known.includes(name.toLowerCase())))
        applyStep(this.database, { ...step, action: "unknown", reason: `This is not for ${this.dbms}.` }, path);
    }
    return this.database.schemaAt(place);
  }

  include(path: string): void {
    if (this.#included.has(path)) return;
    this.#included.add(path);
    if (/\.sql$/i.test(path)) return this.#apply(this.#sqlIn(path), path);
    const root = this.files.read(path);
    if (root === false)
      this.#doubt({ path, line: 1 }, "This file is broken, too large or unreadable.", this.files.code.readText(path));
    for (const written of root
      ? root.children.flatMap((each) => (each.name === "modifyChangeSets" ? each.children : each))
      : []) {
      const tag = this.#expanded(written);
      const { name, value, ignore, errorIfMissing, errorIfMissingOrEmpty } = tag.attributes;
      if (ignore === "true") continue;
      if (tag.name === "changeSet") this.#changeSet(tag, path);
      else if (tag.name === "property") {
        // The first value that a property is given stays.
        if (name && value !== undefined && isFor(this.dbms, databasesOf(tag.attributes)) && !this.#properties.has(name))
          this.#properties.set(name, value);
      } else if (tag.name.startsWith("include") && isFor(this.dbms, databasesOf(tag.attributes))) {
        const paths = this.files.includedBy(tag, path);
        if (paths.length === 0 && (errorIfMissing ?? errorIfMissingOrEmpty) !== "false")
          this.#doubt({ path, line: tag.line }, "The file that this includes is not here.");
        for (const each of paths) this.include(each);
      }
    }
  }

  #changeSet(tag: Tag, path: string): void {
    const conditions = tag.children.find(({ name }) => name === "preConditions");
    // A condition that halts the update is one that holds wherever the application runs.
    const mayFail = conditions && /^(?:MARK_RAN|CONTINUE)$/i.test(conditions.attributes.onFail ?? "");
    const isRun = mayFail ? holds(conditions, this) : true;
    const isOwn = isFor(this.dbms, databasesOf(tag.attributes));
    if (isOwn && (isRun !== false || conditions?.attributes.onFail === "MARK_RAN"))
      this.ran.add(`${tag.attributes.author} ${tag.attributes.id}`);
    const asked = conditions ? tagsIn(conditions) : [];
    const about = new Set(
      asked.flatMap(({ text, attributes }) => [text, ...Object.values(attributes)].join(" ").match(/\w+/g) ?? []),
    );
    for (const change of tag.children) {
      const [steps, place] = this.#stepsOf(change, path);
      const isHere = isOwn && isFor(this.dbms, change.attributes.dbms);
      if (isHere && isRun !== false) this.#apply(isRun ? steps : underCondition(steps, [], about), place);
      else if (!isHere || asked.some(({ name }) => name === "dbms"))
        this.#elsewhere.push(...steps.map((step): [Step, string] => [step, place]));
    }
  }

  /** With the file that they are written in. */
  #stepsOf(change: Tag, path: string): [Step[], string] {
    const { name, attributes, line } = change;
    const unknown = (reason: string, table = ""): [Step[], string] => [
      [{ action: "unknown", table: { name: table }, line, reason }],
      path,
    ];
    if (name === "sql") return [operationsIn(attributes.sql ?? change.text, path, line), path];
    if (name === "sqlFile") {
      const [file] = this.files.includedBy(change, path);
      return file ? [this.#sqlIn(file), file] : unknown("The file that this runs is not here.");
    }
    if (name === "customChange") {
      const { code } = this.files;
      const ending = new RegExp(
        String.raw`(?:^|/)${(attributes.class ?? "").replace(/[^\w.]/g, "").replaceAll(".", "/")}\.(?:java|kt)$`,
      );
      const source = code.paths().find((each) => ending.test(each));
      const text = source && code.readText(source);
      if (!text || CHANGES_TABLES.test(text))
        this.#doubt({ path, line }, "This change is written as code.", text ?? "");
      return [[], path];
    }
    if (name === "dropAllForeignKeyConstraints") {
      const table = { name: attributes.baseTableName ?? "" };
      const keys = this.database.find(table)?.foreignKeys ?? [];
      return [
        keys.map((key) => ({ action: "drop-constraint", constraint: (key.name ??= key.columns.join()), table, line })),
        path,
      ];
    }
    return [stepsOf(change, path), path];
  }

  #sqlIn(path: string): Step[] {
    const text = this.files.code.readText(path);
    const ownPart = (changeSet: string): string =>
      isFor(this.dbms, SQL_DBMS.exec(changeSet)?.[1]) ? changeSet : changeSet.replace(/.+/g, "");
    if (text !== undefined) return operationsIn(this.#filled(text).split(SQL_CHANGE_SET).map(ownPart).join(""), path);
    return [{ action: "unknown", table: { name: "" }, line: 1, reason: "This file is too large or unreadable." }];
  }

  #apply(steps: readonly Step[], path: string): void {
    for (const step of steps) {
      const isUnset = (text: string | undefined): boolean => text?.includes("${") ?? false;
      const { table, line } = step;
      const columns = step.action === "create" || step.action === "add" ? step.definition.columns : [];
      if (isUnset(table.namespace)) table.namespace = undefined;
      for (const column of columns) if (isUnset(column.type)) column.type = "";
      const known = columns.filter(({ name }) => !isUnset(name));
      const reason = "A property of this change is set at run time.";
      if (isUnset(table.name)) this.database.doubt({ path, line }, reason, () => step.action !== "create");
      else
        applyStep(
          this.database,
          "definition" in step ? { ...step, definition: { ...step.definition, columns: known } } : step,
          path,
        );
      if (known.length < columns.length || ("column" in step && isUnset(step.column)))
        applyStep(this.database, { action: "unknown", table, line, reason }, path);
    }
  }

  /** It may have changed the tables that `text` names, or any with no text. */
  #doubt(location: Location, reason: string, text?: string): void {
    const words = new Set(text?.toLowerCase().match(/[\p{L}\p{N}_]+/gu));
    this.database.doubt(location, reason, ({ name }) => text === undefined || words.has(name.toLowerCase()));
  }

  #filled(text: string): string {
    return text.replace(PROPERTY, (whole, name: string) => this.#properties.get(name) ?? whole);
  }

  #expanded(tag: Tag): Tag {
    const attributes = Object.entries(tag.attributes).map(([key, value = ""]) => [key, this.#filled(value)] as const);
    const children = tag.children.map((each) => this.#expanded(each));
    return { ...tag, attributes: Object.fromEntries(attributes), children, text: this.#filled(tag.text) };
  }
}
