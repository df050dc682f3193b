import { InvalidArgumentError, Option } from "commander";
import { DiagramsError } from "../../core/index.js";
import type { Draft } from "../../plugins/tools/generate/index.js";
import { DEFAULT_DEPTH, type Draft as SequenceDraft } from "../../plugins/tools/sequence/index.js";
import { formatNamed } from "../formats.js";
import { scopeOf } from "../paths.js";
import { type AddCommand, EXIT, type Session } from "../session.js";

interface GenerateFlags {
  kind?: "class" | "component" | "er" | "sequence";
  format: string;
  focus?: string;
  entry?: string;
  depth?: number;
  all?: boolean;
}

export const addGenerateCommand: AddCommand = (program, inSession) => {
  program
    .command("generate")
    .description("draft a diagram from code, on stdout")
    .argument("[scope]", "a file or folder of code (default: the whole project)")
    .addOption(
      new Option("--kind <kind>", "what to draw (default: class, or sequence with --entry)").choices([
        "class",
        "component",
        "er",
        "sequence",
      ]),
    )
    .option("--format <format>", "puml or mermaid", "puml")
    .option("--focus <name>", "draw this type, folder or table, and its neighbours")
    .addOption(
      new Option("--entry <function>", "follow the calls from this function or Type.method").conflicts("focus"),
    )
    .option(
      "--depth <steps>",
      `how far from the focus (default: 1) or the entry (default: ${DEFAULT_DEPTH})`,
      (text) => {
        if (!/^(?:[1-9]|10)$/.test(text)) throw new InvalidArgumentError("It takes 1 to 10.");
        return Number(text);
      },
    )
    .option("--all", "lift the caps on boxes, members, arrows and messages")
    .action((scope, flags) => inSession((session) => generate(session, scope, flags)));
};

async function generate(
  { kernel, call, print, note }: Session,
  typed: string | undefined,
  flags: GenerateFlags,
): Promise<number> {
  const { focus, entry, depth, all: uncapped, kind = entry ? "sequence" : "class" } = flags;
  if (kind === "sequence" ? focus : entry) {
    throw new DiagramsError("USAGE", `--${entry ? "entry" : "focus"} does not go with --kind ${kind}.`, {
      nextStep: "A sequence takes --entry, and the other kinds --focus.",
    });
  }
  const request = { scope: scopeOf(kernel, typed), format: formatNamed(kernel, flags.format), depth, uncapped };
  const cut = (shown: number, of: number, what: string): string | false =>
    shown < of && `Drew ${shown} of ${of} ${what}. Narrow the scope, or pass --all.`;
  const finish = (
    { source, scan_warning: warning }: { source: string; scan_warning: string | null },
    ...notes: (string | false | null)[]
  ): number => {
    print(source);
    for (const line of [...notes, warning]) if (line) note(line);
    return EXIT.ok;
  };
  if (kind === "sequence") {
    const input = { ...request, entry, include_call_parentheses: true };
    const result = (await kernel.callTool("diagrams_generate_sequence", input, call)) as SequenceDraft;
    return finish(result, cut(result.messages_included, result.messages_available, "calls"));
  }
  const result = (await kernel.callTool("diagrams_generate", { ...request, kind, focus }, call)) as Draft;
  if (kind === "er" && result.entities_available === 0) {
    for (const line of [result.dialect_note, result.scan_warning]) if (line) note(line);
    return EXIT.failed;
  }
  const loss =
    cut(result.entities_included, result.entities_available, "boxes") ||
    cut(result.relations_included, result.relations_available, "arrows");
  return finish(result, result.dialect_note, loss);
}
