import { DiagramsError, type DiagramSource, type Host, type Picture } from "../../../core/index.js";
import { fromSvg, sizeOfPng } from "../../renderers/shared/raster.js";

/** Models read no larger picture. */
const MAX_SIDE = 2000;
/** As base64, and with the rest of the result, this stays under the megabyte that some clients allow. */
const MAX_BYTES = 740_000;
/** Decoding takes four bytes a pixel. */
const MAX_DECODED_PIXELS = 150_000_000;

/** A PNG that every client takes: scaled, never cropped. */
export async function fittedPng(host: Host, source: DiagramSource, signal?: AbortSignal): Promise<Picture> {
  const original = await host.render(source, { format: "png", maxSide: MAX_SIDE, signal });
  const { width = 0, height = 0 } = sizeOfPng(original.bytes) ?? {};
  let [picture, side] = [original, Math.max(width, height)];
  if (side === 0 || (side <= MAX_SIDE && original.bytes.length <= MAX_BYTES)) return original;
  if (width * height > MAX_DECODED_PIXELS) {
    throw new DiagramsError("TOO_LARGE", `The picture has ${width} by ${height} pixels, which is too many to scale.`, {
      nextStep: "Ask for svg, or split the diagram.",
    });
  }
  const image = `<image width="${width}" height="${height}" href="data:image/png;base64,${Buffer.from(original.bytes).toString("base64")}"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${image}</svg>`;
  do {
    side = side > MAX_SIDE ? MAX_SIDE : Math.floor(side * 0.9 * Math.sqrt(MAX_BYTES / picture.bytes.length));
    const { bytes, warnings } = await fromSvg(host, svg, { format: "png", maxSide: side, signal });
    picture = { ...original, bytes, warnings: [...original.warnings, ...warnings] };
  } while (picture.bytes.length > MAX_BYTES);
  return picture;
}
