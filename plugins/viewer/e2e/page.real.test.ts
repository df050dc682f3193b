import fs from "node:fs";
import path from "node:path";
import { visit } from "../../../cli/e2e/browser.js";
import { project, puml, read, repository, write } from "../../../cli/e2e/harness.js";
import { serve } from "../../../cli/e2e/serving.js";

const viewportOf = (page) => page.locator(".react-flow__viewport").getAttribute("style");

test("a diagram shows its drift, follows edits to code and source, and keeps its place and its last good picture", async () => {
  const dir = project();
  fs.cpSync(path.join(repository, "examples/shop"), dir, { recursive: true });
  const page = await visit((await serve(dir)).page);
  await page.getByRole("navigation").getByRole("img", { name: "3 errors" }).waitFor();
  expect(page.url()).not.toContain("token");
  for (const key of ["/", "c", "a", "r", "t", "Enter"]) await page.keyboard.press(key);
  await page.getByText("grandTotal(): Money {").waitFor();
  await page.getByRole("img", { name: "The cart" }).waitFor();
  const fitted = await viewportOf(page);
  for (const key of ["+", "ArrowLeft"]) await page.locator(".stage").press(key);
  const [place, picture] = [await viewportOf(page), await page.locator(".sheet").getAttribute("src")];
  expect(place).not.toBe(fitted);

  write(dir, { "src/checkout/cart.ts": read(dir, "src/checkout/cart.ts").replace("grandTotal", "total") });
  await page.getByRole("img", { name: "2 errors" }).waitFor();
  write(dir, { "diagrams/cart.puml": puml("title The cart", "class A", "A ~~?> !") });
  await page
    .getByRole("alert")
    .getByText(/line 4.*last good picture/)
    .waitFor();
  expect(await page.locator(".sheet").getAttribute("src")).toBe(picture);
  write(dir, {
    "diagrams/cart.puml": puml(
      "title The cart <script>alert(1)</script>",
      'class "<img src=x onerror=alert(2)>" as A [[javascript:alert(3)]]',
    ),
  });
  await page.getByRole("heading", { name: "<script>" }).waitFor();
  await page.getByRole("alert").waitFor({ state: "detached" });
  write(dir, { "diagrams/cart.puml": puml("title The cart", "class Cart") });
  await page.getByText("1 verified").waitFor();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download PNG" }).click(),
  ]);
  expect([download.suggestedFilename(), fs.readFileSync(await download.path(), "latin1").slice(1, 4)]).toEqual([
    "cart.png",
    "PNG",
  ]);
  expect([await viewportOf(page), page.faults]).toEqual([place, []]);
});
