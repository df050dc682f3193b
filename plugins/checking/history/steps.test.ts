import { pathToFileURL } from "node:url";
import { change, check, evolved, git, idleCommits, told } from "../../../cli/e2e/checking.js";
import { commit, kernelIn, lines, project } from "../../../cli/e2e/harness.js";

const AUTHOR = ["-c", "user.name=test", "-c", "user.email=test@localhost"];
const mill = (name) => ({ "mill.py": lines(`def ${name}(sacks):`, "    flour = sacks * 0.8", "    return flour") });
const press = (name) => ({ "press.py": lines(`def ${name}(kilos):`, "    juice = kilos * 0.6", "    return juice") });
const fruit = (...values) => ({ "fruit.ts": `export enum Fruit { ${values.join(", ")} }\n` });
const drawn = (...values) => ({
  "fruit.mmd": lines("classDiagram", "class Fruit {", "<<enumeration>>", ...values, "}"),
});
const START = {
  ...mill("grind_dry_wheat"),
  ...press("crush_ripe_apples"),
  ...fruit("APPLE", "PEAR", "PLUM"),
  ...drawn("APPLE", "PEAR", "PLUM"),
  "flow.mmd": lines("flowchart LR", 'a["grind_dry_wheat()"] --> b["crush_ripe_apples()"]'),
};
const JUICE = "warning stale-reference crush_ripe_apples";
const FLOUR = "warning stale-reference grind_dry_wheat";

test("what is kept of history follows commits, amendments, branches and merges", async () => {
  const dir = await evolved(START, ...idleCommits(10));
  const first = await git(dir, "rev-parse", "HEAD");
  const committed = (files) => (change(dir, files), commit(dir));
  async function expectTold(expected) {
    const [kept, fresh] = [await check(dir), await check(dir, {}, { env: { DIAGRAMS_CACHE_DIR: project() } })];
    expect(kept).toEqual(fresh);
    expect(told(kept)).toEqual(expected);
  }

  await committed({ ...mill("grind_soft_rye"), ...fruit("APPLE", "PEAR", "PLUM", "QUINCE") });
  await expectTold([`${FLOUR} => grind_soft_rye`, "warning undrawn Fruit.QUINCE"]);

  await committed({ ...mill("grind_any_grain"), ...fruit("APPLE", "PEAR", "PLUM", "QUINCE", "FIG") });
  await committed(drawn("APPLE", "PEAR", "PLUM", "FIG"));
  await expectTold([`${FLOUR} => grind_any_grain`]);

  await git(dir, "reset", "--hard", "HEAD~1");
  change(dir, mill("grind_wet_oats"));
  await git(dir, ...AUTHOR, "commit", "-a", "--amend", "--no-edit");
  const newcomers = ["warning undrawn Fruit.QUINCE", "warning undrawn Fruit.FIG"];
  await expectTold([`${FLOUR} => grind_wet_oats`, ...newcomers]);

  const amended = await git(dir, "rev-parse", "HEAD");
  await git(dir, "checkout", "-b", "side", first);
  await committed(press("squeeze_soft_pears"));
  await expectTold([`${JUICE} => squeeze_soft_pears`]);

  await git(dir, ...AUTHOR, "merge", "--no-edit", amended);
  await expectTold([`${FLOUR} => grind_wet_oats`, `${JUICE} => squeeze_soft_pears`, ...newcomers]);

  await committed(press("squeeze_any_fruit"));
  await expectTold([`${FLOUR} => grind_wet_oats`, `${JUICE} => squeeze_any_fruit`, ...newcomers]);
});

test("a name that only an abandoned branch had was never the code's", async () => {
  const odd = (name) => ({ "#notes/a.py": lines(`${name} = 1`) });
  const dir = await evolved(
    { ...START, ...mill("run"), ...odd("first") },
    ...[mill("grind_dry_wheat"), mill("grind_soft_rye"), odd("second"), odd("third")],
  );
  expect(told(await check(dir))).toEqual([`${FLOUR} => grind_soft_rye`]);
  await git(dir, "reset", "--hard", "HEAD~4");
  expect(told(await check(dir))).toEqual([]);
});

test("a head that git has dropped is no obstacle", async () => {
  const dir = await evolved(START, mill("grind_soft_rye"));
  expect(told(await check(dir))).toEqual([`${FLOUR} => grind_soft_rye`]);
  change(dir, mill("grind_wet_oats"));
  await git(dir, ...AUTHOR, "commit", "-a", "--amend", "--no-edit");
  await git(dir, "reflog", "expire", "--expire=now", "--all");
  await git(dir, "gc", "--prune=now");
  expect(told(await check(dir))).toEqual([`${FLOUR} => grind_wet_oats`]);
});

test("a history that is grafted on is read", async () => {
  const dir = await evolved(START, mill("grind_soft_rye"));
  const old = await git(dir, "rev-parse", "HEAD");
  await git(dir, "checkout", "--orphan", "cut");
  await git(dir, ...AUTHOR, "commit", "-m", "anew");
  expect(told(await check(dir))).toEqual([]);
  await git(dir, "replace", "--graft", "HEAD", old);
  expect(told(await check(dir))).toEqual([`${FLOUR} => grind_soft_rye`]);
});

test("a newcomer is judged again when its line stands elsewhere in its file too", async () => {
  const enums = (fruits, trees) => ({
    "fruit.ts": lines("enum Fruit {", ...fruits, "}", "enum Tree {", "OAK,", ...trees, "}"),
  });
  const three = ["APPLE,", "PEAR,", "PLUM,"];
  const dir = await evolved({ ...START, ...enums(three, ["FIG,"]) }, ...idleCommits(10), enums([...three, "FIG,"], []));
  expect(told(await check(dir))).toEqual([]);
  change(dir, enums([...three, "FIG,"], ["FIG,"]));
  expect(told(await check(dir))).toEqual(["warning undrawn Fruit.FIG"]);
});

test.each([
  ["a diagram and code", ["APPLE", "PEAR", "PLUM", "FIG"]],
  ["code alone", ["APPLE", "PEAR", "PLUM"]],
])("what a partial clone could not tell, for want of %s, is asked again once it is whole", async (_, all) => {
  const origin = await evolved(
    START,
    ...idleCommits(10),
    { ...fruit(...all), ...drawn(...all), ...mill("grind_soft_rye") },
    fruit(...all, "QUINCE"),
  );
  await git(origin, "config", "uploadpack.allowFilter", "true");
  const dir = project();
  await git(dir, "clone", "--filter=blob:none", pathToFileURL(origin).href, ".");
  const host = await kernelIn(dir);
  const checked = () => host.call("diagrams_check_project", {});
  expect(told(await checked())).toEqual([]);
  change(dir, { NOTES: "more" });
  await commit(dir);
  expect(await checked()).toMatchObject({ findings: [], history_warning: expect.stringContaining("partial") });
  await git(dir, "fetch", "--refetch", "--no-filter");
  expect(told(await checked())).toEqual([`${FLOUR} => grind_soft_rye`, "warning undrawn Fruit.QUINCE"]);
});
