import { decode } from "../files/text.js";

/** Enough to tell text from other data. */
const SAMPLE_LENGTH = 1024;
/** Random bytes have one control character in ten, and source has a stray one at most. */
const MAX_CONTROL_SHARE = 1 / 32;
/** Those that are no white space. */
const CONTROL = /[^\t-\r -\uffff]/g;
/** A banner in colour is full of these. */
const ESCAPE = "\x1b";

/** What macOS leaves as `._Order.java` beside a file. */
const APPLE_DOUBLE_MAGIC = "00051607";
/** A video that is named `.ts` is made of packets that each start with this byte. */
const VIDEO_PACKET = { bytes: 188, start: 0x47 };

/**
 * The text of a file that is named like code. It is empty for a format that is known to hold none, and absent where
 * code may be hidden: by encryption, by damage, or in an encoding that nothing announces.
 */
export function codeIn(bytes: Buffer): string | undefined {
  const text = decode(bytes);
  const sample = text.slice(0, SAMPLE_LENGTH);
  const controls = sample.match(CONTROL)?.filter((each) => each !== ESCAPE).length ?? 0;
  if (controls <= Math.max(1, sample.length * MAX_CONTROL_SHARE)) return text;
  const isVideo = [0, 1, 2].every((packet) => bytes[packet * VIDEO_PACKET.bytes] === VIDEO_PACKET.start);
  return isVideo || bytes.toString("hex", 0, 4) === APPLE_DOUBLE_MAGIC ? "" : undefined;
}
