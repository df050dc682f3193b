import { check, fix, told } from "../../cli/e2e/checking.js";
import { lines, project, puml, read } from "../../cli/e2e/harness.js";
import { absent, found, unknown } from "../../core/index.js";

const CODE = { "src/bell.ts": lines("export class Bell {", "  ringTwice() {}", "}", "export class Tower {}") };
const adding = (parts) => ({
  plugins: [
    {
      name: "team",
      apply({ hooks }) {
        for (const [hook, part] of Object.entries(parts)) hooks[hook].tap("team", (registry) => registry.add(part));
      },
    },
  ],
});

describe("an extractor and a resolver bring a new kind of name", () => {
  const location = { path: "topics.txt", line: 1 };
  const successor = { name: "#chimes", location, isSure: true };
  const ANSWERS = {
    "#chimes": found(location),
    "#peals": absent({ successor }),
    "#tolls": absent({ successor, strength: "weak" }),
    "#knells": unknown("in-the-cloud"),
  };
  const topics = adding({
    extractors: {
      name: "topics",
      extract: ({ text }) =>
        Array.from(text.matchAll(/#\w+/g), ({ 0: topic, index }) => ({ kind: "topic", text: topic, start: index })),
    },
    resolvers: {
      name: "topics",
      references: (all) =>
        new Map(all.filter(({ kind }) => kind === "topic").map((each) => [each, ANSWERS[each.text]])),
    },
  });
  const drawing = (...names) => puml(...names.map((name) => `Ann -> Bob : send ${name}`));

  test("which is counted and reported, and repaired only on exact evidence", async () => {
    const dir = project({ ...CODE, "a.puml": drawing(...Object.keys(ANSWERS)) });
    const report = await check(dir, {}, topics);
    expect(told(report)).toEqual(["#peals", "#tolls"].map((name) => `warning stale-reference ${name} => #chimes`));
    expect(report.diagrams[0].coverage).toMatchObject({ verified: 1, contradicted: 2 });
    await fix(dir, {}, topics);
    expect(read(dir, "a.puml")).toBe(drawing("#chimes", "#chimes", "#tolls", "#knells"));
  });

  test("and whose absence is weighed by what the scan could not see", async () => {
    const dir = project({ ...CODE, ".gitmodules": '[submodule "a"]\npath = libs/a\n', "a.puml": drawing("#peals") });
    expect(told(await check(dir, {}, topics))).toEqual([]);
  });
});

test("a resolver answers for the boxes that none before it found, with reasons of its own", async () => {
  const asked = [];
  const entities = (open) => {
    asked.push(...open.map(({ id }) => id));
    const queue = found({ is: "other", location: { path: "queues.tf", line: 1 } });
    return new Map(open.map((entity) => [entity, entity.id === "RingQueue" ? queue : unknown("in-the-cloud")]));
  };
  const dir = project({ ...CODE, "a.puml": puml("class Bell", "class Tower", "class RingQueue", "class RopeStore") });
  expect(told(await check(dir))).toHaveLength(2);
  expect(await check(dir, {}, adding({ resolvers: { name: "queues", kinds: ["class"], entities } }))).toMatchObject({
    findings: [],
    diagrams: [{ coverage: { verified: 3 }, unverified: { "in-the-cloud": 1 } }],
  });
  expect(asked).toEqual(["RingQueue", "RopeStore"]);
});

test("a directive reaches a rule, from a comment or the config, and is offered when one is mistyped", async () => {
  const owners = adding({
    directives: { name: "owner", usage: "owner <team>", read: ({ words }) => words.length === 1 },
    rules: {
      name: "known-owner",
      severity: "error",
      description: "An owner must be a team.",
      *check({ directives }) {
        for (const { text, range } of directives.given.flatMap(({ name, words }) => (name === "owner" ? words : [])))
          yield { answer: text === "ringers" ? found(text) : absent(), subject: text, message: "No team.", at: range };
      },
    },
  });
  const dir = project({
    ...CODE,
    ".diagramsrc.json": JSON.stringify({ overrides: [{ files: "d.puml", directives: ["owner ghosts"] }] }),
    "a.puml": puml("' diagrams: owner ringers", "class Bell"),
    "b.puml": puml("' diagrams: owner bats", "class Bell"),
    "c.puml": puml("' diagrams: owner", "class Bell"),
    "d.puml": puml("class Bell"),
  });
  expect((await check(dir, {}, owners)).findings).toMatchObject([
    { rule: "known-owner", subject: "bats", diagram: { line: 2, column: 19, endColumn: 23 } },
    { rule: "syntax", severity: "warning", message: expect.stringContaining("owner <team>") },
    { rule: "known-owner", subject: "ghosts" },
  ]);
});

test("a rule of the first release sees matches, verifies, caps its severity and repairs", async () => {
  let seen;
  const rule = {
    name: "no-shouting",
    severity: "error",
    description: "A member is not drawn in capitals.",
    *check({ matches, resolved, diagram, verify }) {
      seen = [...matches.values()].map(({ status, entity, types }) => [entity.id, status, types?.[0].location.line]);
      for (const relation of diagram.relations) verify(relation);
      for (const member of resolved.flatMap(({ entity }) =>
        entity.members.filter(({ name }) => name === "RINGTWICE"),
      )) {
        const repair = { action: "rename", to: "ringTwice" };
        yield { subject: member.name, message: "Loud.", at: member.range, claim: member, repair, atMost: "warning" };
      }
    },
  };
  const drawing = (name) =>
    puml(`Bell : ${name}()`, "class Tower", "class RopeStore", "class Sky <<external>>", "Bell --> Sky");
  const dir = project({ ...CODE, "a.puml": drawing("RINGTWICE") });
  const [plain, report] = [await check(dir), await check(dir, {}, adding({ rules: rule }))];
  expect(seen).toEqual([
    ["Bell", "declared", 1],
    ["Tower", "declared", 4],
    ["RopeStore", "missing", undefined],
    ["Sky", "unverified", undefined],
  ]);
  expect(told(report)).toEqual(["warning no-shouting RINGTWICE", ...told(plain)]);
  expect(report.diagrams[0].coverage.unverified).toBe(plain.diagrams[0].coverage.unverified - 1);
  await fix(dir, {}, adding({ rules: rule }));
  expect(read(dir, "a.puml")).toBe(drawing("ringTwice"));
});
