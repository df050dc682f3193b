import type { Caller } from "./tool.js";

/** An HTTP endpoint of `diagrams serve`. The server has checked Host, Origin, the body's size and the token. */
export type Route = {
  name: string;
  method: "GET" | "POST";
  /** The whole path, from the leading slash. */
  path: string;
} & (
  | { isPublic?: false; handle(request: Request, visit: Visit): Response | Promise<Response> }
  /** It needs no token, so it must give nothing of the project. */
  | { isPublic: true; handle(request: Request, signIn: SignIn): Response | Promise<Response> }
);

export interface Visit {
  /** The route checks their role itself, or goes through `host.callTool`. */
  caller: Caller;
  /** For a response that stays open: whether the request's token is good still. */
  isStillValid(): Promise<boolean>;
}

/** How a browser gets a token. */
export type SignIn =
  { mode: "local" | "dev" } | { mode: "oauth"; issuer: string; resource: string; scope: string; clientId?: string };
