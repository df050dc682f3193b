// npm run demo: finds the drift in a copy of examples/shop, repairs it, and checks again.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { copyShop } from "./copy-shop.js";

const bin = fileURLToPath(new URL("../dist/main.cjs", import.meta.url));
const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "shop-"));

async function show(args, expected) {
  console.log(`\n$ diagrams ${args.join(" ")}\n`);
  const { exitCode } = await execa(process.execPath, [bin, ...args], { cwd, stdio: "inherit", reject: false });
  if (exitCode !== expected) throw new Error(`It should have exited with ${expected}, not ${exitCode}.`);
}

try {
  await copyShop(cwd);
  await show(["check"], 1);
  await show(["check", "--fix"], 0);
  await show(["render", "diagrams/architecture.mmd", "--format", "text"], 0);
} finally {
  fs.rmSync(cwd, { recursive: true, force: true });
}
