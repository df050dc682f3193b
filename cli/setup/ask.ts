import { confirm, intro, isCancel, select } from "@clack/prompts";
import { type Client, CLIENT_IDS, CLIENTS } from "./clients.js";
import type { SetupFlags } from "./flags.js";

function answered<T>(answer: T | symbol): T {
  if (isCancel(answer)) throw new DOMException("Setup was cancelled.", "AbortError");
  return answer;
}

/** Asks for what the flags left open. */
export async function ask(flags: SetupFlags, root: string): Promise<SetupFlags> {
  intro("Connect an MCP client");
  const client =
    flags.client ??
    answered(
      await select({
        message: "Which client?",
        options: CLIENT_IDS.map((value) => ({ value, label: CLIENTS[value].title })),
      }),
    );
  const { scope: only, needsPin }: Client = CLIENTS[client];
  const options = [
    { value: "project" as const, label: "This project", hint: root },
    { value: "global" as const, label: "Every project", hint: "the one that the client is working in" },
  ];
  return {
    ...flags,
    client,
    scope:
      only ??
      flags.scope ??
      answered(
        await select({ message: "For which projects?", options, initialValue: needsPin ? "project" : "global" }),
      ),
  };
}

export async function agrees(message: string): Promise<boolean> {
  return answered(await confirm({ message }));
}
