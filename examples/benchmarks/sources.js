// Real code to measure on, from Debian's openjdk-17-source, golang-1.19-src and python3.
import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { scratch } from "./measure.js";

const JDK_ARCHIVE = "/usr/lib/jvm/openjdk-17/lib/src.zip";
let jdk;

/** A copy of the JDK's sources, which may be edited. Nothing if they are not installed. */
export async function jdkSources() {
  if (!fs.existsSync(JDK_ARCHIVE)) return undefined;
  if (!jdk) await execa("unzip", ["-q", JDK_ARCHIVE, "-d", (jdk = scratch())]);
  return jdk;
}

export async function libraries() {
  const python = fs.readdirSync("/usr/lib").find((name) => /^python3\.\d+$/.test(name));
  const all = {
    Java: path.join((await jdkSources()) ?? JDK_ARCHIVE, "java.base"),
    Go: "/usr/share/go-1.19/src",
    Python: `/usr/lib/${python}`,
  };
  return Object.entries(all).map(([language, root]) => ({ language, root: fs.existsSync(root) ? root : undefined }));
}
