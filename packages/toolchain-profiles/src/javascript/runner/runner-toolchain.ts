import type { NewTest, Place } from "../../profile.js";
import { targetFor } from "../targets/target-for.js";
import { hookFiles } from "./hook-files.js";
import type { Runner } from "./suites.js";

/** The parts of a toolchain that follow from how its runner finds tests and hooks. */
export interface RunnerToolchain {
  readonly targetFor: (place: Place, test: NewTest) => string;
  readonly hookFiles: (place: Place) => readonly string[];
}

/** Binds them to a runner. */
export const runnerToolchain = (runner: Runner): RunnerToolchain => ({
  targetFor: (place, test) => targetFor(place, test, runner),
  hookFiles: (place) => hookFiles(place, runner),
});
