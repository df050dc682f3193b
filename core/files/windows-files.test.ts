// What Windows' file system does, injected into a real one.
import * as real from "node:fs";
import promises from "node:fs/promises";
import { jest } from "@jest/globals";

const renameSync = jest.fn();
const realpathSync = Object.assign((file) => real.realpathSync(file), { native: respelt });
const injected = { ...real, renameSync, realpathSync };
jest.unstable_mockModule("node:fs", () => ({ ...injected, default: injected }));
const { kernelIn, project, puml, read, write } = await import("../../cli/e2e/harness.js");

/** As the native form gives the share behind a mapped drive. */
function respelt(file) {
  return `/share${file}`;
}
const failing = (code) => () => {
  throw Object.assign(new Error(code), { code });
};
const UPDATE = { relative_path: "a.puml", content: puml("class B") };

async function start(flags) {
  const dir = project({ "diagrams/a.puml": puml("class A") });
  return { dir, call: (await kernelIn(dir, flags)).call, left: () => real.readdirSync(`${dir}/diagrams`) };
}
beforeEach(() => void renameSync.mockReset().mockImplementation(real.renameSync));
afterEach(() => void jest.restoreAllMocks());

test("a project on a mapped drive is read and written", async () => {
  jest.spyOn(promises, "realpath").mockImplementation(async (file) => respelt(file));
  const { call } = await start();
  await call("diagrams_update", UPDATE);
  expect((await call("diagrams_get", { relative_path: "a.puml" })).content).toBe(UPDATE.content);
});

test.each(["EPERM", "EACCES", "EBUSY"])("a write and a deletion outlast a scanner's %s", async (code) => {
  const { dir, call, left } = await start();
  renameSync.mockImplementationOnce(failing(code)).mockImplementationOnce(failing(code));
  await call("diagrams_update", UPDATE);
  expect(read(dir, "diagrams/a.puml")).toBe(UPDATE.content);
  jest.spyOn(promises, "unlink").mockImplementationOnce(failing(code));
  await call("diagrams_delete", { relative_path: "a.puml" });
  expect(left()).toEqual([]);
});

test.each([
  ["EBUSY", 10, /another program has it open/],
  ["ENOSPC", 1, /the disk is full/],
])("under a lasting %s it stops after %i tries, and nothing is lost or left", async (code, tries, message) => {
  const { dir, call, left } = await start();
  renameSync.mockImplementation(failing(code));
  await expect(call("diagrams_update", UPDATE)).rejects.toThrow(message);
  expect([renameSync.mock.calls.length, read(dir, "diagrams/a.puml"), left()]).toEqual([
    tries,
    puml("class A"),
    ["a.puml"],
  ]);
});

test("what an editor saves between two tries is kept", async () => {
  const { dir, call } = await start();
  renameSync.mockImplementationOnce(() => {
    write(dir, { "diagrams/a.puml": puml("class Theirs") });
    failing("EPERM")();
  });
  await expect(call("diagrams_update", UPDATE)).rejects.toThrow(/changed by someone else/);
  expect(read(dir, "diagrams/a.puml")).toBe(puml("class Theirs"));
});

test("a project's folder is renamed once an indexer lets go of it", async () => {
  const { dir, call } = await start({ tools: ["er"] });
  const { id } = await call("create_project", { name: "Yard" });
  renameSync.mockImplementationOnce(real.renameSync).mockImplementationOnce(failing("EPERM"));
  await call("update_project", { projectId: id, name: "Meadow" });
  expect(real.readdirSync(`${dir}/diagrams/boards`)).toEqual(["meadow"]);
});
