import type { Host } from "../core/index.js";
import { dialectNamed } from "../core/unstable.js";

/** A person may name a dialect either way, `plantuml` or `puml`. The tools take only the second. */
export function formatNamed(host: Host, typed: string): string {
  const { format, name } = dialectNamed(host, typed);
  return format ?? name;
}
