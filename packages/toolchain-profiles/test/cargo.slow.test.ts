import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { cargoProject, cargoToml } from "./cargo-project.js";
import { EMPTY_RUN, outline, profileOf } from "./project.js";

const PASSES = "#[test] fn works() {}\n";

describe.skipIf(!hasTool("cargo"))("cargo", () => {
  test("every test has a file, and an id that outlives a move of its lines", () => {
    const dates = `/// \`\`\`\n/// assert!(true);\n/// \`\`\`\n/// \`\`\`compile_fail\n/// let x = 1;\n/// \`\`\`
      pub fn parse() {}
      #[cfg(test)] mod tests { #[test] #[should_panic] fn refuses() { panic!() } }`;
    const app = cargoProject({
      "Cargo.toml": cargoToml("my-app", "", "2024"),
      "src/lib.rs": `//! \`\`\`ignore\n//! x\n//! \`\`\`\npub mod dates;\n${PASSES}`,
      "src/dates/mod.rs": dates,
      "src/main.rs": `fn main() {}\n${PASSES}`,
      "tests/a.rs": `mod common; #[test] fn wrong() { assert_eq!(1, 2) } #[test] #[ignore = "slow"] fn later() {}`,
      "tests/common/mod.rs": PASSES,
    });
    const target = ["passed tests/a.rs: common › works", "skipped tests/a.rs: later", "failed tests/a.rs: wrong"];
    const run = app.test();
    expect(outline(run)).toEqual([
      "passed src/dates/mod.rs: dates › tests › refuses",
      "passed src/lib.rs: works",
      "passed src/main.rs: works",
      ...target,
      "skipped src/lib.rs: doc test",
      "passed src/dates/mod.rs: doc test of dates::parse",
      "failed src/dates/mod.rs: doc test of dates::parse #2",
    ]);
    expect(run).toMatchObject({ complete: true, exitedClean: false });
    expect(run.tests.find(({ name }) => name === "wrong")?.message).toMatch(/^thread 'wrong' panicked at tests\/a.rs/);
    expect(outline(app.test(["tests/a.rs"]))).toEqual(target);

    app.write("src/dates/mod.rs", `${"\n".repeat(7)}${dates}`);
    expect(outline(app.test("all", { RUST_TEST_THREADS: "1", CARGO_TERM_QUIET: "true" }))).toEqual(outline(run));
  });

  test("nothing that only looks like a pass is one", () => {
    const summary = "test result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s";
    const fake = String.raw`"\nrunning 1 test\ntest other ... ok\n\n${summary}\n"`;
    const uncaptured = (text: string) => `std::io::Write::write_all(&mut std::io::stdout(), b${text}).unwrap();`;
    const app = cargoProject({
      "Cargo.toml": cargoToml(
        "app",
        `[features]\nextra = []
        [[test]]\nname = "own"\nharness = false
        [[test]]\nname = "off"\ntest = false
        [[test]]\nname = "gated"\nrequired-features = ["extra"]`,
      ),
      "tests/own.rs": `fn main() { print!(${fake}) }`,
      "tests/off.rs": PASSES,
      "tests/gated.rs": PASSES,
      "tests/empty.rs": "",
      "tests/exits.rs": "#[test] fn works() { std::process::exit(0) }",
      "tests/miscounts.rs": `#[test] fn works() { ${uncaptured(fake)} std::process::exit(0) }`,
      "tests/noisy.rs": `#[test] fn works() { ${uncaptured('"FAIL ok\\nnoise"')} }`,
      "tests/prints.rs": `#[test] fn works() { print!(${fake}); panic!() }`,
    });
    for (const RUST_TEST_THREADS of ["1", "2"]) {
      const run = app.test("all", { RUST_TEST_THREADS });
      expect(run.complete).toBe(true);
      expect(outline(run)).toEqual([
        "passed tests/noisy.rs: works",
        "failed tests/prints.rs: works",
        "crash tests/exits.rs",
        "crash tests/miscounts.rs",
      ]);
    }
    expect(app.test(["tests/own.rs", "tests/off.rs", "tests/empty.rs", "tests/missing.rs"])).toEqual(EMPTY_RUN);
    expect(app.test(["tests/gated.rs"])).toMatchObject({ complete: true, exitedClean: false, tests: [] });
    expect(app.test(["tests/exits.rs"])).toMatchObject({ exitedClean: true, faults: [{ kind: "crash" }] });
    app.write("tests/own.rs", "fn main() { panic!() }");
    expect(outline(app.test())).toContain("crash tests/own.rs");
  });

  test("in a workspace, a binary that does not compile hides no other, and a crate to come is red", () => {
    const files = {
      "Cargo.toml": '[workspace]\nmembers = ["crates/*"]\nresolver = "2"\n',
      "crates/a/Cargo.toml": cargoToml("a"),
      "crates/a/src/lib.rs": "/// ```\n/// a::f();\n/// ```\npub fn f() {}\n",
      "crates/a/tests/it.rs": "#[test] fn new() { a::missing(); no_such_macro!() }",
      "crates/a/tests/typo.rs": "#[test] fn typo() { let = 1; }",
      "crates/a/examples/demo.rs": "fn main() { a::gone() }",
      "crates/b/Cargo.toml": cargoToml("b"),
      "crates/b/tests/it.rs": PASSES,
    };
    const app = cargoProject(files);
    const run = app.test();
    expect(run.complete).toBe(true);
    expect(outline(run)).toEqual([
      "passed crates/a/src/lib.rs: doc test of f",
      "passed crates/b/tests/it.rs: works",
      "syntax crates/a/tests/typo.rs",
      "load crates/a/tests/it.rs",
      "load crates/a/examples/demo.rs",
    ]);
    expect(run.faults[1]?.message).toContain("cannot find function `missing`");
    const passed = ["passed crates/b/tests/it.rs: works"];
    expect(outline(app.test(["crates/b/tests/it.rs"]))).toEqual(passed);
    expect(outline(cargoProject(files, { root: "crates/b" }).test())).toEqual(passed);

    app.write("crates/c/tests/new.rs", PASSES);
    app.write("crates/c/tests/typo.rs", "fn (");
    expect(app.toolchain.setup(app.context())).toEqual([]);
    expect(outline(app.test(["crates/c/tests/new.rs", "crates/c/tests/typo.rs"]))).toEqual([
      "load crates/c/tests/new.rs",
      "syntax crates/c/tests/typo.rs",
    ]);
    expect(outline(app.test())).toEqual(["load Cargo.toml"]);
  });

  test("a stale lockfile is refused until relocked, and a build drops the project's own crates only", () => {
    const dep = scratchFolder();
    writeFiles(dep, { "Cargo.toml": cargoToml("dep"), "src/lib.rs": "" });
    const commit = "git init -q && git add . && git -c user.name=T -c user.email=t@example.com commit -qm dep";
    execFileSync("sh", ["-c", commit], { cwd: dep, env: { PATH: process.env.PATH } });
    const app = cargoProject(profileOf("cargo").scaffold);
    const all = (step: "setup" | "relock" | "build") =>
      app.toolchain[step](app.context()).map((each) => app.run(each).status);
    expect([all("setup"), all("build"), app.test()]).toEqual([[0], [0], EMPTY_RUN]);

    const lock = () => readFileSync(path.join(app.checkout, "Cargo.lock"), "utf8");
    app.write("Cargo.toml", cargoToml("app", `[dependencies]\ndep = { git = "file://${dep}" }`));
    expect([all("setup"), app.test().complete, lock()]).toEqual([
      [101],
      false,
      profileOf("cargo").scaffold["Cargo.lock"],
    ]);
    expect([all("relock"), all("setup")]).toEqual([[0], [0]]);

    app.write("tests/a.rs", PASSES);
    expect(outline(app.test(["tests/a.rs"]))).toEqual(["passed tests/a.rs: works"]);
    app.write("tests/a.rs", "#[test] fn works() { panic!() }");
    utimesSync(path.join(app.checkout, "tests/a.rs"), 1, 1);
    expect(all("build")).toEqual([0]);
    const libraries = readdirSync(path.join(app.checkout, "target/debug/deps")).filter((name) =>
      name.endsWith(".rlib"),
    );
    expect(libraries).toEqual([expect.stringMatching(/^libdep-/)]);
    expect(outline(app.test(["tests/a.rs"]))).toEqual(["failed tests/a.rs: works"]);

    rmSync(path.join(app.checkout, "Cargo.lock"));
    expect([all("relock"), all("setup")]).toEqual([[], [0]]);
  });

  test.skipIf(!hasTool("cargo-clippy") || !hasTool("cargo-fmt"))("clippy and rustfmt are gates once configured", () => {
    const app = cargoProject({ "src/lib.rs": "pub fn f() {}\n" });
    const gates = () => app.toolchain.gates(app.context()).map((gate) => `${gate.name} ${app.run(gate).status}`);
    expect(gates()).toEqual([]);
    app.write("Cargo.toml", cargoToml("app", '[lints.clippy]\ntodo = "deny"'));
    app.write("rustfmt.toml", "");
    expect(gates()).toEqual(["clippy 0", "rustfmt 0"]);
    app.write("src/lib.rs", "pub fn f() {todo!()}\n");
    expect(gates()).toEqual(["clippy 101", "rustfmt 1"]);
  });

  test.skipIf(!hasTool("rustup"))("a toolchain that is not installed is not fetched", () => {
    const app = cargoProject({ "src/lib.rs": "", "rust-toolchain": "1.70.0\n" });
    const run = app.test("all", { RUSTUP_HOME: scratchFolder(), RUSTUP_DIST_SERVER: `file://${scratchFolder()}` });
    expect(run.complete).toBe(false);
    expect(run.faults[0]?.message).toContain("is not installed");
  });
});
