// Shared by the pictures and the page, so it imports nothing.

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export function boundsOf(boxes: readonly Box[]): Box | undefined {
  let bounds: Box | undefined;
  for (const box of boxes) {
    const other = bounds ?? box;
    const [x, y] = [Math.min(other.x, box.x), Math.min(other.y, box.y)];
    bounds = {
      x,
      y,
      width: Math.max(other.x + other.width, box.x + box.width) - x,
      height: Math.max(other.y + other.height, box.y + box.height) - y,
    };
  }
  return bounds;
}

export function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export const centreOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });
export const boxAt = ({ x, y }: Point): Box => ({ x, y, width: 0, height: 0 });

/** Near enough for Arial and its kin, with no font to load. */
export function textWidth(text: string, fontSize: number): number {
  let ems = 0;
  for (const sign of text)
    ems += /[iljtf.,:;'|! ()[\]]/.test(sign)
      ? 0.31
      : /[mwMW@]/.test(sign)
        ? 0.88
        : /[A-Z]/.test(sign)
          ? 0.7
          : sign > "\u2E7F"
            ? 1
            : 0.57;
  return ems * fontSize;
}

/** A path through the points, with rounded corners. */
export function roundedPath(points: readonly Point[], radius = 8): string {
  const spelt = ({ x, y }: Point): string => `${Number(x.toFixed(1))} ${Number(y.toFixed(1))}`;
  const towards = (from: Point, to: Point): Point => {
    const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
    const share = Math.min(radius, length / 2) / length;
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  };
  const steps = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    return before && after
      ? `L${spelt(towards(point, before))}Q${spelt(point)} ${spelt(towards(point, after))}`
      : `${before ? "L" : "M"}${spelt(point)}`;
  });
  return steps.join("");
}

/** The middle of a path's longest stretch, where a label has most room. */
export function labelSpot(points: readonly Point[]): Point {
  const stretches = points.slice(1).map((to, index) => ({ to, from: points[index] ?? to }));
  const lengthOf = ({ from, to }: { from: Point; to: Point }): number => Math.hypot(to.x - from.x, to.y - from.y);
  const [{ from, to } = { from: { x: 0, y: 0 }, to: { x: 0, y: 0 } }] = stretches.sort(
    (a, b) => lengthOf(b) - lengthOf(a),
  );
  return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
}
