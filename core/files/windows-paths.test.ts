// The path rules under `path.win32`, on a disk where nothing exists.
import { win32 } from "node:path";
import { jest } from "@jest/globals";

jest.unstable_mockModule("node:path", () => ({ default: { ...win32, win32 } }));
const { confine, isInside, relativeTo } = await import("./paths.js");
const { normaliseScope } = await import("../workspace/scope.js");

const ROOTS = ["Q:\\my café", "Q:\\", "Q:\\Users\\RUNNER~1\\yard"];

describe.each(ROOTS)("under %s", (root) => {
  const absolute = win32.join(root, "docs", "a.puml");

  test.each(["docs/a.puml", "docs\\a.puml", ".\\docs\\x\\..\\a.puml", absolute, absolute.replace("Q:", "q:")])(
    "%s is one file",
    (given) => expect(confine(root, given, "root")).toEqual({ absolute, relative: "docs/a.puml" }),
  );

  test.each(["R:\\a.puml", "R:/a.puml", "\\\\.\\pipe\\a", "\\\\?\\R:\\a.puml"])("%s is outside", (given) =>
    expect(() => confine(root, given, "root")).toThrow(/outside the root/),
  );

  test.each(["a.puml:hidden.puml", "docs/NUL.puml", "com1/a.puml", "docs./a.puml", "a?.puml"])(
    "%s, which Windows would not store under that name, is refused",
    (given) => expect(() => confine(root, given, "root")).toThrow(/Windows/),
  );

  test("a scope has forward slashes", () => expect(normaliseScope(root, "src\\bees")).toBe("src/bees"));
});

test("a share is a root like any other, in any letter case", () => {
  const root = "\\\\nas\\team\\yard";
  expect(relativeTo(root, "\\\\NAS\\Team\\yard\\docs\\a.puml")).toBe("docs/a.puml");
  const outside = ["\\\\nas\\team\\yard2\\a", "\\\\nas\\other\\yard\\a", "Q:\\yard\\a"];
  expect(outside.filter((file) => isInside(root, file))).toEqual([]);
});

test.each(["..\\a.puml", "\\a.puml", "Q:\\my café 2\\a.puml"])("%s leaves a folder", (given) =>
  expect(() => confine(ROOTS[0], given, "root")).toThrow(/outside the root/),
);
