import { DiagramsError, type Range } from "../../../../core/index.js";
import { argumentsAt, builtIn, evaluate, isTrue, type Scope, unquoted, type Value } from "./expression.js";
import type { Line } from "./line.js";

/** Macros that call macros can multiply without end. These are far above what real libraries need. */
const MAX_CALL_DEPTH = 50;
const MAX_EXPANDED_CHARS = 20_000_000;

const NAME = String.raw`\$?[\p{L}_][\p{L}\p{N}_]*`;
const WORD = /[%$]?[\p{L}\p{N}_]+/gu;
const ASSIGNMENT = new RegExp(`^!\\s*(?:(global|local)\\s+)?(${NAME})\\s*(\\??=)(.*)`, "u");
const DEFINITION = new RegExp(
  `^!((?:(?:unquoted|final)\\s+)*)(define|definelong|procedure|function)\\s+(${NAME})(\\s*\\()?`,
  "u",
);
const KEYWORD_ARGUMENT = new RegExp(`^(${NAME})\\s*=(?!=)\\s*(.*)`, "u");
const CALL = new RegExp(`^(${NAME})\\s*\\(`, "u");
const HARMLESS = /^!(?:pragma|theme|log|dump_memory|assert|startsub|endsub|option|exit)\b/;

interface Macro {
  kind: string;
  takesText: boolean;
  parameters: { name: string; fallback?: string }[];
  body: string[];
}

/** The file itself, or one call. */
interface Frame {
  locals?: Map<string, Value>;
  conditions: { isActive: boolean; isSettled: boolean }[];
  loopDepth: number;
  returned?: { value: Value };
}

/** Runs the preprocessor's language: defines, variables, conditions, procedures and functions. Not loops or JSON. */
export class Macros implements Scope {
  readonly lines: Line[] = [];
  readonly unread: Range[] = [];
  /** Each `!else` or `!endif` that has no `!if`, and each `!theme` that the caller could not find. */
  readonly faultyDirectives: Line[] = [];
  readonly #globals = new Map<string, Value>();
  readonly #macros = new Map<string, Macro[]>();
  readonly #callers: Frame[] = [];
  #frame: Frame = { conditions: [], loopDepth: 0 };
  #recording: Macro | undefined;
  #expandedChars = 0;
  #line: Line | undefined;

  /** Takes the next line of a file. Gives it back, expanded, if it is an include for the caller to follow. */
  feed(line: Line): string | undefined {
    this.#line = line;
    if (!/^!(?:include|import|theme\s)/.test(line.text) || this.#recording || !this.#isActive) {
      return void this.#run(line.text);
    }
    return this.#expand(line.text);
  }

  /** Forgets macros whose calls are better read as they are written. */
  forget(isUnwanted: (name: string) => boolean): void {
    for (const name of this.#macros.keys()) if (isUnwanted(name)) this.#macros.delete(name);
  }

  variable(name: string): Value {
    return this.#frame.locals?.has(name) ? this.#frame.locals.get(name) : this.#globals.get(name);
  }

  isDefined(name: string): boolean {
    return this.#frame.locals?.has(name) || this.#globals.has(name) || this.#macros.has(name);
  }

  call(name: string, written: string[]): Value {
    const macro = this.#macroFor(name, written.length);
    if (!macro) return undefined;
    const locals = this.#bind(macro, written);
    return this.#inFrame(locals, () => {
      // `##` glues a parameter to its neighbour.
      const expand = (text: string): string => this.#expand(text).replaceAll(/(?<=\w)##(?=\w)/g, "");
      if (macro.kind === "define") return expand(macro.body[0] ?? "");
      for (const text of macro.body) if (!this.#frame.returned) this.#run(text);
      return this.#frame.returned?.value;
    });
  }

