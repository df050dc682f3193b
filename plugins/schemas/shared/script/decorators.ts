import {
  type FunctionValue,
  type Location,
  memo,
  type ReadFile,
  type TypeValue,
  type VariableValue,
} from "../../../../core/index.js";
import { at } from "../tables.js";
import { ofKind } from "../values.js";
import type { Script } from "./script.js";
import { namesBoundBy } from "./statements.js";
import { agreed, type Call, type Class, is, isCall, packageOf, UNKNOWN } from "./values.js";

/** A class or a member, with the libraries' decorators that it ends up with. */
export interface Decorated {
  name: string;
  location: Location;
  /** The name of its declared type, without `null`. */
  type: string;
  calls: Call[];
  /** Some of them apply only under a condition. */
  isUncertain: boolean;
  /** One of its decorators is a function of the project. */
  hasCustom: boolean;
}

/** The classes at the top of a file that have a decorator. */
export async function classesIn(script: Script, file: ReadFile): Promise<Class[]> {
  const classes: Class[] = [];
  for (const node of ofKind(file.body, "type").filter(({ annotations }) => annotations.length > 0)) {
    const [value] = (await script.modules.exported(namesBoundBy(node)[0] ?? "", file)) ?? [];
    if (is(value, "class")) classes.push(value);
  }
  return classes;
}

/** Reads decorators through those that a project builds from them. Its script's library must `note` each call, and `fork`. */
export class Decorators {
  #current: Decorated | undefined;

  constructor(
    private readonly script: Script,
    private readonly orm: string,
  ) {}

  note(call: Call): void {
    // A decorator that was made earlier is applied by calling it.
    const decorator = call.name === "" && isCall(call.of) ? call.of : call;
    if (this.#current && !this.#current.calls.includes(decorator)) this.#current.calls.push(decorator);
  }

  /** A decorator is certain if both sides apply it, as where a column's type depends on the database. */
  async fork(...sides: (() => Promise<void>)[]): Promise<void> {
    const current = this.#current;
    const start = current?.calls.length ?? 0;
    const applied: Call[][] = [];
    for (const side of sides) {
      await side();
      const calls = current?.calls.splice(start) ?? [];
      applied.push(calls.filter((call) => /^\p{Lu}\p{Ll}/u.test(call.name) && packageOf(call).includes(this.orm)));
    }
    if (!current) return;
    const [first = [], second = []] = applied;
    if (first.map(({ name }) => name).join() !== second.map(({ name }) => name).join()) current.isUncertain = true;
    else
      for (const [place, call] of first.entries()) {
        const others = second[place]?.args ?? [];
        const length = Math.max(call.args.length, others.length);
        current.calls.push({ ...call, args: Array.from({ length }, (_, at) => agreed(call.args[at], others[at])) });
      }
  }

  readonly of = memo(async (type: Class): Promise<{ own: Decorated; members: Decorated[] }> => {
    const members: Decorated[] = [];
    for (const node of [...ofKind(type.node.body, "variable"), ...ofKind(type.node.body, "function")])
      if (node.annotations.length > 0) members.push(await this.#read(node, type));
    return {
      own: await this.#read(type.node, type),
      members: members.sort((a, b) => a.location.line - b.location.line),
    };
  });

  async #read(node: TypeValue | VariableValue | FunctionValue, { scope }: Class): Promise<Decorated> {
    const written = node.kind === "type" ? undefined : node.type;
    const [type] = ofKind(written?.kind === "operation" ? written.operands : written ? [written] : [], "name");
    const [name, location] = [node.name, at(scope.file, node)];
    const found: Decorated = {
      name,
      location,
      type: type?.name ?? "",
      calls: [],
      isUncertain: false,
      hasCustom: false,
    };
    const isFinished = await this.script.finishes(async () => {
      this.#current = found;
      for (const each of node.annotations) {
        const decorator = await this.script.evaluate(each, scope);
        found.hasCustom ||= is(decorator, "closure");
        await this.script.invoke(decorator, [UNKNOWN, name]);
      }
      this.#current = undefined;
    });
    return { ...found, isUncertain: found.isUncertain || !isFinished };
  }
}
