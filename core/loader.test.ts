import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { execa } from "execa";
import { project, repository } from "../cli/e2e/harness.js";

/** A copy of the build that has never run. */
function installed() {
  const dir = project({ "package.json": '{ "type": "module" }' });
  const filter = (file) => !/^(?:compiled|types|grammars|fonts)$/.test(path.basename(file));
  fs.cpSync(path.join(repository, "dist"), path.join(dir, "dist"), { recursive: true, filter });
  fs.symlinkSync(path.join(repository, "node_modules"), path.join(dir, "node_modules"), "junction");
  const compiled = path.join(dir, "dist/compiled");
  return {
    compiled,
    main: path.join(dir, "dist/main.cjs"),
    help: async (entry = "main.cjs") =>
      (await execa(process.execPath, [path.join(dir, "dist", entry), "--help"])).stdout,
    caches: () =>
      fs
        .readdirSync(compiled, { recursive: true })
        .filter((file) => file.endsWith(".bin"))
        .map((file) => path.join(compiled, file)),
  };
}

test("compiled code is saved once, and again if it is damaged", async () => {
  const { help, caches } = installed();
  const first = await help();
  expect(first).toContain("Usage: diagrams");
  const times = () => caches().map((file) => fs.statSync(file).mtimeMs);
  const before = times();
  expect(before.length).toBeGreaterThan(0);
  expect(await help()).toBe(first);
  expect(times()).toEqual(before);

  // V8 checks only a cache's first bytes.
  const damaged = caches().map((file) => [file, fs.readFileSync(file).fill(7, 100)]);
  for (const [file, bytes] of damaged) fs.writeFileSync(file, bytes);
  expect(await help()).toBe(first);
  expect(damaged.filter(([file, bytes]) => fs.readFileSync(file).equals(bytes))).toEqual([]);
});

test("a long parse changes V8's flags, and what was loaded on either side of that is saved once", async () => {
  const { main, caches } = installed();
  const classes = Array.from({ length: 2000 }, (_, n) => `class Part${n} { size = ${n}; }`);
  const files = { "src/parts.ts": classes.join("\n"), "a.puml": "@startuml\nclass Part1\n@enduml" };
  const check = () => execa(process.execPath, [main, "check"], { cwd: project(files) });
  const times = () => caches().map((file) => fs.statSync(file).mtimeMs);
  expect(await check()).toMatchObject({ stdout: expect.stringContaining("1 claim verified"), stderr: "" });
  const names = caches().map((file) => path.basename(file).split(/[-.]/)[0]);
  expect(names).toEqual(expect.arrayContaining(["start", "typescript"]));
  const before = times();
  await check();
  expect(times()).toEqual(before);
});

test("a server saves its start-up while it still runs", async () => {
  const { main, compiled, caches } = installed();
  const server = execa(process.execPath, [main], { cwd: project(), reject: false });
  const hasStart = () => fs.existsSync(compiled) && caches().some((file) => path.basename(file).startsWith("start-"));
  while (!hasStart() && server.exitCode === null) await setTimeout(100);
  expect(server.exitCode).toBeNull();
  server.stdin.end();
  expect((await server).exitCode).toBe(0);
});

test("the entry that earlier releases wrote into clients' settings still runs", async () => {
  expect(await installed().help("main.js")).toContain("Usage: diagrams");
});

test("a package runs where nothing can be saved", async () => {
  const { help, compiled } = installed();
  fs.writeFileSync(compiled, "");
  expect(await help()).toContain("Usage: diagrams");
});
