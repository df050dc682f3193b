import fs from "node:fs";
import { create, type Font } from "fontkit";
import { memo } from "../../../core/index.js";
import files from "./fonts.json" with { type: "json" };

type FontName = keyof typeof files;
export const FONT_NAMES = Object.keys(files) as FontName[];

/** The build copies the fonts beside the bundle. */
export const bundledBytes = memo((name: FontName): Buffer =>
  fs.readFileSync(new URL(`fonts/${name}.ttf`, import.meta.url)),
);
export const bundledFont = memo((name: FontName): Font => fontIn(bundledBytes(name)));

/** A collection's first face has the characters of all. */
export function fontIn(bytes: Buffer): Font {
  const found = create(bytes);
  return ("fonts" in found ? found.fonts[0] : found) as Font;
}

const widthsIn = memo((name: FontName) =>
  memo((character: string): number => {
    const code = character.codePointAt(0) ?? 0;
    for (const each of [name, "symbols" as const]) {
      const face = bundledFont(each);
      if (face.hasGlyphForCodePoint(code)) return face.glyphForCodePoint(code).advanceWidth / face.unitsPerEm;
    }
    // What our fonts lack is nearly always an ideograph or an emoji, and those are square.
    return /\p{M}|\p{Cf}/u.test(character) ? 0 : 1;
  }),
);

/** In ems. Italics are as wide as their upright face. */
export function widthOf(text: string, { isBold, isMono }: { isBold: boolean; isMono: boolean }): number {
  const widths = widthsIn(isMono ? "mono" : isBold ? "sans-bold" : "sans");
  let width = 0;
  for (const character of text) width += widths(character);
  return width;
}

export function isMonospaced(family: string): boolean {
  return /mono|courier|consolas|menlo/i.test(family);
}
