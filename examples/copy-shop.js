import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";

/** The files in which `placeOrder` was once `submitOrder`, as diagrams/checkout.mmd still has it. */
const RENAMED_IN = ["src/checkout/checkout.ts", "src/web/routes.ts", "diagrams/place-order.puml"];

/** Copies the shop into a folder, with a git history. A folder inside this repository cannot have one of its own. */
export async function copyShop(cwd) {
  const copy = () => fs.cpSync(fileURLToPath(new URL("shop", import.meta.url)), cwd, { recursive: true });
  const git = (...args) => execa("git", ["-c", "user.name=Shop", "-c", "user.email=shop@localhost", ...args], { cwd });
  async function commit(message) {
    await git("add", "--all");
    await git("commit", "--no-gpg-sign", "--message", message);
  }

  copy();
  for (const file of RENAMED_IN.map((name) => path.join(cwd, name)))
    fs.writeFileSync(file, fs.readFileSync(file, "utf8").replaceAll("placeOrder", "submitOrder"));
  await git("init");
  await commit("Open the shop");
  copy();
  await commit("Rename submitOrder to placeOrder");
}
