import { findingsOf, kernelIn, lines, project, puml } from "../../../cli/e2e/harness.js";

const SHOP = {
  "src/cart/cart.ts": lines(
    'import { EventEmitter } from "node:events";',
    'import type { Gateway } from "../pay/gateway";',
    "export class Item { price = 0; }",
    "export class Cart {",
    "  items: Item[] = [];",
    "  count?: number;",
    "  add(name: string, times = 1): void {}",
    "  pay(gateway: Gateway): boolean { return gateway.charge(); }",
    "  clear() {}",
    "}",
    "export class Feed extends EventEmitter {}",
    'export type Size = "s" | "m";',
  ),
  "src/pay/gateway.ts": lines(
    "export interface Gateway { charge(): boolean }",
    "export class Card { charge() { return true; } refund() {} }",
  ),
  "src/web/app.ts": 'import "../cart/cart";',
  "db/schema.sql":
    "CREATE TABLE hives (id int, label text); CREATE TABLE bees (id int, home int REFERENCES hives); CREATE TABLE people (id int);",
};
const cart = (...members) => ["class Cart {", ...members, "}"];
const bind = ["' diagrams: bind web src/web", "' diagrams: bind cart src/cart", "' diagrams: bind pay src/pay/**"];

test.each([
  [
    "a missing type is one finding, whatever hangs on it",
    ["class Cart", "class Coupon {", "code", "}", "Cart --> Coupon"],
    ["missing-entity Coupon"],
  ],
  ["names compare folded", ['class "cart" as C {', "_Items", "}"], []],
  [
    "an illustration is one warning",
    ["class Dog", "class Cat", "class Cow", "class Cart"],
    ["unrelated-diagram project:d.puml"],
  ],
  [
    "a scope turns that off",
    ["' diagrams: scope src/cart", "class Dog", "class Card"],
    ["missing-entity Dog", "missing-entity Card"],
  ],
  [
    "a library's and a built-in type are matched, and hide members",
    ["class Feed {", "anything()", "}", "EventEmitter <|-- Feed", "class Map"],
    [],
  ],
  ["kinds must fit", ["interface Cart", "enum Size", "class Gateway"], ["kind-mismatch Cart"]],
  ["decoration is no member", cart("...", "<u>Notes:</u>", "Holds what is bought", "type Line<T>", "add(...)"), []],
  ["types may be spelt in another language's way", cart("List<Item> items", "int : count", "add(name String)"), []],
  [
    "types and parameters that clearly differ",
    cart("count : string", "add(a, b, c)", "pay() : Card"),
    ["member-mismatch Cart.count", "member-mismatch Cart.add", "member-mismatch Cart.pay"],
  ],
  [
    "having the members implements a TypeScript interface",
    ["Gateway <|.. Card", "Gateway <|.. Item"],
    ["wrong-inheritance Item -> Gateway"],
  ],
  [
    "a line needs a mention either way, an arrow from its source",
    ["Item -- Cart", "Item --> Cart", "Item -- Card"],
    ["missing-relation Item -> Cart", "missing-relation Item -> Card"],
  ],
  [
    "complete asks for all that is public",
    ["' diagrams: complete", "class Card {", "charge()", "}"],
    ["undrawn Card.refund"],
  ],
  [
    "ignore, and bind to a type",
    [
      "' diagrams: ignore Coupon, Basket.old",
      "' diagrams: bind Basket Cart",
      "class Coupon",
      "class Basket {",
      "old",
      "older",
      "}",
    ],
    ["missing-member Basket.older"],
  ],
  ["off checks only syntax", ["' diagrams: off", ...cart("gone")], []],
  ["a misspelt directive is reported", ["' diagrams: ignor X", "class Cart"], ["syntax project:d.puml"]],
  ["a binding must lead somewhere", ["' diagrams: bind web src/ui", "[web]"], ["stale-binding src/ui"]],
  [
    "imports need arrows, and arrows imports",
    [...bind, "[web] --> [cart]", "[web] --> [pay]"],
    ["undrawn-dependency cart -> pay", "missing-dependency web -> pay"],
  ],
  [
    "an arrow that names a technology needs no import",
    [...bind, "[web] --> [cart]", "[cart] --> [pay]", "[pay] --> [web] : HTTPS"],
    [],
  ],
  [
    "calls need methods and call sites",
    [
      "actor U",
      "U -> Cart : pay()",
      "Cart -> Gateway : 2. charge(x)",
      "Cart -> Gateway : void()",
      "Cart -> Card : refund()",
    ],
    ["missing-operation Gateway.void", "missing-call Cart -> Card.refund"],
  ],
  [
    "replies, prose, constructions and strangers raise nothing",
    ["Card --> Cart : done()", "Cart -> Card : try again (twice)", "Cart -> Item : Item()", "Cart -> Bank : wire()"],
    [],
  ],
  [
    "tables compare singular or plural",
    ["entity HIVE {", "label : varchar", "}", "entity Person", "HIVE ||--o{ bee"],
    [],
  ],
  [
    "false tables, columns and keys",
    ["entity hives {", "label : int", "size", "}", "entity wasps", "hives ||--o{ people"],
    [
      "member-mismatch hives.label",
      "missing-member hives.size",
      "missing-entity wasps",
      "missing-relation hives -> people",
    ],
  ],
])("%s", async (_name, body, expected) => {
  expect(await findingsOf({ ...SHOP, "d.puml": puml(...body) })).toEqual(expected);
});

test("a deleted type does not resolve to a stranger in another module", async () => {
  const files = {
    "a/pom.xml": "",
    "a/src/Door.java": "package a; class Door {} class Wall {}",
    "a/d.puml": puml("class Door", "class Wall", "class Key", "Door --> Key"),
    "b/pom.xml": "",
    "b/src/Key.java": "package b; class Key {}",
  };
  expect(await findingsOf(files)).toEqual(["missing-entity Key"]);
});

test("severities follow the config, and history folders start as off", async () => {
  const stale = puml(...cart("gone"));
  const config = {
    rules: { "missing-member": "warning" },
    overrides: [{ files: "old/**", directives: ["ignore Cart.gone"] }],
  };
  const { call } = await kernelIn(
    project({
      ...SHOP,
      "a.puml": stale,
      "old/a.puml": stale,
      "docs/adr/a.puml": stale,
      ".diagramsrc.json": JSON.stringify(config),
    }),
  );
  const { findings, diagrams } = await call("diagrams_check_project");
  expect(findings).toMatchObject([{ severity: "warning", address: "project:a.puml" }]);
  expect(diagrams.find(({ path }) => path.includes("adr")).idle.reason).toBe("history");
});

test("a nearly whole class gets a note for what it leaves out", async () => {
  const files = { ...SHOP, "d.puml": puml(...cart("items", "count", "add()", "pay()")) };
  expect([await findingsOf(files), await findingsOf(files, { min_severity: "info" })]).toEqual([
    [],
    ["undrawn Cart.clear"],
  ]);
});
