import picomatch from "picomatch";
import { expect, test } from "vitest";
import { detectProfile } from "../src/index.js";
import type { RunnerOutput } from "../src/profile.js";
import { unwrapped } from "../src/shell.js";
import { contextOf, type Files, listingOf, outline, profileOf } from "./project.js";

const pom = (inner = "") => `<project><artifactId>app</artifactId>${inner}</project>`;
const surefire = (settings: string) =>
  `<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId>${settings}</plugin></plugins></build>`;
const csproj = (inner = "") =>
  `<Project><PackageReference Include="Microsoft.NET.Test.Sdk" Version="17" />${inner}</Project>`;

const PROJECTS = {
  unittest: { "pyproject.toml": "[project]", "tests/test_a.py": "import unittest" },
  django: { "manage.py": "import django", "shop/apps.py": "", "shop/__init__.py": "", "shop/tests.py": "" },
  maven: {
    "pom.xml": pom("<modules><module>core</module></modules>"),
    "core/pom.xml": pom(surefire("<configuration><excludes><exclude>**/Slow*</exclude></excludes></configuration>")),
    "core/src/test/java/app/ATest.java": "",
  },
  gradle: { "settings.gradle.kts": "", "core/src/test/kotlin/app/ATest.kt": "" },
  rspec: { Gemfile: 'gem "rspec-rails"', "spec/models/a_spec.rb": "", "spec/requests/b_spec.rb": "" },
  minitest: { "test/test_helper.rb": 'require "minitest/autorun"', "test/test_a.rb": "" },
  phpunit: {
    "composer.json": { "require-dev": { "phpunit/phpunit": "^11" } },
    "phpunit.xml.dist": `<phpunit bootstrap="boot.php"><testsuites><testsuite>
      <directory>./tests/Unit/</directory><exclude>tests/Unit/Old</exclude></testsuite></testsuites></phpunit>`,
    "boot.php": "",
    "tests/Unit/ATest.php": "",
  },
  ctest: { "CMakeLists.txt": "include(CTest)", "test/test_a.c": "" },
  dotnet: {
    "App.sln": 'Project() = "Checks", "tests\\Checks\\Checks.csproj"',
    "tests/Checks/Checks.csproj": csproj(),
    "tests/Checks/ATests.cs": "",
    "old/Old.Tests.csproj": csproj(),
  },
} satisfies Record<string, Files>;
type Id = keyof typeof PROJECTS;

test.each<[string, string, Files]>([
  ...Object.entries(PROJECTS).map(([id, files]): [string, string, Files] => ["its own files", id, files]),
  ["Django's script for a reusable app", "django", { "runtests.py": "import django", "tests/test_a.py": "" }],
  ["Django with pytest set up", "pytest", { ...PROJECTS.django, "pytest.ini": "[pytest]", "tests/test_a.py": "" }],
  ["unittest beside a plain function", "pytest", { ...PROJECTS.unittest, "tests/test_b.py": "def test_b(): pass" }],
  ["both builds of the JVM", "maven", { ...PROJECTS.maven, "build.gradle": "" }],
  ["Rails", "minitest", { "test/test_helper.rb": "require 'rails/test_help'", "test/models/a_test.rb": "" }],
  [
    "minitest's specs with no helper",
    "minitest",
    { Gemfile: "gem 'rake'", "spec/a_spec.rb": "require 'minitest/autorun'" },
  ],
  ["minitest's specs", "minitest", { "spec/spec_helper.rb": "require 'minitest/autorun'", "spec/a_spec.rb": "" }],
  ["a Gemfile for tools", "node-jest", { Gemfile: 'gem "cocoapods"', "package.json": { jest: {} } }],
  ["a native add-on", "node-jest", { "CMakeLists.txt": "project(a)", "package.json": { jest: {} } }],
])("a project with %s is taken for %s", (_, id, files) => {
  expect(detectProfile(listingOf(files))).toMatchObject({ profile: { id } });
});

test.each<[Files, string]>([
  [
    { Gemfile: '# gem "rspec"\ngem "test-unit"', "test/a_test.rb": 'require "test/unit"' },
    "no sign of RSpec or minitest",
  ],
  [{ ...PROJECTS.phpunit, "composer.json": { "require-dev": { "pestphp/pest": "3" } } }, "no suite that PHPUnit runs"],
  [{ "CMakeLists.txt": "project(a)", "tests/a.c": "" }, "no enable_testing()"],
])("a language whose runner has no profile is told so (%#)", (files, message) => {
  expect(detectProfile(listingOf(files))).toMatchObject({ ok: false, message: expect.stringContaining(message) });
});

