import { createLocalJWKSet, type JWK, type JWTVerifyGetKey } from "jose";
import { explain } from "../../core/index.js";

const FRESH_MS = 300_000;
const COOLDOWN_MS = 30_000;
const TIMEOUT_MS = 10_000;

/** The issuer's signing keys. Unlike jose's own remote set, it keeps those it has while the issuer is down. */
export function remoteKeys(url: string): JWTVerifyGetKey {
  let keys: JWK[] = [];
  let verifierOf = createLocalJWKSet({ keys });
  let [nextRefresh, nextSearch] = [0, 0];
  let fetching: Promise<void> | undefined;

  async function fetchKeys(): Promise<void> {
    nextRefresh = Math.max(nextRefresh, Date.now() + COOLDOWN_MS);
    try {
      const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
      if (!response.ok) throw new Error(`status ${response.status}`);
      const { keys: all } = (await response.json()) as { keys: JWK[] };
      keys = all.filter(
        (key) => key?.kty === "RSA" && (key.use ?? "sig") === "sig" && (key.alg ?? "RS256") === "RS256",
      );
      verifierOf = createLocalJWKSet({ keys });
      nextRefresh = Date.now() + FRESH_MS;
    } catch (error) {
      process.stderr.write(
        `The issuer's keys could not be fetched (${explain(error).slice(0, 80)}). Check OAUTH_JWKS_URL.\n`,
      );
    }
  }

  return async (header, token) => {
    if (typeof header.kid !== "string") throw new TypeError("The token names no key.");
    const isKnown = keys.some(({ kid }) => kid === header.kid);
    const isDue = Date.now() >= nextRefresh;
    if (!fetching && (isDue || (!isKnown && Date.now() >= nextSearch))) {
      if (!isDue) nextSearch = Date.now() + COOLDOWN_MS;
      fetching = fetchKeys().finally(() => (fetching = undefined));
    }
    if (isDue || !isKnown) await fetching;
    return verifierOf(header, token);
  };
}
