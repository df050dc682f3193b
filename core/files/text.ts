import fs from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Decodes as browsers do: a BOM picks UTF-8 or UTF-16 and is dropped; otherwise it is UTF-8. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}

export function readTextSync(file: string): string {
  return decode(fs.readFileSync(file));
}
