import { kernelIn, lines, project, puml } from "../../cli/e2e/harness.js";

/** `role(holder)`, with `#` and the number of its uses if it is an id, and then the words. */
const outline = ({ role, of, isId, uses, text }) =>
  `${role}${of ? `(${of})` : ""}${isId ? `#${uses.length}` : ""} ${text.trim().replace(/ +/g, " ")}`;

const FIXTURES = {
  "a Mermaid flowchart": [
    lines(
      "---",
      "title: Feeds",
      "---",
      "flowchart TD",
      '  A["<b>parse_feed()</b><br/>api/routes.py"] -->|calls| OrderService',
      "  subgraph s [Back end]",
      "    OrderService",
      "  end",
      "  style OrderService fill:#f00",
      "  class OrderService hot",
      '  click OrderService href "https://example.com/a.py"',
    ),
    [
      "title Feeds",
      "name(A) parse_feed() \n api/routes.py",
      "arrow calls",
      "name(OrderService)#5 OrderService",
      "name(s) Back end",
    ],
  ],
  "a Mermaid sequence": [
    lines(
      "sequenceDiagram",
      "  participant A as Café",
      "  loop has_more()",
      "    A->>B: get(id)",
      "  end",
      "  activate B",
      "  Note over A,B: see Cart",
      "  deactivate B",
    ),
    ["name(A) Café", "step has_more()", "name(B)#4 B", "message get(id)", "note see Cart"],
  ],
  "Mermaid states": [
    lines(
      "stateDiagram-v2",
      "  [*] --> Idle",
      "  Idle --> b : go [is_ready]",
      "  b : Busy",
      "  note left of Idle : waits",
    ),
    ["name(Idle)#3 Idle", "arrow go [is_ready]", "name(b) Busy", "note waits"],
  ],
  "Mermaid classes": [
    lines("classDiagram", "  Cart --> Item : holds", '  note for Cart "see total()"'),
    ["name(Cart)#2 Cart", "name(Item)#1 Item", "arrow holds", "note see total()"],
  ],
  "Mermaid tables": [
    lines("erDiagram", '  a["users"]', '  a ||--o{ orders : "user_id"'),
    ["name(a) users", "name(orders)#1 orders", "arrow user_id"],
  ],
  "Mermaid C4": [
    lines("C4Container", '  Container(a, "Api", "Flask", "app.py")', '  Rel(a, a, "calls", "HTTP")'),
    ["name(a) Api", "detail(a) Flask", "detail(a) app.py", "arrow calls", "arrow HTTP"],
  ],
  "a Mermaid mind map": [lines("mindmap", "  r((Shop))", "    src/cart.ts"), ["name Shop", "name src/cart.ts"]],
  "Mermaid blocks": [lines("block-beta", '  a["Cart"] Till'), ["name Cart", "name(Till)#1 Till"]],
  "a PlantUML sequence": [
    puml(
      "title Paying",
      'participant "**Till**" as T',
      "T -> Bank : pay(sum)\\nagain",
      "activate Bank",
      "alt is_open",
      "note over Bank",
      "  first",
      "  second",
      "end note",
      "end",
      "return done",
    ),
    [
      "title Paying",
      "name(T) Till",
      "name(Bank)#3 Bank",
      "message pay(sum)\n again",
      "step is_open",
      "note first",
      "note second",
      "message done",
    ],
  ],
  "PlantUML activities": [
    puml("|Shop|", "start", ":load_cart()", "and more;", "if (is_empty?) then (yes)", "endif", "|Shop|", "stop"),
    ["name(Shop)#2 Shop", "step load_cart()", "step and more", "step is_empty?", "step yes"],
  ],
  "PlantUML components": [
    puml("[api/routes.py] --> [Store] : reads", "note left of [api/routes.py] : thin"),
    ["name(api/routes.py)#2 api/routes.py", "name(Store)#1 Store", "arrow reads", "note thin"],
  ],
  "PlantUML classes": [
    puml("package shop.core {", "class Cart", "}", "shop.core.Cart --> Item : holds"),
    ["name(shop.core)#1 shop.core", "name(shop.core.Cart)#2 Cart", "name(Item)#1 Item", "arrow holds"],
  ],
  "PlantUML states": [
    puml("state Busy {", "[*] --> One", "}", "Idle --> Busy[H] : resume()", "Idle : waits"),
    ["name(Busy)#2 Busy", "name(Busy.One)#1 One", "name(Idle)#2 Idle", "arrow resume()", "detail(Idle) waits"],
  ],
  "PlantUML C4": [
    puml("!include <C4/C4_Container>", 'Container(a, "Api", $techn="Flask")', "System(b)", "Lay_R(a, b)"),
    ["name(a) Api", "detail(a) Flask", "name(b)#2 b"],
  ],
  "a PlantUML mind map": [
    lines("@startmindmap", "* Shop", "**[#red] cart.ts", "@endmindmap"),
    ["name Shop", "name cart.ts"],
  ],
};

describe.each(Object.entries(FIXTURES))("the texts of %s", (_name, [text, expected]) => {
  const dialect = text.startsWith("@") ? "plantuml" : "mermaid";
  const quoted = lines("# Page", "", ...`\`\`\`${dialect}\n${text}\`\`\``.split("\n").map((line) => `> ${line}`));

  test.each([
    ["a clean file", dialect === "plantuml" ? "a.puml" : "a.mmd", text],
    ["a BOM and CRLF", dialect === "plantuml" ? "a.puml" : "a.mmd", `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["a quoted block of Markdown", "a.md", quoted],
  ])("map onto the source, with %s", async (_form, name, file) => {
    const kernel = await kernelIn(project({ [`diagrams/${name}`]: file }));
    const source = await kernel.workspace.read(name);
    const { labels } = await kernel.parse(source);
    expect(labels.map(outline)).toEqual(expected);
    for (const { text: shown, range, uses = [] } of labels) {
      const written = source.text.slice(range.start, range.end);
      expect(written.replace(/./g, (sign, at) => (/\s/.test(shown[at]) ? shown[at] : sign))).toBe(shown);
      expect(file.split("\n")[range.line - 1]).toContain(written);
      for (const { start, end } of uses) expect(source.text.slice(start, end)).toBe(written);
    }
  });
});
