import { token } from "./sign-in.js";

/** The server answered, and said no. Any other failure is the network's. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export async function request(
  name: string,
  query: Record<string, string> = {},
  init: RequestInit = {},
): Promise<Response> {
  const response = await fetch(`api/${name}?${new URLSearchParams(query).toString()}`, {
    ...init,
    headers: { authorization: `Bearer ${token() ?? ""}` },
  });
  if (response.ok) return response;
  // A proxy answers in its own way while the server is down.
  const { message } = (await response.json()) as { message: string };
  throw new Refusal(message, response.status);
}

export async function json<T>(name: string, query?: Record<string, string>): Promise<T> {
  return (await request(name, query)).json() as Promise<T>;
}

/** Calls a tool, as an agent would. Gives its text. */
export async function toolText(name: string, input: object): Promise<string> {
  const response = await request("tool", { name }, { method: "POST", body: JSON.stringify(input) });
  const {
    isError,
    content: [{ text }],
  } = (await response.json()) as { isError?: boolean; content: [{ text: string }] };
  if (!isError) return text;
  throw new Refusal(text.startsWith("{") ? (JSON.parse(text) as { message: string }).message : text, 422);
}

export async function tool<T = { id: string }>(name: string, input: object): Promise<T> {
  return JSON.parse(await toolText(name, input)) as T;
}

/** As a data URL, in which a picture can run no script, even if someone opens it by itself. */
export async function pictureUrl(address: string, format: "svg" | "png"): Promise<string> {
  const [blob, reader] = [await (await request("picture", { address, format })).blob(), new FileReader()];
  await new Promise((resolve) => {
    reader.onload = resolve;
    reader.readAsDataURL(blob);
  });
  return reader.result as string;
}
