import { createHash, timingSafeEqual } from "node:crypto";
import { jwtVerify } from "jose";
import type { Caller, Role, Settings } from "../../core/index.js";
import { remoteKeys } from "./keys.js";
import { type HttpOptions, SCOPE } from "./options.js";

const CLOCK_SLACK_S = 5;

type Verdict = { caller: Caller } | { status: 401 | 403; error?: "invalid_token" | "insufficient_scope" };

const INVALID: Verdict = { status: 401, error: "invalid_token" };

/** Makes the function that tells who sent a request. Only the Authorization header is read. */
export function authenticator(
  options: HttpOptions,
  { http: { members = [] } }: Settings,
): (request: Request) => Promise<Verdict> {
  const roles = new Map<string, Role>(
    Array.isArray(members) ? members.map(({ userId, role }) => [userId, role]) : Object.entries(members),
  );
  const judge = options.mode === "oauth" ? byIssuer(options, roles) : byToken(options, roles);
  return async ({ headers }) => {
    const token = /^Bearer +(\S.*)$/i.exec(headers.get("authorization") ?? "")?.[1];
    return token ? judge(token) : { status: 401 };
  };
}

function byToken(
  options: Extract<HttpOptions, { token: string }>,
  roles: ReadonlyMap<string, Role>,
): (token: string) => Verdict {
  // Digests have one length, so the comparison takes the same time whatever was sent.
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  const caller: Caller =
    options.mode === "dev"
      ? { id: options.userId, role: roles.get(options.userId) ?? "OWNER", signIn: "dev" }
      : { id: "local", role: "OWNER" };
  return (token) => (timingSafeEqual(digest(token), digest(options.token)) ? { caller } : INVALID);
}

function byIssuer(
  { issuer, resource, keysUrl }: Extract<HttpOptions, { mode: "oauth" }>,
  roles: ReadonlyMap<string, Role>,
): (token: string) => Promise<Verdict> {
  const keys = remoteKeys(keysUrl);
  const checks = {
    algorithms: ["RS256"],
    issuer,
    audience: resource,
    requiredClaims: ["exp"],
    clockTolerance: CLOCK_SLACK_S,
  };
  return async (token) => {
    const { sub, scope } = (await jwtVerify(token, keys, checks).catch(() => undefined))?.payload ?? {};
    if (typeof sub !== "string" || sub === "") return INVALID;
    if (typeof scope !== "string" || !scope.split(" ").includes(SCOPE))
      return { status: 403, error: "insufficient_scope" };
    return { caller: { id: sub, role: roles.get(sub), signIn: "oauth" } };
  };
}
