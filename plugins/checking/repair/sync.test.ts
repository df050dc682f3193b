import { diffArrays } from "diff";
import fc from "fast-check";
import { brief, commit, connect, kernelIn, lines, project, puml, read, write } from "../../../cli/e2e/harness.js";

async function synced(code, name, text, input = {}) {
  const { call } = await kernelIn(project({ "a.ts": code, [`diagrams/${name}`]: text }));
  return call("diagrams_sync", { relative_path: name, ...input });
}

test("a rename reaches notes, arrows and member types, and every other byte stays", async () => {
  const drawing = (name) =>
    `\uFEFF${puml("' CartItem, once", `class ${name} #pink {`, "\t+sku", "\t+count", "}", "class Cart {", `  lines : List<${name}>`, "}", `Cart *-down- ${name} : has`, `note right of ${name} : small`).replaceAll("\n", "\r\n")}`;
  const code = "export class CartLine { sku = ''; count = 0 }\nexport class Cart { lines: CartLine[] = [] }";
  expect(await synced(code, "a.puml", drawing("CartItem"))).toMatchObject({
    source: drawing("CartLine"),
    remaining: [],
    written: false,
  });
});

test("types are corrected in the dialect's own spelling, and inheritance is turned", async () => {
  const code = "export class A { tags: Set<string> = new Set() }\nexport class B extends A {}";
  const { source } = await synced(code, "a.mmd", lines("classDiagram", "A : +number tags", "B <|-- A"));
  expect(source).toBe(lines("classDiagram", "A : +Set~string~ tags", "A <|-- B"));
});

test.each([false, true])("git shows what a member or a column is called now (committed: %s)", async (isCommitted) => {
  const files = (method, column) => ({
    "a.ts": lines("export class Owner {", `  ${method}(): string[] { return []; }`, "  other() {}", "  more() {}", "}"),
    "schema.sql": lines("CREATE TABLE owners (", "  id int,", `  ${column} text`, ");"),
  });
  const drawings = (method, column) => ({
    "diagrams/a.puml": puml("class Owner {", `${method}()`, "}"),
    "diagrams/b.mmd": lines("erDiagram", "owners {", `text ${column}`, "}"),
  });
  const dir = project({ ...files("pets", "telephone"), ...drawings("pets", "telephone") });
  await commit(dir);
  write(dir, files("animals", "mobile"));
  if (isCommitted) await commit(dir);
  const { call } = await kernelIn(dir);
  for (const [name, text] of Object.entries(drawings("animals", "mobile")))
    expect((await call("diagrams_sync", { relative_path: `project:${name}` })).source).toBe(text);
});

test.each([
  ["commonplace members", "class Product { id; createdAt; updatedAt; sku; price }", "Coupon", "id createdAt updatedAt"],
  ["some of another's members", "class Supplier { name; email; phone; rating; vat }", "Employee", "name email phone"],
  ["an opposite name", "class DeleteUserHandler { handle() {} }", "UpdateUserHandler", "handle()"],
])("a type with %s is not taken for the new name", async (_, code, name, members) => {
  const text = puml("' diagrams: scope a.ts", `class ${name} {`, ...members.split(" "), "}");
  expect(await synced(`export ${code}`, "a.puml", text)).toMatchObject({
    changed: false,
    remaining: [{ subject: name }],
  });
});

test("nor is one that git shows was there when the type was deleted", async () => {
  const [kept, text] = [
    "export class Wasp { sting; wings; legs }\n",
    puml("class Bee {", "sting", "wings", "legs", "}"),
  ];
  const dir = project({ "a.ts": `${kept}export class Bee { sting; wings; legs }\n`, "diagrams/a.puml": text });
  await commit(dir);
  write(dir, { "a.ts": kept });
  expect((await (await kernelIn(dir)).call("diagrams_sync", { relative_path: "a.puml" })).source).toBe(text);
});

test("a member is not renamed to its opposite", async () => {
  const text = puml("class A {", "activate()", "maxPrice", "}");
  const { source } = await synced("export class A { deactivate() {} minPrice = 1 }", "a.puml", text);
  expect(source).toBe(puml("class A {", "}"));
});

