import { posix } from "node:path";

/** The undoing halves of golang-migrate, Diesel and Flyway. */
const UNDO = /(?:^|\.)(?:down|rollback|undo)\.\w+$|^U\d[\d._]*__/i;
/** `002_users_down.sql` is one, and `002_add_drill_down.sql` is not: it takes a twin of its version to tell. */
const MAYBE_UNDO = /[_-](?:down|rollback|undo)\.\w+$/i;
const BASE = /^(?:init|initial|base|baseline|create)(?:[_-](?:db|schema|tables))?\.\w+$/i;
const MIGRATIONS_FOLDER = /^(?:migrations?|migrate|changelogs?|changesets?|evolutions)$/i;
/** Below a migrations folder, each of these is an alternative of its own. */
const VENDOR = /^(?:postgres(?:ql)?|pg|mysql|mariadb|sqlite3?|mssql|sqlserver|oracle|h2|hsqldb|db2|cockroach(?:db)?)$/i;
const UNDO_FOLDER = /\/(?:down|rollbacks?|revert|undo)\//i;

export function isUndo(path: string, all: readonly { path: string }[]): boolean {
  if (UNDO.test(posix.basename(path)) || UNDO_FOLDER.test(`/${path}`)) return true;
  if (!MAYBE_UNDO.test(path)) return false;
  const placeOf = (file: string): string => `${posix.dirname(file)} ${versionOf(file)?.join()}`;
  return !versionOf(path) || all.some((other) => other.path !== path && placeOf(other.path) === placeOf(path));
}

/** A migration's version: from its own name, or for Prisma and Diesel from its folder's. */
function versionOf(path: string): string[] | undefined {
  const { name, dir } = posix.parse(path);
  const carrier = /^(?:migration|up)$/i.test(name) ? posix.basename(dir) : name;
  return /^[VB]?(\d+(?:[._-]\d+)*)(?![a-z\d])/i.exec(carrier)?.[1]?.split(/[._-]/);
}

/** The folder whose scripts run in order with this one. Nothing for a script that stands alone. */
export function migrationFolderOf(path: string, isChangelog: boolean): string | undefined {
  const folders = path.split("/").slice(0, -1);
  const named = folders.findLastIndex((folder) => MIGRATIONS_FOLDER.test(folder));
  const isDump = /^(?:schema|structure|dump|snapshot)\.\w+$/i.test(posix.basename(path));
  if (named >= 0 && !isDump)
    return folders
      .slice(
        0,
        Math.max(
          named,
          folders.findLastIndex((folder) => VENDOR.test(folder)),
        ) + 1,
      )
      .join("/");
  if (!isChangelog && !versionOf(path) && !/^R__/.test(posix.basename(path))) return undefined;
  return folders.slice(0, /^(?:migration|up)\./i.test(posix.basename(path)) ? -1 : undefined).join("/") || ".";
}

/** In the order in which a changelog names them, else by version; of those with none, `init.sql` is first and the rest are last. */
export function inOrder<File extends { path: string }>(files: readonly File[], changelog: string): File[] {
  const listed = ({ path }: File): number => {
    const at = [path.split("/").slice(-2).join("/"), posix.basename(path)]
      .map((name) => changelog.indexOf(name))
      .find((index) => index >= 0);
    return at ?? Number.MAX_SAFE_INTEGER;
  };
  const isLater = ({ path }: File): number => Number(!BASE.test(posix.basename(path)));
  // Liquibase starts counting afresh in each folder, while Flyway counts across them.
  const key = ({ path }: File): string =>
    /\/V\d[^/]*__/.test(`/${path}`)
      ? (versionOf(path)?.join(" ") ?? "")
      : /\/R__/.test(`/${path}`)
        ? `z ${path}`
        : // Diesel's versions have dashes or none, and it compares them without.
          path.replace(/(\d{4})-(\d\d)-(\d\d)-(?=\d{6}[^/]*\/up\.sql$)/, "$1$2$3").replace(/[._-]/g, " ");
  return files.toSorted(
    (a, b) => listed(a) - listed(b) || isLater(a) - isLater(b) || key(a).localeCompare(key(b), "en", { numeric: true }),
  );
}
