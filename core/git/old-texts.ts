import { batched } from "../code-index/batched.js";
import { memo } from "../collections.js";
import { git, gitBytes } from "./git.js";
import { decode } from "../files/text.js";

interface Request {
  name: string;
  text?: string;
}

/** A file's text at a commit, from its path from `folder`. Nothing if it was not there. */
export async function textAt(folder: string, commit: string, file: string): Promise<string | undefined> {
  const request: Request = { name: `${commit}:./${file}` };
  await (/[\r\n]/.test(request.name) ? readAlone(folder, request) : readerIn(folder)([request]));
  return request.text;
}

/** Starting a process costs a large one far more than reading a file, so requests that arrive together share one. */
const readerIn = memo((folder: string) =>
  batched(async (requests: Request[]) => {
    const input = requests.map(({ name }) => `${name}\n`).join("");
    const output = await gitBytes(folder, ["cat-file", "--batch", "--buffer"], { input });
    if (output) return shareOut(output, requests);
    // Asked about a blob that a partial clone lacks, git gives up on all.
    for (const request of requests.length > 1 ? requests : []) await readAlone(folder, request);
  }),
);

async function readAlone(folder: string, request: Request): Promise<void> {
  request.text = await git(folder, ["cat-file", "blob", request.name]);
}

/** Each answer is `id type size` and that many bytes, or one line that says why not. */
function shareOut(output: Buffer, requests: readonly Request[]): void {
  let at = 0;
  for (const request of requests) {
    const start = output.indexOf("\n", at) + 1;
    const [, type, size] = /^[\da-f]+ (\w+) (\d+)\n$/.exec(output.toString("latin1", at, start)) ?? [];
    if (type === "blob") request.text = decode(output.subarray(start, start + Number(size)));
    at = size === undefined ? start : start + Number(size) + 1;
  }
}
