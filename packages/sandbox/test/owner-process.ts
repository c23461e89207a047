// Runs the command given as JSON, so that a test can kill the process that owns it.
import * as Effect from "effect/Effect";
import { runCommand } from "../src/index.js";

await Effect.runPromise(runCommand(JSON.parse(process.argv[2]!)));
