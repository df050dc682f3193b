import { type Box, boundsOf } from "./geometry.js";

const MARGIN = 32;

/** Users' text as XML. Characters that XML cannot hold become spaces. */
export function escaped(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ").replace(/[<>&"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** `inner` is markup; attributes are escaped here. */
export function tag(
  name: string,
  attributes: Readonly<Record<string, string | number | undefined>>,
  inner = "",
): string {
  const list = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : ` ${key}="${typeof value === "number" ? Number(value.toFixed(2)) : escaped(value)}"`,
  );
  return `<${name}${list.join("")}${inner ? `>${inner}</${name}>` : "/>"}`;
}

/** A white sheet that holds every box. */
export function picture(title: string, boxes: readonly Box[], parts: readonly string[]): string {
  const bounds = boundsOf(boxes) ?? { x: 0, y: 0, width: 200, height: 60 };
  const [x, y, width, height] = [
    bounds.x - MARGIN,
    bounds.y - MARGIN,
    bounds.width + 2 * MARGIN,
    bounds.height + 2 * MARGIN,
  ].map(Math.round);
  const blank =
    boxes.length > 0
      ? []
      : [tag("text", { x: 100, y: 35, "text-anchor": "middle", fill: "#64748b" }, "This board is empty.")];
  const sheet = {
    xmlns: "http://www.w3.org/2000/svg",
    viewBox: `${x} ${y} ${width} ${height}`,
    width,
    height,
    "font-family": "Arimo, Arial, Helvetica, sans-serif",
    "font-size": 13,
  };
  return `${tag("svg", sheet, [tag("title", {}, escaped(title)), tag("rect", { x, y, width, height, fill: "#ffffff" }), ...parts, ...blank].join("\n"))}\n`;
}