  get #isActive(): boolean {
    return this.#frame.loopDepth === 0 && this.#frame.conditions.every(({ isActive }) => isActive);
  }

  #run(text: string): void {
    if (this.#recording) {
      if (/^!end\s*(?:definelong|procedure|function)\b/.test(text)) this.#recording = undefined;
      else this.#recording.body.push(text);
      return;
    }
    if (this.#callers.length > 0) this.#spend(text.length + 10);
    const isDirective = /^!\s*[$\p{L}_]/u.test(text);
    if (isDirective && this.#control(text)) return;
    if (!this.#isActive) return;
    if (isDirective) this.#directive(text);
    else if (!this.#callProcedure(text)) this.#emit(this.#expand(text).trim());
  }

  #emit(text: string): void {
    if (this.#line && text) this.lines.push({ ...this.#line, text, isFromCall: this.#callers.length > 0 });
  }

  #giveUp(): void {
    if (this.#line && this.unread.at(-1) !== this.#line.range) this.unread.push(this.#line.range);
  }

  /** Conditions and loops, which count even where they are not run. */
  #control(text: string): boolean {
    const [, word, rest = ""] =
      /^!(ifdef|ifndef|if|elseif|else|endif|foreach|while|endfor|endwhile)\b(.*)/.exec(text) ?? [];
    const frame = this.#frame;
    if (word === "foreach" || word === "while") {
      if (this.#isActive) this.#giveUp();
      frame.loopDepth += 1;
    } else if (word === "endfor" || word === "endwhile") frame.loopDepth = Math.max(0, frame.loopDepth - 1);
    else if (word) {
      if (this.#line && !word.startsWith("if") && frame.conditions.length === 0)
        this.faultyDirectives.push({ ...this.#line, text });
      const isSettled = word.startsWith("if") ? false : (frame.conditions.pop()?.isSettled ?? true);
      if (word === "endif") return true;
      const isActive = !isSettled && this.#isActive && this.#holds(word, rest.trim());
      frame.conditions.push({ isActive, isSettled: isSettled || isActive });
    }
    return word !== undefined;
  }

  #holds(word: string, test: string): boolean {
    if (word === "else") return true;
    const asked = word.endsWith("def") ? test.replace(WORD, (name) => String(Number(this.isDefined(name)))) : test;
    const value = evaluate(asked, this);
    if (value === undefined) this.#giveUp();
    return isTrue(value) !== (word === "ifndef");
  }

  #directive(text: string): void {
    const [, reach, name, sign, expression = ""] = ASSIGNMENT.exec(text) ?? [];
    const { locals } = this.#frame;
    if (name) {
      const isLocal = reach === "local" || locals?.has(name) || (reach !== "global" && !this.#globals.has(name));
      if (sign === "?=" && this.isDefined(name)) return;
      (locals && isLocal ? locals : this.#globals).set(name, this.#counted(evaluate(expression, this)));
    } else if (text.startsWith("!return"))
      this.#frame.returned = { value: this.#counted(evaluate(text.slice(7), this)) };
    else if (text.startsWith("!undef "))
      [this.#globals, this.#macros].forEach((all) => all.delete(text.slice(7).trim()));
    else if (!this.#define(text) && !HARMLESS.test(text)) this.#giveUp();
  }

  #define(text: string): boolean {
    const [head, modifiers = "", kind = "", name = "", bracket] = DEFINITION.exec(text) ?? [];
    if (!head) return false;
    const hasList = bracket === "(" || (bracket !== undefined && kind !== "define");
    const list = hasList ? argumentsAt(text, head.length) : undefined;
    const rest = text.slice(list?.end ?? head.length - (bracket?.length ?? 0)).trim();
    if (kind === "define" && !list) {
      this.#globals.set(name, this.#expand(rest));
      return true;
    }
    const parameters = (list?.values ?? []).map((each) => {
      const [, parameter = each, fallback] = KEYWORD_ARGUMENT.exec(each) ?? [];
      return { name: parameter, fallback };
    });
    const macro = {
      kind,
      takesText: kind.startsWith("define") || modifiers.includes("unquoted"),
      parameters,
      body: [],
    };
    this.#macros.set(name, [
      macro,
      ...(this.#macros.get(name) ?? []).filter((old) => old.parameters.length !== parameters.length),
    ]);
    if (kind === "define" || /^!?return\b/.test(rest))
      (macro as Macro).body.push(kind === "define" ? rest : rest.replace(/^!?/, "!"));
    else this.#recording = macro;
    return true;
  }

  #macroFor(name: string, count: number): Macro | undefined {
    const all = this.#macros.get(name) ?? [];
    const fits = ({ parameters }: Macro): boolean =>
      count <= parameters.length && count >= parameters.filter(({ fallback }) => fallback === undefined).length;
    return all.find(({ parameters }) => parameters.length === count) ?? all.find(fits);
  }

  #bind({ parameters, takesText }: Macro, written: readonly string[]): Map<string, Value> {
    const valueOf = (text: string): Value => (takesText ? this.#expand(unquoted(text)) : evaluate(text, this));
    const locals = new Map(parameters.map(({ name, fallback = '""' }) => [name, evaluate(fallback, this)]));
    let position = 0;
    for (const each of written) {
      const [, keyword = "", value = ""] = KEYWORD_ARGUMENT.exec(each) ?? [];
      if (locals.has(keyword)) locals.set(keyword, valueOf(value));
      else locals.set(parameters[position++]?.name ?? "", valueOf(each));
    }
    return locals;
  }

  /** A procedure stands at the start of a line. What follows its call is joined to its last line. */
  #callProcedure(text: string): boolean {
    const [head, name = ""] = CALL.exec(text) ?? [];
    if (!head || !this.#macros.has(name)) return false;
    const list = argumentsAt(text, head.length);
    const kind = list && this.#macroFor(name, list.values.length)?.kind;
    if (!list || (kind !== "procedure" && kind !== "definelong")) return false;
    const before = this.lines.length;
    this.call(name, list.values);
    const rest = this.#expand(text.slice(list.end));
    const last = this.lines.length > before ? this.lines.at(-1) : undefined;
    if (last) last.text = (last.text + rest).trim();
    else this.#emit(rest.trim());
    return true;
  }

  #expand(text: string): string {
    if (this.#globals.size + this.#macros.size === 0 && !text.includes("%")) return text;
    const words = new RegExp(WORD);
    let [result, done] = ["", 0];
    for (let match = words.exec(text); match; match = words.exec(text)) {
      // `\nName` is a line break and a name, and `a$b` holds a variable.
      const skipped = text[match.index - 1] === "\\" && match[0].startsWith("n") ? 1 : 0;
      const name = match[0].slice(skipped);
      const isCall = text[words.lastIndex] === "(" && (name.startsWith("%") || this.#macros.has(name));
      const list = isCall ? argumentsAt(text, words.lastIndex + 1) : undefined;
      if (isCall && !list) break;
      const value = !list
        ? this.variable(name)
        : name.startsWith("%")
          ? builtIn(name, list.values, this)
          : this.call(name, list.values);
      if (value === undefined) continue;
      result += text.slice(done, match.index + skipped) + String(this.#counted(value));
      done = words.lastIndex = list?.end ?? words.lastIndex;
    }
    return result + text.slice(done);
  }

  #inFrame(locals: Map<string, Value>, work: () => Value): Value {
    this.#spend(this.#callers.length < MAX_CALL_DEPTH ? 100 : Infinity);
    const caller = this.#frame;
    this.#callers.push(caller);
    this.#frame = { locals, conditions: [], loopDepth: 0 };
    const value = work();
    this.#callers.pop();
    this.#frame = caller;
    return value;
  }

  #counted(value: Value): Value {
    this.#spend(String(value).length);
    return value;
  }

  #spend(chars: number): void {
    this.#expandedChars += chars;
    if (this.#expandedChars <= MAX_EXPANDED_CHARS) return;
    throw new DiagramsError("TOO_LARGE", "Its macros expand without end.", {
      nextStep: "Look for one that calls itself.",
    });
  }
}
