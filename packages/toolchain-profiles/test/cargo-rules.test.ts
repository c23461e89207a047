import picomatch from "picomatch";
import { expect, test } from "vitest";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { scratchRepository } from "../../../tools/testing/scratch-repository.js";
import { detectProfile } from "../src/index.js";
import { cargoToml } from "./cargo-project.js";
import { contextOf, type Files, listingOf, profileOf } from "./project.js";

const { toolchain, testFiles, configFiles, dependencyFolders, leftovers } = profileOf("cargo");
const crate = { "Cargo.toml": cargoToml("app"), "src/lib.rs": "" };
const workspace = { "Cargo.toml": '[workspace]\nmembers = ["crates/*"]', "crates/a/Cargo.toml": cargoToml("a") };
const web = { "package.json": { devDependencies: { vitest: "4" } } };

test.each<[string, Files, string | undefined, string?]>([
  ["a crate", crate, "cargo"],
  ["a workspace", workspace, "cargo"],
  ["a member", workspace, "cargo", "crates/a"],
  ["a crate in a folder", { "rust/Cargo.toml": cargoToml("a") }, "cargo"],
  ["a crate whose tests outweigh a stray dependency", { ...crate, ...web, "tests/a.rs": "" }, "cargo"],
  ["a shell around another language's project", { ...web, "src-tauri/Cargo.toml": cargoToml("a") }, "node-vitest"],
  ["a fixture", { "tests/one/Cargo.toml": cargoToml("a") }, undefined],
])("detection of %s", (_, files, id, root) => {
  const detection = detectProfile(listingOf(files), root);
  expect(detection.ok ? detection.profile.id : undefined).toBe(id);
});

test("a crate inside another's folder is in the suite only if it has test files", () => {
  const inner = ["fuzz", "tool", "tests/fixture"].map((folder) => [`${folder}/Cargo.toml`, cargoToml("inner")]);
  const context = contextOf({
    ...crate,
    ...Object.fromEntries(inner),
    "tool/tests/a.rs": "",
    "tests/fixture/tests/a.rs": "",
  });
  expect(toolchain.setup(context).map(({ cwd }) => cwd)).toEqual(["", "tool"]);
});

test("a path that a plain cargo test would never run is refused as a target", () => {
  const entries = {
    own: "harness = false",
    off: "test = false",
    gated: 'required-features = ["extra"]',
    usual: 'required-features = ["std"]',
    moved: 'path = "checks/moved.rs"',
  };
  const more = Object.entries(entries).map(([name, line]) => `[[test]]\nname = "${name}"\n${line}\n`);
  const context = contextOf({ "Cargo.toml": cargoToml("app", `[features]\ndefault = ["std"]\n${more.join("")}`) });
  const refused =
    "src/a.rs src/tests/a.rs tests/common/mod.rs tests/a.test.rs tests/own.rs tests/off.rs tests/gated.rs";
  const fine = ["tests/a-b.rs", "tests/it/main.rs", "tests/usual.rs", "checks/moved.rs", "later/tests/a.rs"];
  expect([...refused.split(" "), ...fine].filter((path) => !toolchain.targetProblem(context, path))).toEqual(fine);
  expect(toolchain.targetProblem(contextOf(workspace), "tests/a.rs")).toContain("crates/a/tests/a.rs");
});

test.each<[string[], Files, string]>([
  [["src/dates.rs"], crate, "tests/parse_dates.rs"],
  [[], { ...crate, "tests/parse_dates.rs": "" }, "tests/parse_dates_2.rs"],
  [["README.md"], { ...crate, "tests/a-test.rs": "" }, "tests/parse-dates-test.rs"],
  [["Cargo.toml", "crates/a/src/x.rs"], workspace, "crates/a/tests/parse_dates.rs"],
  [["Cargo.toml", "crates/b"], workspace, "crates/b/tests/parse_dates.rs"],
  [["crates/a/src/x.rs", "crates/b/Cargo.toml"], workspace, "crates/b/tests/parse_dates.rs"],
  [["README.md"], workspace, "crates/a/tests/parse_dates.rs"],
])("a test near %j goes in its crate, named as the others are", (near, files, expected) => {
  expect(toolchain.targetFor!(contextOf(files), { name: "parse-dates", kind: "unit-test", near })).toBe(expected);
  expect(toolchain.targetProblem(contextOf(files), expected)).toBeUndefined();
});