test.each<[Id, string, string, string]>([
  ["unittest", "dates.py", "tests/test_parse_dates.py", "-m unittest discover -s tests -p test_parse_dates.py"],
  ["django", "shop/models.py", "shop/test_parse_dates.py", "manage.py test shop.test_parse_dates"],
  [
    "maven",
    "core/src/main/java/app/time/Dates.java",
    "core/src/test/java/app/time/ParseDatesTest.java",
    "-pl core -am -Dtest=ParseDatesTest",
  ],
  [
    "gradle",
    "core/src/main/kotlin/app/Dates.kt",
    "core/src/test/kotlin/app/ParseDatesTest.kt",
    "-p core test --tests ParseDatesTest",
  ],
  [
    "rspec",
    "app/models/date.rb",
    "spec/models/parse_dates_spec.rb",
    "bundle exec rspec spec/models/parse_dates_spec.rb",
  ],
  ["minitest", "lib/dates.rb", "test/test_parse_dates.rb", "ruby -Ilib -Itest test/test_parse_dates.rb"],
  ["phpunit", "src/Dates.php", "tests/Unit/ParseDatesTest.php", "vendor/bin/phpunit tests/Unit/ParseDatesTest.php"],
  ["ctest", "src/dates.c", "test/test_parse_dates.c", "ctest --output-on-failure"],
  [
    "dotnet",
    "src/App/Dates.cs",
    "tests/Checks/ParseDatesTests.cs",
    "Checks.csproj --filter FullyQualifiedName~ParseDatesTests",
  ],
])("%s puts a test of %s at %s, freezes it, and says how to run it", (id, source, target, command) => {
  const { toolchain, testFiles, configFiles } = profileOf(id);
  const context = contextOf(PROJECTS[id]);
  expect(toolchain.targetFor(context, { name: "parse-dates", kind: "unit-test", near: [source] })).toBe(target);
  expect(toolchain.targetProblem(context, target)).toBeUndefined();
  expect(unwrapped(toolchain.targetCommand!(context, target).argv).join(" ")).toContain(command);
  expect([source, target].filter((file) => picomatch([...testFiles, ...configFiles], { dot: true })(file))).toEqual([
    target,
  ]);
});

