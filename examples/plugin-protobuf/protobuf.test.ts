import fs from "node:fs";
import { verifyLanguage, withProject } from "diagrams-keeper/testing";
import protobuf from "./index.js";

const sample = (path) => fs.readFileSync(new URL(`./sample/${path}`, import.meta.url), "utf8");
const files = Object.fromEntries(["proto/orders.proto", "proto/money.proto"].map((path) => [path, sample(path)]));

test("keeps the language contract", async () => {
  await expect(
    verifyLanguage(protobuf, { files, decoys: ["Voucher", "coupon", "unitPrice"] }),
  ).resolves.toBeUndefined();
});

test("reads messages, enums and services", async () => {
  const { types } = await withProject({ plugins: [protobuf], files }, ({ factsOf }) => factsOf("proto/orders.proto"));
  const outline = types.map(({ kind, outer, name, members }) => [
    `${kind} ${outer ? `${outer}.` : ""}${name}`,
    members.map((member) => [member.name, member.type].join(" ").trim()),
  ]);
  expect(Object.fromEntries(outline)).toEqual({
    "class Order": [
      "lines Line[]",
      "labels map<string, string>",
      "status Status",
      "placed_at google.protobuf.Timestamp",
      "address string",
      "locker string",
    ],
    "class Order.Line": ["sku string", "price Money"],
    "enum Status": ["OPEN", "PAID", "SETTLED"],
    "interface Checkout": ["Total Money", "Watch Order"],
  });
});

test("follows imports", async () => {
  expect(await withProject({ plugins: [protobuf], files }, ({ importsOf }) => importsOf("proto/orders.proto"))).toEqual(
    {
      "google/protobuf/timestamp.proto": { kind: "external" },
      "money.proto": { kind: "files", paths: ["proto/money.proto"] },
    },
  );
});