test("what a note points at is renamed with the note, and never dropped from under it", async () => {
  const drawing = (name) =>
    puml(
      "class A {",
      `${name}()`,
      "purge()",
      "}",
      `note left of A::${name} : x`,
      "note right of A::purge : y",
      "A <|-- B",
      "note on link : z",
    );
  const { source, remaining } = await synced(
    "export class A { grandTotal() {} }\nexport class B {}",
    "a.puml",
    drawing("total"),
  );
  expect([source, brief(remaining)]).toEqual([
    drawing("grandTotal"),
    ["missing-member A.purge", "wrong-inheritance B -> A"],
  ]);
});

test("members are added, and types dropped, only on request", async () => {
  const [code, text] = [
    "export class A { x = 1; y(): void {} }",
    puml("class A {", "  +x", "}", "class Gone", "A --> Gone"),
  ];
  const plain = await synced(code, "a.puml", text);
  expect([plain.changed, brief(plain.remaining)]).toEqual([false, ["missing-entity Gone"]]);
  const { source } = await synced(code, "a.puml", text, { add_members: true, remove_entities: true });
  expect(source).toBe(puml("class A {", "  +x", "  +y(): void", "}"));
});

const NAMES = ["Harbour", "Ferry", "Ticket"];
const FIELDS = ["berthCount", "windSpeed", "ownerName", "lastTrip"];
const FATES = ["stays", "stays", "renamed", "removed", "retyped"];
const anyType = fc.record({
  isRenamed: fc.boolean(),
  base: fc.constantFrom("stays", "removed"),
  fates: fc.array(fc.constantFrom(...FATES), { minLength: 4, maxLength: 4 }),
});

function codeOf(types) {
  const nameAt = (index) => NAMES[index] + (types[index].isRenamed ? "Record" : "");
  return lines(
    "export class Anchor {}",
    ...types.map(({ base, fates }, index) => {
      const fields = fates.map((fate, at) => {
        const name = FIELDS[at] + index + (fate === "renamed" ? "Now" : "");
        return fate === "removed" ? "" : `${name}!: ${fate === "retyped" ? "Array<string>" : "number"};`;
      });
      return `export class ${nameAt(index)} ${base === "stays" ? "extends Anchor" : ""} { ${fields.join(" ")} }`;
    }),
  );
}

const body = NAMES.flatMap((name, index) => [
  `class ${name} {`,
  ...FIELDS.map((field) => `  +${field}${index}: int`),
  "}",
  `Anchor <|-- ${name}`,
]);
const FILES = {
  "a.puml": puml("' diagrams: scope a.ts", "class Anchor", ...body, "note left of Ferry : slow"),
  "a.mmd": lines(
    "classDiagram",
    "%% diagrams: scope a.ts",
    "class Anchor",
    ...body,
    "style Ferry fill:#fee",
  ).replaceAll("\n", "\r\n"),
  "a.md": lines(
    "# Port",
    "> ```mermaid",
    ...["classDiagram", "%% diagrams: scope a.ts", "class Anchor", ...body].map((line) => `> ${line}`),
    "> ```",
    "Ferry",
  ),
};

test("whatever the edit, sync gives valid text with no new finding, changes only its lines, and is done in one go", async () => {
  const dir = project();
  const server = await connect(dir);
  const property = fc.asyncProperty(
    fc.constantFrom(...Object.keys(FILES)),
    fc.array(anyType, { minLength: 3, maxLength: 3 }),
    fc.boolean(),
    async (name, types, isBold) => {
      const file = `diagrams/${name}`;
      write(dir, { "a.ts": codeOf(types), [file]: FILES[name] });
      const sync = () =>
        server.call("diagrams_sync", { relative_path: name, add_members: isBold, remove_entities: isBold });
      const { findings } = await server.call("diagrams_check_consistency", { relative_path: name });
      const { source, edits, relative_path, revision, remaining } = await sync();
      await server.call("diagrams_update", { relative_path, content: source, expected_revision: revision });
      expect(await server.call("diagrams_inspect", { relative_path })).toMatchObject({ valid: true, unread_lines: [] });
      expect((await sync()).changed).toBe(false);
      // Following a rename uncovers that type's members, which were not checked before.
      const known = (finding) => brief(findings).includes(finding) || /Record\./.test(finding);
      expect(brief(remaining).filter((finding) => !known(finding))).toEqual([]);
      const touched = new Set(edits.map(({ line }) => line));
      const untouched = FILES[name].split("\n").filter((_, index) => !touched.has(index + 1));
      const lost = diffArrays(untouched, read(dir, file).split("\n")).flatMap(({ removed, value }) =>
        removed ? value : [],
      );
      expect(lost).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 11, numRuns: 60 });
});
