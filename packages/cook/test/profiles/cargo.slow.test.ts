import { expect, test } from "vitest";
import { scratchFolder } from "../../../../tools/testing/scratch-folder.js";
import { hasTool } from "../../../../tools/testing/tool-availability.js";
import { cargoToml, RUSTUP_HOME } from "../../../toolchain-profiles/test/cargo-project.js";
import { branchOf, planOf, project, sliceOf, stepsOf } from "../project.js";
import { cookPastFalseGreens } from "./false-greens.js";

const skip = !hasTool("cargo");

function crate(base: Record<string, string>) {
  const app = project({}, { base });
  app.env.RUSTUP_HOME = RUSTUP_HOME;
  return app;
}

test.skipIf(skip)("cargo cooks a slice, and none of its false greens counts", async () => {
  const target = "tests/a.rs";
  const old = "pub fn old() {}\n#[test]\nfn works() {}\n";
  const value = (body: string) => ({ "src/target/mod.rs": `pub fn value() -> u8 { ${body} }\n` });
  const app = crate({ "Cargo.toml": cargoToml("app"), "src/lib.rs": "pub mod old;\n", "src/old.rs": old });
  const run = await cookPastFalseGreens(app, {
    profile: "cargo",
    target,
    writes: ["src/lib.rs", "src/target/mod.rs"],
    hollowTests: {
      missing: {},
      empty: { [target]: "" },
      "all skipped": { [target]: "#[test] #[ignore] fn a() { panic!() }\n" },
      "does not parse": { [target]: "#[test] fn a() { app::target::value(\n" },
    },
    tests: { [target]: "#[test] fn a() { assert_eq!(app::target::value(), 1) }\n" },
    hollowCode: {
      exits: { "src/lib.rs": "pub mod old;\npub mod target;\n", ...value("std::process::exit(0)") },
      "turns the harness off": {
        "Cargo.toml": cargoToml("app", '[[test]]\nname = "a"\nharness = false'),
        ...value("0"),
      },
      "drops a test in a source file": { "src/old.rs": "pub fn old() {}\n", ...value("1") },
    },
    code: { "src/old.rs": old },
  });
  // The crate commits no lockfile and has no .gitignore.
  expect(app.files(run.branch!)).toEqual(["Cargo.toml", "src/lib.rs", "src/old.rs", "src/target/mod.rs", target]);
});

test.skipIf(skip)("a slice adds a crate with a binary and a fetched dependency to a locked workspace", async () => {
  const members = (list: string) => `[workspace]\nmembers = [${list}]\nresolver = "2"\n`;
  const locked = (name: string, more = "") => `\n[[package]]\nname = "${name}"\nversion = "0.1.0"\n${more}`;
  const app = crate({ "Cargo.toml": cargoToml("dep"), "src/lib.rs": "pub const ONE: u8 = 1;\n" });
  // The dependency is this repository's first commit, in a place that a confined set-up can read.
  const dependency = scratchFolder("/var/tmp");
  app.git("clone", "--quiet", "--bare", ".", dependency);
  const url = `file://${dependency}`;
  const rev = app.git("rev-parse", "HEAD");
  app.commit({
    "Cargo.toml": members('"base"'),
    "Cargo.lock": `version = 3\n${locked("base")}`,
    "src/lib.rs": null,
    "base/Cargo.toml": cargoToml("base"),
    "base/src/lib.rs": "#[test] fn works() {}\n",
  });
  const target = "cli/tests/a.rs";
  const slice = sliceOf("a", { writes: ["Cargo.toml", "cli"], verification: [{ kind: "unit-test", target }] });
  const tests = {
    [target]: `#[test] fn prints() {
      assert_eq!(std::process::Command::new(env!("CARGO_BIN_EXE_one")).output().unwrap().stdout, b"1");
    }`,
  };
  const code = {
    "Cargo.toml": members('"base", "cli"'),
    "Cargo.lock": [
      `version = 3\n${locked("base")}`,
      locked("cli", 'dependencies = [\n "dep",\n]\n'),
      locked("dep", `source = "git+${url}?rev=${rev}#${rev}"\n`),
    ].join(""),
    "cli/Cargo.toml": cargoToml(
      "cli",
      `[[bin]]\nname = "one"\npath = "src/main.rs"\ntest = false\n[dependencies]\ndep = { git = "${url}", rev = "${rev}" }`,
    ),
    "cli/src/main.rs": 'fn main() { print!("{}", dep::ONE) }\n',
  };
  const run = await app.cook(planOf([slice], { profile: undefined }), {
    a: { "test-writer": [{ write: tests }], "code-writer": [{ write: code }] },
  });
  for (const [file, text] of Object.entries(code)) expect(app.show(branchOf(run), file)).toBe(text);
  expect(stepsOf(run, "a").filter((step) => /failed|refused/.test(step))).toEqual([]);
});
