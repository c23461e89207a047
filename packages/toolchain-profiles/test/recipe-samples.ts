import { DOTNET_PROJECT } from "./dotnet-project.js";

/** The same small project on one stack: `one` is written and `two` is not. */
export interface Sample {
  readonly id: string;
  /** The programs that it needs. */
  readonly tools: readonly string[];
  /** Its manifests and its code. */
  readonly base: Record<string, string>;
  /** The path of the test file of this name. */
  readonly pathOf: (name: string) => string;
  /** A test file, from its name and each test's title and body. */
  readonly fileOf: (name: string, tests: Record<string, string>) => string;
  /** What a test has to say for each end. `missing` uses `two`. */
  readonly bodies: Readonly<Record<"passes" | "fails" | "skips" | "missing" | "exits", string>>;
  /** How the runner names a test. */
  readonly nameOf: (file: string, title: string) => string;
  /** What makes `missing` pass. */
  readonly code: Record<string, string>;
}

const each = (tests: Record<string, string>, write: (title: string, body: string) => string): string =>
  Object.entries(tests)
    .map(([title, body]) => write(title, body))
    .join("\n");

const python = {
  tools: ["python3"],
  pathOf: (name) => `tests/test_${name.toLowerCase()}.py`,
  bodies: {
    passes: "self.assertEqual(one(), 1)",
    fails: "self.assertEqual(one(), 42)",
    skips: "self.skipTest('later')",
    missing: "self.assertEqual(two(), 2)",
    exits: "__import__('os')._exit(0)",
  },
  nameOf: (file, title) => `${file} › test_${title}`,
  code: { "calc.py": "def one(): return 1\ndef two(): return 2\n" },
} satisfies Partial<Sample>;
const pythonBase = { "calc.py": "def one(): return 1\n", "tests/__init__.py": "" };
const pythonFile =
  (module: string): Sample["fileOf"] =>
  (name, tests) =>
    `from ${module} import TestCase\nfrom calc import ${name === "Missing" ? "two" : "one"}\nclass ${name}(TestCase):\n${each(tests, (title, body) => `    def test_${title}(self): ${body}`)}\n`;

const java = {
  pathOf: (name) => `src/test/java/app/${name}Test.java`,
  fileOf: (name, tests) =>
    `package app;\nimport org.junit.*;\npublic class ${name}Test {\n${each(tests, (title, body) => `@Test public void ${title}() { ${body}; }`)}\n}\n`,
  bodies: {
    passes: "Assert.assertEquals(1, One.get())",
    fails: "Assert.assertEquals(42, One.get())",
    skips: "Assume.assumeTrue(false)",
    missing: "Assert.assertEquals(2, Two.get())",
    exits: "System.exit(0)",
  },
  nameOf: (file, title) => `${file}Test › ${title}`,
  code: { "src/main/java/app/Two.java": "package app; class Two { static int get() { return 2; } }" },
} satisfies Partial<Sample>;
const javaBase = { "src/main/java/app/One.java": "package app; class One { static int get() { return 1; } }" };
const plugin = (name: string, version: string): string =>
  `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version></plugin>`;

const rubyCode = { "lib/two.rb": "def two = 2\n" };
/** With no source, Bundler takes the machine's gems and fetches nothing. */
const rubyBase = (...gems: string[]) => ({
  Gemfile: gems.map((gem) => `gem "${gem}"\n`).join(""),
  "lib/one.rb": "def one = 1\n",
});
const rubyRequire = (name: string): string => `require "${name === "Missing" ? "two" : "one"}"`;

