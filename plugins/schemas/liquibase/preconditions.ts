import type { Database } from "../shared/index.js";
import type { Tag } from "./changelog.js";

export interface State {
  database: Database;
  dbms: string;
  /** The ids of the change sets that have run. */
  ran: ReadonlySet<string>;
}

/** Whether a list such as `mysql, !h2` takes in this database. */
export function isFor(dbms: string, list = ""): boolean {
  const names = list.toLowerCase().match(/!?\w+/g)?.map(String) ?? [];
  const wanted = names.filter((name) => !name.startsWith("!"));
  return !names.includes(`!${dbms}`) && (wanted.length === 0 || wanted.includes(dbms) || wanted.includes("all"));
}

const DATABASES = /^(?:postgresql|mysql|mariadb|oracle|mssql|sqlite|db2|h2|hsqldb|derby)$/;

/** The databases that a tag is for. A context that only names databases is a common way to say the same as `dbms`. */
export function databasesOf({ dbms, context, contextFilter = context }: Tag["attributes"]): string | undefined {
  const names = contextFilter?.toLowerCase().split(/\s*,\s*|\s+or\s+/) ?? [];
  return dbms ?? (names.every((name) => DATABASES.test(name.trim().replace("!", ""))) ? names.join() : undefined);
}

/** Whether a precondition holds in a database that the changelog alone has made. Nothing where only the database knows. */
export function holds({ name, attributes, children }: Tag, state: State): boolean | undefined {
  const same = (a = "", b = ""): boolean => a.toLowerCase() === b.toLowerCase();
  const table = state.database.find({
    name: attributes.tableName ?? attributes.viewName ?? attributes.foreignKeyTableName ?? "",
  });
  const results = children.map((each) => holds(each, state));
  const any = (wanted: boolean): boolean | undefined =>
    results.includes(wanted) || (results.includes(undefined) ? undefined : false);
  const not = (result: boolean | undefined): boolean | undefined => (result === undefined ? undefined : !result);
  switch (name) {
    case "preConditions":
    case "and":
      return not(any(false));
    case "or":
      return any(true);
    case "not":
      return not(any(true));
    case "dbms":
      return isFor(state.dbms, attributes.type);
    case "changeSetExecuted":
      return state.ran.has(`${attributes.author} ${attributes.id}`);
    case "tableExists":
    case "viewExists":
      return table !== undefined;
    case "columnExists":
      return table?.columns.some((each) => same(each.name, attributes.columnName)) ?? false;
    case "primaryKeyExists":
      return table && table.primaryKey.length > 0;
    case "foreignKeyConstraintExists":
      return table?.foreignKeys.some((each) => same(each.name, attributes.foreignKeyName));
    default:
      return undefined;
  }
}
