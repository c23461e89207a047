import os from "node:os";
import path from "node:path";
import type { Invocation } from "../src/profile.js";
import { type Files, projectOf } from "./project.js";

/** Under a scratch home, rustup has to be told where its toolchains are. */
export const RUSTUP_HOME = process.env.RUSTUP_HOME ?? path.join(os.homedir(), ".rustup");

export const cargoToml = (name: string, more = "", edition = "2021") =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "${edition}"\n${more}\n`;

/** A real crate named app. */
export function cargoProject(files: Files, { root = "" } = {}) {
  const project = projectOf("cargo", { "Cargo.toml": cargoToml("app"), ...files }, { root });
  return {
    ...project,
    run: (invocation: Invocation) => project.run(invocation, { RUSTUP_HOME }),
    test: (selection: string[] | "all" = "all", more = {}) => project.test(selection, { RUSTUP_HOME, ...more }),
  };
}
