import path from "node:path";
import type { Finding, Host } from "../../core/index.js";
import { isInside, realRoot, relativeTo } from "../../core/unstable.js";

/** GitHub wants paths from the checkout, of which the project may be only a folder. */
export function checkoutPath({ settings: { env, projectRoot } }: Host, file: string): string {
  const checkout = env.GITHUB_WORKSPACE && realRoot(env.GITHUB_WORKSPACE);
  return checkout && isInside(checkout, projectRoot) ? relativeTo(checkout, path.resolve(projectRoot, file)) : file;
}

/** All that a finding says, for a place that shows only text. */
export function sentenceOf({ message, suggestion, code }: Finding): string {
  return [message, suggestion && `Did you mean ${suggestion}?`, code && `See ${code.path}:${code.line}.`]
    .filter(Boolean)
    .join(" ");
}
