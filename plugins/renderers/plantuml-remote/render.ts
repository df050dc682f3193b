import { deflateRawSync } from "node:zlib";
import { DiagramsError, type Drawing, explain, isDiagramsError, type RenderJob } from "../../../core/index.js";
import { within } from "../shared/deadline.js";
import { diagnosticAt, MAX_IMAGE_BYTES, syntaxError, tooLarge } from "../shared/limits.js";

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
const PLANTUML = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_0";
const WHO = "The PlantUML server";

export async function render(server: string, timeoutMs: number, job: RenderJob): Promise<Drawing> {
  const encoded = deflateRawSync(job.inlined.text)
    .toString("base64")
    .replace(/./g, (digit) => PLANTUML.charAt(BASE64.indexOf(digit)));
  const transfer = new AbortController();
  try {
    const url = `${server.replace(/\/+$/, "")}/${job.format}/${encoded}`;
    return {
      bytes: await within({ who: WHO, timeoutMs, signal: job.signal }, download(url, job, transfer.signal)),
      warnings: [],
    };
  } finally {
    transfer.abort();
  }
}

async function download(url: string, { inlined }: RenderJob, signal: AbortSignal): Promise<Uint8Array> {
  try {
    // A redirect would send the source to a host that nobody opted in to.
    const { ok, status, headers, body } = await fetch(url, { signal, redirect: "manual" });
    const [message, line] = [headers.get("x-plantuml-diagram-error"), headers.get("x-plantuml-diagram-error-line")];
    if (message && line) throw syntaxError(diagnosticAt(inlined, Number(line), `${message} (status ${status})`));
    if (!ok || !body) throw failed(`answered with status ${status}`);
    if (headers.get("content-type")?.startsWith("text/html")) throw failed("sent a web page, not a picture");
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of body) {
      size += chunk.length;
      if (size > MAX_IMAGE_BYTES) throw tooLarge();
      chunks.push(chunk);
    }
    if (size === 0) throw failed("sent nothing");
    return Buffer.concat(chunks);
  } catch (error) {
    if (isDiagramsError(error)) throw error;
    // The message of a bad URL would quote it, with the source and any password.
    const { cause } = Object(error);
    throw failed(`could not be reached, or broke off (${cause ? (cause.code ?? explain(cause)) : "invalid URL"})`);
  }
}

function failed(how: string): DiagramsError {
  return new DiagramsError("RENDER_FAILED", `${WHO} ${how}.`, {
    nextStep: "Check PLANTUML_SERVER_URL, or unset ALLOW_REMOTE_PLANTUML to use the embedded engine.",
  });
}
