import fs from "node:fs";
import { verifyLanguage, withProject } from "../testing.js";

const toy = (fault = "none", extensions = [".toy"]) => ({
  name: "toy",
  apply({ hooks }) {
    const module = new URL("./fixtures/toy-language.js", import.meta.url);
    hooks.languages.tap("toy", (all) => all.add({ name: "toy", extensions, version: 1, module, options: { fault } }));
  },
});
const files = {
  "cart.toy": "use item\n# type Ghost { gone }\ntype Cart { items }\n",
  "item.toy": "type Item { sku }\n",
};
const samples = { files, decoys: ["Ghost"] };

describe("verifyLanguage", () => {
  test("passes a sound language", async () => {
    await expect(verifyLanguage(toy(), samples)).resolves.toBeUndefined();
  });

  test.each([
    ["throws", "cart.toy: no parser"],
    ["set", "facts/mentions does not survive JSON"],
    ["typo", "facts/mention: Unexpected property"],
    ["kind", "facts/types/0/kind"],
    ["lines", 'the type "Cart" is not on line 4'],
    ["comments", 'the type "Ghost" was taken from a comment or a string'],
    ["impure", "other facts the second time"],
    ["offsets", "cart.toy: its facts change with CRLF and a BOM"],
    ["lies", 'Cart {": hasErrors is not set'],
    ["blind", "it found nothing in any sample"],
  ])("names the fault %s", async (fault, message) => {
    await expect(verifyLanguage(toy(fault), samples)).rejects.toThrow(message);
  });

  test.each(["loops", "stalls"])("gives up on a language that %s on cut input", async (fault) => {
    await expect(verifyLanguage(toy(fault), { ...samples, timeoutMs: 200 })).rejects.toThrow("no answer in 200 ms");
  });

  test.each([
    [{ files: { ...files, "wide.toy": "type  Wide { a }" } }, 'wide.toy: mayDeclare() misses "Wide"'],
    [{ files: { ...files, "lost.toy": "use nowhere" } }, 'the import "nowhere" leads to no file'],
    [{ files: { ...files, "open.toy": "type Open {" } }, "open.toy: hasErrors is set"],
    [{ files: { "cart.txt": "" } }, "no sample has an extension"],
    [{ decoys: [] }, "at least one decoy"],
    [{ decoys: ["Absent"] }, 'the decoy "Absent" is in no sample'],
  ])("refuses %j", async (change, message) => {
    await expect(verifyLanguage(toy(), { ...samples, ...change })).rejects.toThrow(message);
  });

  test("refuses an extension that no file can match", async () => {
    await expect(verifyLanguage(toy("none", [".toy", "TOY"]), samples)).rejects.toThrow('the extension "TOY"');
  });
});

describe("withProject", () => {
  test("answers for the code, and then deletes it", async () => {
    const root = await withProject({ plugins: [toy()], files }, async ({ host, code, factsOf, importsOf }) => {
      expect((await factsOf("item.toy")).types).toMatchObject([{ name: "Item" }]);
      expect(await importsOf("cart.toy")).toEqual({ item: { kind: "files", paths: ["item.toy"] } });
      expect(await code.typesNamed("cart")).toMatchObject([{ location: { path: "cart.toy", line: 3 } }]);
      return host.settings.projectRoot;
    });
    expect(fs.existsSync(root)).toBe(false);
  });

  test.each([
    [toy(), "other.toy", 'No language reads "other.toy"'],
    [toy("throws"), "cart.toy", "no parser"],
  ])("says why a file has no facts (%#)", async (plugin, path, message) => {
    await expect(withProject({ plugins: [plugin], files }, ({ factsOf }) => factsOf(path))).rejects.toThrow(message);
  });

  test("writes nothing outside the project", async () => {
    await expect(withProject({ plugins: [], files: { "../out.toy": "" } }, () => 0)).rejects.toThrow("leaves");
  });
});