test("dependencies, members and binaries in Cargo.toml are free, and what decides the tests is guarded", () => {
  const read = (more: string) => toolchain.readManifest("Cargo.toml", cargoToml("app", more));
  const free = read(`[dependencies]\na = "1"\n[target.'cfg(unix)'.dev-dependencies]\ninsta = { version = "1" }
    [workspace]\nmembers = ["b"]\n[[bin]]\nname = "b"\n[[bench]]\nname = "c"\nharness = false\n[profile.release]\nlto = true`);
  expect(free?.guarded).toEqual({});
  expect(free?.dependencies).toEqual({ a: "1", "insta (target.cfg(unix).dev-dependencies)": '{"version":"1"}' });

  const settings = read(`autotests = false\n[lib]\ndoctest = false\n[[test]]\nname = "a"\nharness = false
    [features]\ndefault = []\n[profile.test]\noverflow-checks = false\n[lints.rust]\nunused = "allow"`);
  expect(Object.keys(settings!.guarded).join(" ")).toBe(
    "test lints features.default profile.test package.autotests lib.doctest",
  );
  expect(settings?.rest).toBe(read("")?.rest);
  const standIn = read(
    '[patch.crates-io]\npretty_assertions = { path = "lenient" }\n[[bin]]\nname = "b"\ntest = false',
  );
  expect(Object.keys(standIn!.guarded)).toEqual(["bin.b.test", "source of pretty_assertions (patch.crates-io)"]);
  expect(read("[dependencies")).toBeUndefined();
});

test("tests and configuration are frozen at any depth", () => {
  const source = ["src/a.rs", "src/tests.rs", "src/config.toml", "build.rs", "Cargo.toml"];
  const frozen =
    "a/tests/a.rs src/snapshots/a.snap .cargo/config a/.cargo/config.toml rust-toolchain rust-toolchain.toml clippy.toml a/.rustfmt.toml";
  const isFrozen = picomatch([...testFiles, ...configFiles], { dot: true });
  expect([...source, ...frozen.split(" ")].filter((path) => isFrozen(path))).toEqual(frozen.split(" "));
});

test("cargo's output is never committed, and a source folder named target is", () => {
  const repo = scratchRepository({ "Cargo.lock": "" });
  const kept = [
    "Cargo.lock",
    "api/src/target/debug/mod.rs",
    "go/target/a.go",
    "src/target/doc/a.rs",
    "src/target/mod.rs",
  ];
  const built = "target/any api/target/debug/deps/a api/target/CACHEDIR.TAG api/target/doc/a api/Cargo.lock".split(" ");
  writeFiles(repo.dir, { ".git/info/exclude": [...dependencyFolders, ...leftovers].join("\n") });
  expect(repo.files(repo.commit(Object.fromEntries([...kept, ...built].map((file) => [file, "x"]))))).toEqual(kept);
});

test("the tests in a source file are found past comments and literals, each apart from the rest", () => {
  const { inFile, of } = toolchain.embeddedTests!;
  const first = `#[ignore]\n    #[test]\n    fn first<'a>() { assert_eq!(f('}', "}\\""), r#"}"}"#); /* /* } */ } */ }`;
  const source = (more: string) => `
/// \`\`\`text
/// not a test
/// \`\`\`
/// \`\`\`
/// assert!(true);
/// \`\`\`
#[cfg(not(test))]
pub fn f() -> &'static str { "#[test] fn no() {}" } // #[cfg(test)]
#[cfg(feature = "test")]
fn g() {}
#[cfg(all(test, unix))]
mod tests {
    use super::*;
    ${first}${more}
}
#[cfg(test)] mod apart;
fn after() {}`;
  const found = of(source(""));
  expect(found).toEqual([
    "#[cfg(all(test, unix))]\nmod tests {\n    use super::*;\n}",
    first,
    "#[cfg(test)] mod apart;",
    "```\nassert!(true);\n```",
  ]);
  const added = "#[tokio::test(start_paused = true)] async fn second(x: [u8; 1]) {}";
  expect(of(source(`\n\n    ${added}`)).filter((text) => !found.includes(text))).toEqual([added]);
  expect(of("#![cfg(test)]\nfn helper() {}\n")).toEqual(["#![cfg(test)]\nfn helper() {}"]);
  expect(["src/a.rs", "src/tests.rs", "tests/a.rs", "a.md"].filter(inFile)).toEqual(["src/a.rs", "src/tests.rs"]);
});
