import { Option } from "commander";
import type { AddCommand } from "../session.js";

export const addDiffCommand: AddCommand = (program, inSession) => {
  program
    .command("diff")
    .description("show the structural change between two diagrams, or in every diagram since a git ref")
    .argument("[paths...]", "the old and the new diagram; with --since, where to look")
    .option("--since <ref>", "compare the work tree with this commit, branch or tag")
    .addOption(
      new Option("--format <format>", "markdown suits a pull request")
        .choices(["text", "markdown", "json"])
        .default("text"),
    )
    .action((paths, flags) =>
      inSession(async (session) => (await import("../diff/run.js")).runDiff(session, paths, flags)),
    );
};
