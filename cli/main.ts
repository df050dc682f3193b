#!/usr/bin/env node
import { run } from "./program.js";
import { claimStdout } from "./stdout.js";

const stdout = claimStdout();
process.exitCode = await run(process.argv, stdout);
// A plugin may have left a timer or a socket open.
stdout.end(() => process.exit());
