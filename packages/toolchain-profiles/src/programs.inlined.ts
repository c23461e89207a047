// oxlint-disable-next-line no-restricted-imports -- a build replaces this file with the texts, and so reads no file
import { readFileSync } from "node:fs";

const read = (file: string): string => readFileSync(new URL(`../programs/${file}`, import.meta.url), "utf8");

/** The text of each program that Brunch runs inside or around a project's own tools. */
export const PROGRAMS = {
  avaPreload: read("javascript/ava-preload.mjs"),
  denoDriver: read("javascript/deno-driver.mjs"),
  denoPreload: read("javascript/deno-preload.mjs"),
  fileEvents: read("javascript/file-events.cjs"),
  jestReporter: read("javascript/jest-reporter.cjs"),
  mochaReporter: read("javascript/mocha-reporter.cjs"),
  nodeTestPreload: read("javascript/node-test-preload.cjs"),
  nodeTestReporter: read("javascript/node-test-reporter.mjs"),
  playwrightDriver: read("javascript/playwright-driver.cjs"),
  playwrightLister: read("javascript/playwright-lister.cjs"),
  playwrightReporter: read("javascript/playwright-reporter.cjs"),
  scriptShell: read("javascript/script-shell.sh"),
  tapPreload: read("javascript/tap-preload.cjs"),
  tapePreload: read("javascript/tape-preload.cjs"),
  vitestReporter: read("javascript/vitest-reporter.mjs"),

  pytestHandover: read("python/pytest_handover.py"),
  pytestLaunch: read("python/pytest_launch.py"),
  pytestPlugin: read("python/brunch_plugin.py"),
  pythonOwnSource: read("python/brunch_own_source.py"),
  unittestLaunch: read("python/unittest_launch.py"),

  minitestLaunch: read("ruby/minitest_launch.rb"),
  rspecFormatter: read("ruby/rspec_formatter.rb"),
  rubyReport: read("ruby/brunch_report.rb"),

  cargoClean: read("cargo/clean.sh"),
  cargoParse: read("cargo/parse.sh"),
  cargoTest: read("cargo/test.sh"),
  goKeepFiles: read("go/keep-files.sh"),
  goRounds: read("go/rounds.sh"),
  goTest: read("go/test.sh"),
  goVet: read("go/vet.sh"),

  setAside: read("set-aside.sh"),
  ctest: read("cmake/ctest.sh"),
  gradleInit: read("jvm/reports.gradle"),
  gradleTest: read("jvm/gradle-test.sh"),
  jvmOrInstalled: read("jvm/or-installed.sh"),
  mavenTest: read("jvm/maven-test.sh"),
};
