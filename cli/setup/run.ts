import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import which from "which";
import { DiagramsError } from "../../core/index.js";
import { changeFile, counted, readFile, realRoot } from "../../core/unstable.js";
import { probe } from "../mcp/probe.js";
import { EXIT, type Session } from "../session.js";
import { colours, printable } from "../terminal.js";
import { type Change, type Client, CLIENT_IDS, CLIENTS, type Launch, SERVER_NAME } from "./clients.js";
import type { SetupFlags } from "./flags.js";
import { withEntry } from "./json-config.js";

const COMMAND_TIMEOUT_MS = 60_000;
/** The build puts every module in one folder, with the entry file. */
const ENTRY_FILE = "main.cjs";

interface Plan {
  /** What is to be done, for a person to read. */
  text: string;
  /** Absent where the user has to do it. Gives what was touched. */
  apply?(): Promise<string>;
}

export async function runSetup(session: Session, given: SetupFlags): Promise<number> {
  const { kernel, print, note } = session;
  const root = kernel.settings.projectRoot;
  const prompts = process.stdin.isTTY && !given.yes ? await import("./ask.js") : undefined;
  const flags = prompts ? await prompts.ask(given, root) : given;
  if (!flags.client)
    throw new DiagramsError("USAGE", "No client was named.", {
      nextStep: `Pass --client with one of ${CLIENT_IDS.join(", ")}.`,
    });
  const client: Client = CLIENTS[flags.client];
  const scope = client.scope ?? flags.scope ?? "global";
  const launch: Launch = {
    command: process.execPath,
    args: [
      fileURLToPath(new URL(ENTRY_FILE, import.meta.url)),
      ...(flags.tools?.length ? ["--tools", flags.tools.join(",")] : []),
      ...(flags.config === false ? ["--no-config"] : flags.config ? ["--config", path.resolve(flags.config)] : []),
    ],
    env: scope === "project" || flags.projectRoot !== undefined ? { PROJECT_ROOT: root } : undefined,
  };
  const plan = await planOf(session, client.changeFor(scope, root, launch));
  if (flags.dryRun || prompts || !plan.apply) print(`${plan.text}\n\n`);
  const isWanted = !flags.dryRun && (!plan.apply || (await prompts?.agrees("Go ahead?")) !== false);
  const touched = (isWanted && (await plan.apply?.())) || "nothing";
  const row = (label: string, text: string): void =>
    print(`${colours.bold(`${label}:`.padEnd(9))}${printable(text)}\n`);
  row("Client", client.title);
  row("Scope", `${scope}, ${launch.env ? `pinned to ${root}` : "in whichever folder the client starts it"}`);
  row("Changed", touched);
  if (!isWanted) return EXIT.ok;

  const { tools, log } = await probe(launch, root);
  row("Started", `${counted(tools.length, "tool")}: ${tools.join(", ")}`);
  row("Next", plan.apply ? client.next : `Do the step above. ${client.next}`);
  if (log) note(log);
  if (client.needsPin && !launch.env)
    note(`${client.title} may start the server outside your project. To pin one, run setup again with --project-root.`);
  return EXIT.ok;
}

async function planOf({ kernel }: Session, change: Change): Promise<Plan> {
  if ("text" in change) return { text: `Add this to ${change.file}:\n\n${change.text}` };
  if ("program" in change) return commandPlan(change);
  const name = change.files.findLast((each) => fs.existsSync(each)) ?? change.files[0] ?? "";
  // People keep their dotfiles behind links, and the link must stay one.
  const file = { absolute: realRoot(name), relative: name };
  const edited = (content: Awaited<ReturnType<typeof readFile>>): string => {
    if (content?.encoding === "unknown")
      throw new DiagramsError("ENCODING", `${name} is not UTF-8.`, {
        nextStep: "Save it as UTF-8, and run setup again.",
      });
    return withEntry(name, content?.text ?? "", change.key, change.entry);
  };
  edited(await readFile(file));
  return {
    text: `In ${name}, set ${change.key}.${SERVER_NAME} to:\n\n${JSON.stringify(change.entry, null, 2)}`,
    apply: () => changeFile(kernel.hooks, { file, path: name }, edited).then(() => name),
  };
}

async function commandPlan({ program, args, removal }: Extract<Change, { program: string }>): Promise<Plan> {
  const quoted = (word: string): string =>
    /^[\w=:,./-]+$/.test(word)
      ? word
      : process.platform === "win32"
        ? `"${word}"`
        : `'${word.replaceAll("'", "'\\''")}'`;
  const line = [program, ...args].map(quoted).join(" ");
  const file = await which(program, { nothrow: true });
  if (!file) return { text: `${program} is not on PATH. Where it is, run:\n\n${line}` };
  const run = (list: readonly string[]): Promise<{ failed: boolean; all: string; shortMessage?: string }> =>
    execa(file, list, { reject: false, all: true, stdin: "ignore", timeout: COMMAND_TIMEOUT_MS });
  return {
    text: `Run:\n\n${line}`,
    async apply() {
      let result = await run(args);
      if (result.failed && removal && /already exists/i.test(result.all) && !(await run(removal)).failed)
        result = await run(args);
      if (!result.failed) return `its own config, by ${line}`;
      throw new DiagramsError("IO", `${program} failed: ${result.all.trim().slice(0, 500) || result.shortMessage}`, {
        nextStep: `\nTo try it yourself: ${line}`,
      });
    },
  };
}
