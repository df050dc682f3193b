import { Option } from "commander";
import type { AddCommand } from "../session.js";
import { CLIENT_IDS } from "../setup/clients.js";
import type { SetupFlags } from "../setup/flags.js";

export const addSetupCommand: AddCommand = (program, inSession) => {
  program
    .command("setup")
    .description("connect an MCP client to this installation")
    .addOption(new Option("--client <name>", "asked for on a terminal, and required elsewhere").choices(CLIENT_IDS))
    .addOption(
      new Option(
        "--scope <scope>",
        "project pins the root, and uses the project's own config file (default: global)",
      ).choices(["global", "project"]),
    )
    .option("-y, --yes", "ask nothing")
    .option("--dry-run", "print the change, and make none")
    .addHelpText(
      "after",
      "\n--project-root pins that folder in either scope, and --tools, --config and --no-config are passed on to the server.",
    )
    .action((_flags, command) => {
      const flags: SetupFlags = command.optsWithGlobals();
      // The project's config is the server's affair, and must not stop a client from being connected.
      return inSession(async (session) => (await import("../setup/run.js")).runSetup(session, flags), {
        config: false,
        projectRoot: flags.projectRoot ?? ".",
      });
    });
};
