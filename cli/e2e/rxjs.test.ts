import fs from "node:fs";
import path from "node:path";
import { brief, connect, project, read, repository, write } from "./harness.js";

const diagram = read(repository, "cli/e2e/fixtures/rxjs.puml");
let dir;
beforeAll(() => {
  dir = project({ "diagrams/rxjs.puml": diagram });
  fs.cpSync(path.join(repository, "node_modules/rxjs/src"), path.join(dir, "src"), { recursive: true });
});

const EDITS = [
  ["BehaviorSubject", "getValue(): T", "currentValue(): T", "missing-member BehaviorSubject.getValue"],
  ["Subject", "asObservable(): ", "toObservable(): ", "missing-member Subject.asObservable"],
  ["Observable", "  forEach(", "  each(", "missing-member Observable.forEach"],
  ["ReplaySubject", "  private _buffer: (T | number)[] = [];", "", "missing-member ReplaySubject._buffer"],
  ["Subscription", "public closed = false", "public closed: string = ''", "member-mismatch Subscription.closed"],
  ["AsyncSubject", "class AsyncSubject<T>", "class LastSubject<T>", "missing-entity AsyncSubject"],
  ["scheduler/QueueScheduler", "class QueueScheduler", "class FifoScheduler", "missing-entity QueueScheduler"],
  ["scheduler/AsapScheduler", "extends AsyncScheduler", "", "wrong-inheritance AsapScheduler -> AsyncScheduler"],
  [
    "scheduler/VirtualTimeScheduler",
    "VirtualAction<T> extends AsyncAction<T>",
    "VirtualAction<T> extends Subscription",
    "wrong-inheritance VirtualAction -> AsyncAction",
  ],
  ["scheduler/AsyncAction", "public delay: number;", "public delay: boolean;", "member-mismatch AsyncAction.delay"],
];

test("a true diagram of rxjs gives no finding, and each edit to the code gives exactly its own", async () => {
  const server = await connect(dir);
  const check = () => server.call("diagrams_check_consistency", { relative_path: "rxjs.puml" });
  expect(await check()).toMatchObject({ findings: [], coverage: { contradicted: 0, unverified: 0 } });
  for (const [name, before, after, finding] of EDITS) {
    const file = `src/internal/${name}.ts`;
    const original = read(dir, file);
    write(dir, { [file]: original.replaceAll(before, after) });
    expect(brief((await check()).findings)).toEqual([finding]);
    write(dir, { [file]: original });
  }
});