test.each<[Id, string, RegExp]>([
  ["unittest", "tests/dates_test.py", /named test\*\.py/],
  ["django", "shop/tests/test_a.py", /cannot import both/],
  ["maven", "core/src/test/java/Dates.java", /takes only/],
  ["maven", "core/src/test/java/SlowTest.java", /excludes/],
  ["maven", "core/ATest.java", /core\/src\/test\/java/],
  ["gradle", "src/test/java/parse-dates.java", /not named for a class/],
  ["rspec", "spec/dates.rb", /_spec\.rb/],
  ["minitest", "test/system/a_test.rb", /less test\/system/],
  ["phpunit", "tests/Feature/ATest.php", /tests\/Unit\/\*\*/],
  ["phpunit", "tests/Unit/Old/ATest.php", /none of PHPUnit's suites/],
  ["ctest", "src/dates.c", /under tests/],
  ["dotnet", "old/ATests.cs", /Put it in tests\/Checks\./],
])("%s refuses the target %s", (id, target, remedy) => {
  expect(profileOf(id).toolchain.targetProblem(contextOf(PROJECTS[id]), target)).toMatch(remedy);
});

test("the file that registers tests is not frozen with them, and PHPUnit's bootstrap is", () => {
  const isTest = (id: Id, file: string) => picomatch([...profileOf(id).testFiles], { dot: true, nocase: true })(file);
  expect(["tests/CMakeLists.txt", "tests/data/a.txt"].map((file) => isTest("ctest", file))).toEqual([false, true]);
  expect(["A.Tests/A.Tests.csproj", "A.Tests/a.json"].map((file) => isTest("dotnet", file))).toEqual([false, true]);
  expect(profileOf("phpunit").toolchain.hookFiles!(contextOf(PROJECTS.phpunit))).toEqual(["boot.php"]);
});

test.each<[Id, string, { before: string; added: string; weakened: string }]>([
  [
    "maven",
    "pom.xml",
    {
      before: pom(surefire("<version>3</version>")),
      added: pom(
        `${surefire("<version>4</version>")}<dependencies><dependency><artifactId>dates</artifactId></dependency></dependencies>`,
      ),
      weakened: pom(surefire("<configuration><skipTests>true</skipTests></configuration>")),
    },
  ],
  [
    "gradle",
    "build.gradle",
    {
      before: "dependencies {\n}\ntest {\n}",
      added: "dependencies {\ntestImplementation 'org:dates:1'\n}\ntest {\n}",
      weakened: "dependencies {\n}\ntest {\nexclude '**'\n}",
    },
  ],
  [
    "rspec",
    "Gemfile",
    { before: "source 'a'", added: "source 'a' # ours\ngem 'dates', '~> 1'", weakened: "source 'b'" },
  ],
  [
    "phpunit",
    "composer.json",
    { before: "{}", added: '{"require":{"a/dates":"1"}}', weakened: '{"autoload-dev":{"files":["hook.php"]}}' },
  ],
  [
    "ctest",
    "CMakeLists.txt",
    {
      before: "add_test(a a)",
      added: "find_package(dates)\nadd_test(a a)\nadd_test(b b)",
      weakened: "add_test(a a)\nset_tests_properties(a PROPERTIES WILL_FAIL TRUE)",
    },
  ],
  [
    "dotnet",
    "A.csproj",
    {
      before: csproj(),
      added: csproj('<PackageReference Include="dates" Version="1" />'),
      weakened: csproj("<VSTestTestCaseFilter>none</VSTestTestCaseFilter>"),
    },
  ],
])("in %s's %s a dependency is free, and how tests run is guarded", (id, file, { before, added, weakened }) => {
  const read = (text: string) => profileOf(id).toolchain.readManifest(file, text)!;
  expect(Object.keys(read(added).dependencies).join()).toContain("dates");
  expect(read(added).guarded).toEqual(read(before).guarded);
  expect(read(weakened).guarded).not.toEqual(read(before).guarded);
});

function readWhole(id: Id, ended: Partial<RunnerOutput>) {
  const [invocation] = profileOf(id).toolchain.tests(contextOf(PROJECTS[id]), "all", "/scratch");
  return invocation!.read({ exitCode: 0, stdout: "", stderr: "", report: undefined, ...ended });
}

test("a TRX result finds its class by its id, and an outcome that is not known is a failure", () => {
  const result = (name: string, outcome: string) =>
    `<UnitTestResult testId="1" testName="${name}" outcome="${outcome}" />`;
  const trx = `<TestRun><Results>
    ${result("App.Checks.ATests+Inner.Adds(n: 1)", "Passed")}${result("Waits", "NotExecuted")}${result("Hangs", "Timeout")}
    </Results><TestDefinitions><UnitTest id="1"><TestMethod className="App.Checks.ATests+Inner, Checks" /></UnitTest></TestDefinitions></TestRun>`;
  expect(outline(readWhole("dotnet", { exitCode: 1, reports: new Map([["a.trx", trx]]) }))).toEqual([
    "passed tests/Checks/ATests.cs: ATests › Inner › Adds(n: 1)",
    "skipped tests/Checks/ATests.cs: ATests › Inner › Waits",
    "failed tests/Checks/ATests.cs: ATests › Inner › Hangs",
  ]);
});

test("Surefire's cases are placed in their module, with names that hold no address, and a failed set-up is a fault", () => {
  const report = `<testsuite><testcase classname="app.ATest$Inner" name="takes[app.Date@1b2c3d4e]" />
    <testcase classname="app.ATest" name=""><error message="no database" /></testcase></testsuite>`;
  const reports = new Map([["core/target/surefire-reports/TEST-app.ATest.xml", report]]);
  expect(outline(readWhole("maven", { reports }))).toEqual([
    "passed core/src/test/java/app/ATest.java: ATest › Inner › takes[app.Date]",
    "crash core/src/test/java/app/ATest.java",
  ]);
});

test.each<[Id, string]>([
  ["maven", "[ERROR] /repo/core/src/main/java/A.java:[1,2] cannot find symbol"],
  ["gradle", "e: file:///repo/core/src/main/kotlin/A.kt:1:2 Unresolved reference 'b'."],
  ["phpunit", "PHP Fatal error:  Cannot redeclare a() in /repo/src/a.php on line 3"],
  ["dotnet", "/repo/src/App/A.cs(1,2): error CS0103: The name 'b' does not exist [/repo/src/App/App.csproj]"],
])("%s's suite is incomplete when the project's own code does not build", (id, stdout) => {
  const run = readWhole(id, { exitCode: 1, stdout });
  expect(run.complete).toBe(false);
  expect(run.faults[0]).toMatchObject({ kind: "load", file: expect.stringContaining("src/") });
});
