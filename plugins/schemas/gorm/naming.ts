import { pluralize } from "inflected";
import type { ReadFile } from "../../../core/index.js";
import { flagOf, lastName, ofKind, textOf, within } from "../shared/index.js";

/** GORM takes each of these for one word. Where two begin alike, the earlier wins. */
const INITIALISM =
  /API|ASCII|CPU|CSS|DNS|EOF|GUID|HTML|HTTP|ID|IP|JSON|LHS|QPS|RAM|RHS|RPC|SLA|SMTP|SSH|TLS|TTL|UID|UI|UUID|URI|URL|UTF8|VM|XML|XSRF|XSS/g;
const NEW_WORD = /(?<=[^_A-Z])(?=[A-Z](?!_))|(?<=[A-Z])(?=[A-Z][^A-Z\d_])/g;

export interface Naming {
  column(field: string): string;
  table(model: string): string;
  joinTable(written: string): string;
  /** The settings are computed, so any default name may be wrong. */
  isUnsure: boolean;
}

/** By the `NamingStrategy` that the project sets, or version 1's `SingularTable(true)`. */
export function namingIn(files: readonly ReadFile[]): Naming {
  const calls = ofKind(within(files.flatMap(({ body }) => body)), "call");
  const settings = calls.find((call) => lastName(call) === "NamingStrategy")?.named ?? {};
  const old = calls.find((call) => lastName(call) === "SingularTable")?.args[0];
  const [prefix, isSingular] = [textOf(settings.TablePrefix) ?? "", flagOf(settings.SingularTable ?? old)];
  const column = (name: string): string =>
    flagOf(settings.NoLowerCase)
      ? name
      : name
          .replace(INITIALISM, (word) => word.charAt(0) + word.slice(1).toLowerCase())
          .replace(NEW_WORD, "_")
          .toLowerCase();
  const table = (name: string): string => prefix + (isSingular ? column(name) : pluralize(column(name)));
  return {
    column,
    table,
    joinTable: (name) => (name === name.toLowerCase() ? prefix + name : table(name)),
    isUnsure: [settings.TablePrefix, settings.SingularTable, settings.NameReplacer, old].some(
      (each) => each && each.kind !== "literal",
    ),
  };
}
