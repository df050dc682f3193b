import type { ReactNode } from "react";
import type { Checks, Entry } from "../wire.js";

export const hrefOf = ({ key }: Pick<Entry, "key">): string => `#${new URLSearchParams({ open: key }).toString()}`;
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Whether a diagram is still true. One that proved nothing does not get the tick. */
export function Badge({ check }: { check: Checks[string] | undefined }): ReactNode {
  if (!check) return null;
  const { errors, warnings, verified } = check;
  const [kind, sign, label] =
    errors > 0
      ? ["error", errors, counted(errors, "error")]
      : warnings > 0
        ? ["warning", warnings, counted(warnings, "warning")]
        : verified > 0
          ? ["true", "✓", `${counted(verified, "claim")} verified`]
          : ["idle", "–", "Nothing verified"];
  return (
    <span className={`badge ${kind}`} role="img" aria-label={label} title={label}>
      {sign}
    </span>
  );
}