export const SAMPLES: readonly Sample[] = [
  { ...python, id: "unittest", base: pythonBase, fileOf: pythonFile("unittest") },
  {
    ...python,
    id: "django",
    fileOf: pythonFile("django.test"),
    base: {
      ...pythonBase,
      "requirements.txt": "django>=4.2,<6\n",
      "settings.py": "SECRET_KEY = 'x'\nDATABASES = {'default': {'ENGINE': 'django.db.backends.sqlite3'}}\n",
      "manage.py": `import os, sys
from django.core.management import execute_from_command_line
os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
execute_from_command_line(sys.argv)
`,
    },
  },
  {
    ...java,
    id: "maven",
    tools: ["mvn"],
    base: {
      ...javaBase,
      "pom.xml": `<project><modelVersion>4.0.0</modelVersion>
        <groupId>app</groupId><artifactId>app</artifactId><version>1</version>
        <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency></dependencies>
        <build><plugins>${plugin("compiler", "3.13.0")}${plugin("surefire", "3.5.2")}</plugins></build>
      </project>`,
    },
  },
  {
    ...java,
    id: "gradle",
    tools: ["gradle"],
    base: {
      ...javaBase,
      "settings.gradle": "rootProject.name = 'app'\n",
      "build.gradle": `plugins { id 'java' }\nrepositories { mavenCentral() }\ndependencies { testImplementation 'junit:junit:4.13.2' }\n`,
    },
  },
  {
    id: "rspec",
    tools: ["bundle", "rspec"],
    base: { ...rubyBase("rspec"), ".rspec": "--order random --fail-fast\n" },
    pathOf: (name) => `spec/${name.toLowerCase()}_spec.rb`,
    fileOf: (name, tests) =>
      `${rubyRequire(name)}\nRSpec.describe "${name}" do\n${each(tests, (title, body) => `it("${title}") { ${body} }`)}\nend\n`,
    bodies: {
      passes: "expect(one).to eq 1",
      fails: "expect(one).to eq 42",
      skips: "skip",
      missing: "expect(two).to eq 2",
      exits: "exit 0",
    },
    nameOf: (file, title) => `${file} › ${title}`,
    code: rubyCode,
  },
  {
    id: "minitest",
    tools: ["bundle", "rake"],
    base: {
      ...rubyBase("minitest", "rake"),
      Rakefile: `require "rake/testtask"\nRake::TestTask.new { |task| task.pattern = "test/*_test.rb" }\n`,
    },
    pathOf: (name) => `test/${name.toLowerCase()}_test.rb`,
    fileOf: (name, tests) =>
      `require "minitest/autorun"\n${rubyRequire(name)}\nclass ${name} < Minitest::Test\n${each(tests, (title, body) => `def test_${title}; ${body}; end`)}\nend\n`,
    bodies: {
      passes: "assert_equal 1, one",
      fails: "assert_equal 42, one",
      skips: "skip",
      missing: "assert_equal 2, two",
      exits: "exit 0",
    },
    nameOf: (file, title) => `${file} › test_${title}`,
    code: rubyCode,
  },
  {
    id: "phpunit",
    tools: ["composer", "phpunit"],
    base: {
      "composer.json": JSON.stringify({
        autoload: { "psr-4": { "App\\": "src" } },
        repositories: [{ packagist: false }],
      }),
      "phpunit.xml": `<phpunit bootstrap="vendor/autoload.php"><testsuites><testsuite name="all"><directory>tests</directory></testsuite></testsuites></phpunit>`,
      "src/One.php": "<?php namespace App; class One { const VALUE = 1; }",
    },
    pathOf: (name) => `tests/${name}Test.php`,
    fileOf: (name, tests) =>
      `<?php namespace App;\n${name === "Missing" ? "class Stub extends Two {}" : ""}\nclass ${name}Test extends \\PHPUnit\\Framework\\TestCase {\n${each(tests, (title, body) => `function test_${title}() { ${body}; }`)}\n}\n`,
    bodies: {
      passes: "$this->assertSame(1, One::VALUE)",
      fails: "$this->assertSame(42, One::VALUE)",
      skips: "$this->markTestSkipped()",
      missing: "$this->assertSame(2, Stub::VALUE)",
      exits: "exit(0)",
    },
    nameOf: (_, title) => `test_${title}`,
    code: { "src/Two.php": "<?php namespace App; class Two { const VALUE = 2; }" },
  },
  {
    id: "dotnet",
    tools: ["dotnet"],
    base: DOTNET_PROJECT,
    pathOf: (name) => `tests/App.Tests/${name}Tests.cs`,
    fileOf: (name, tests) =>
      `namespace App.Tests;\npublic class ${name}Tests {\n${each(tests, (title, body) => `public static void ${title}() { ${body}; }`)}\n}\n`,
    bodies: {
      passes: "Check.Equal(1, One.Value)",
      fails: "Check.Equal(42, One.Value)",
      skips: "throw new System.NotSupportedException()",
      missing: "Check.Equal(2, Two.Value)",
      exits: "System.Environment.Exit(0)",
    },
    nameOf: (file, title) => `${file}Tests › ${title}`,
    code: { "src/App/Two.cs": "namespace App; public class Two { public static int Value = 2; }" },
  },
];
