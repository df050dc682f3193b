// What the tests of the board editors share.
import { visit } from "./browser.js";

const middleOf = async (target) => {
  const { x, y, width, height } = await target.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
};

/** Nearer to an edge than this, a drag pans the view for as long as it lasts. */
const PANNING_EDGE = 40;

/** Otherwise what is in view afterwards would depend on the machine's speed. */
async function requireClearOfEdges(page, point) {
  const { x, y, width, height } = await page.locator(".surface").boundingBox();
  expect(Math.min(point.x - x, x + width - point.x, point.y - y, y + height - point.y)).toBeGreaterThan(PANNING_EDGE);
}

/** Each takes a path on the screen: one point is a click or a tap. */
const HANDS = {
  async mouse(page) {
    return async ([first, ...rest]) => {
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    };
  },
  async finger(page) {
    const session = await page.context().newCDPSession(page);
    await session.send("Emulation.setTouchEmulationEnabled", { enabled: true });
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    // The stage looks for a touch screen when it starts.
    await page.reload();
    return async ([first, ...rest]) => {
      await touch("touchStart", first);
      for (const point of rest) await touch("touchMove", point);
      // A finger that leaves at speed would fling, and the next tap would only stop that.
      if (rest.length > 0) await page.waitForTimeout(100);
      await touch("touchEnd");
    };
  },
};
export const BOTH_HANDS = Object.keys(HANDS);

/** A window on a board, or on the home page. */
export async function boardPage(server, boardId, hand = "mouse") {
  const page = await visit(server.page);
  await page.getByLabel("Board name").waitFor();
  const trace = await HANDS[hand](page);
  if (boardId) await page.goto(`${server.origin}/#open=${boardId}`);
  const node = (name) => page.locator(`.react-flow__node[aria-label="${name}"]`);
  const field = (label, within = page) => within.getByLabel(label, { exact: true });
  async function press(target) {
    // It waits until the target is in view, enabled and still.
    await target.click({ trial: true });
    await trace([await middleOf(target)]);
  }
  return {
    page,
    node,
    field,
    press,
    trace,
    title: (name) => node(name).locator("h3"),
    row: (table, column) => node(table).locator("p", { has: page.getByText(column, { exact: true }) }),
    group: (name) => page.getByRole("complementary").getByRole("group", { name, exact: true }),
    click: (name, within = page) => press(within.getByRole("button", { name, exact: true })),
    alert: (text) => page.getByRole("alert").filter({ hasText: text }).waitFor(),
    async enter(label, text, within) {
      await field(label, within).fill(text);
      await page.keyboard.press("Enter");
    },
    /** `to` is a target, or how far to go. */
    async drag(from, to) {
      await from.hover({ trial: true });
      const a = await middleOf(from);
      const b = Array.isArray(to) ? { x: a.x + to[0], y: a.y + to[1] } : await middleOf(to);
      if (Array.isArray(to)) await requireClearOfEdges(page, b);
      await trace(
        Array.from({ length: 9 }, (_, at) => ({ x: a.x + ((b.x - a.x) * at) / 8, y: a.y + ((b.y - a.y) * at) / 8 })),
      );
    },
    /** Presses the middle of a line, which is not the middle of its box. */
    async pressLine(line) {
      const point = await line.locator(".reach").evaluate((path) => {
        const { x, y } = path.getPointAtLength(path.getTotalLength() / 2).matrixTransform(path.getScreenCTM());
        return { x, y };
      });
      await trace([point]);
    },
    saved: () => page.getByText("Saving…").waitFor({ state: "detached" }),
  };
}
