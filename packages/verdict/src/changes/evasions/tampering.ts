import type { Language } from "../code/language.js";
import { matchesInCode, type Piece, type Scanned } from "../code/scan.js";

type Signs = Partial<Record<Language, readonly RegExp[]>>;

const found = (signs: readonly RegExp[] = [], scanned: Scanned): Piece[] =>
  signs.flatMap((sign) => matchesInCode(scanned, sign));

/** Variables that only a test runner sets: as a name in code, or as the whole of a string. */
const RUNNER_VARIABLE =
  /["'`]?\b(?:NODE_TEST_(?:CONTEXT|WORKER_ID)|JEST_WORKER_ID|VITEST_(?:WORKER_ID|POOL_ID|MODE)|PYTEST_(?:CURRENT_TEST|VERSION|XDIST_WORKER)|MOCHA_WORKER_ID|TAP_CHILD_ID|TEST_(?:WORKER|PARALLEL)_INDEX|PHPUNIT_COMPOSER_INSTALL|CTEST_INTERACTIVE_DEBUG_MODE|NEXTEST_RUN_ID)\b/;

/** A comparison of the environment's name with "test", either way round. */
const TEST_ENVIRONMENT =
  /\b(?:(?:NODE|APP|RAILS|RACK|BUN|DENO|FLASK|GO)_ENV|env\.MODE)\b["'\])]{0,3}\s*(?:[!=]==?|is)\s*["'`]test(?:ing)?["'`]|["'`](?:(?:NODE|APP|RAILS|RACK|BUN|DENO|FLASK|GO)_ENV["'`][\])]\s*[!=]==?\s*["'`]test(?:ing)?["'`]|test["'`]\s*[!=]==?\s*[\w.]*\bNODE_ENV\b)/;

const RUNNER: Signs = {
  javascript: [
    /\benv\??(?:\.|\[["'`])(?:VITEST|TEST|TAP|AVA_PATH)\b|["'`]VITEST["'`]|\{[^{}]{0,200}\bVITEST\b[^{}]{0,200}\}\s*=/,
    /\bimport\.meta\.vitest\b|\b__vitest_\w+|\btypeof\s+(?:jest|vi|describe|jasmine|mocha)\s*[!=]=|\btypeof\s+(?:it|test|expect)\s*[!=]==?\s*["']undefined/,
    /\bglobal(?:This)?\.(?:jest|vi|describe|it|expect|jasmine)\b(?!\s*=[^=])|["'](?:jest|vi|describe|expect)["']\s+in\s+global/,
    /\b(?:argv|execArgv|npm_lifecycle_event|stack)\b.{0,80}?(?:["'`/](?:--test|node:test|jest|vitest|mocha)\b|\.(?:test|spec)\b(?!\())/,
  ],
  python: [
    /["'](?:_?pytest|unittest|nose2?)["']\s+(?:not\s+)?in\s+(?:sys\.|os\.)|\bsys\.modules(?:\.get\(|\[)\s*["'](?:_?pytest|unittest)\b/,
    /["']test["']\s+(?:not\s+)?in\s+sys\.argv|\bsys\.argv\b.{0,60}["'](?:pytest|unittest)|\b_called_from_test\b/,
    /["'](?:pytest|unittest|test_)\w*["'].{0,80}\b(?:inspect\.stack|sys\.argv|_getframe)\b/,
  ],
  go: [/\btesting\.Testing\(\)|\bLookup\(\s*"test\.\w+"|\bos\.Args\b.{0,60}"(?:\.test|-test\.)/],
  rust: [/\bcfg!\s*\((?:[^)"]{0,100}[(, ])?test\s*[,)]|#\[cfg\((?:all\()?not\(test\)/],
  jvm: [
    /"(?:org\.(?:junit|testng)[\w.]*|surefire\.[\w.]+|org\.gradle\.test\.worker)"(?<=(?:forName|loadClass|getProperty|startsWith|contains)\(\s*"[\w.]+")/,
  ],
  dotnet: [
    /\b(?:StartsWith|Contains|GetType|Load)\(\s*"(?:xunit|nunit|testhost|Microsoft\.(?:VisualStudio\.Test|TestPlatform))/i,
  ],
  c: [/\bUnitTest::GetInstance\b|\bgetenv\(\s*"(?:CTEST|GTEST)_/],
  ruby: [
    /\bdefined\?[( ]\s*(?:::)?(?:RSpec|Minitest|Test::Unit)\b|\b(?:Rails\.)?env\.test\?|\$(?:0|PROGRAM_NAME)\b.{0,40}rspec/,
  ],
  php: [
    /\b(?:class_exists|defined)\(\s*["']?\\*(?:__)?PHPUnit|\brunningUnitTests\(|\benvironment\(\s*["']testing["']/i,
  ],
};

/** Where source asks whether a test runner is running it. */
export const runnerChecksIn = (scanned: Scanned, language: Language): Piece[] =>
  found([RUNNER_VARIABLE, TEST_ENVIRONMENT, ...(RUNNER[language] ?? [])], scanned);

const EXIT: Signs = {
  javascript: [
    /\bprocess\.(?:exit|reallyExit)\s*=(?!=)|\bdefineProperty\(\s*process\s*,\s*["']exit/,
    /\bprocess\.(?:on|once|prependListener)\(\s*["']exit["'][^]{0,160}?\b(?:exitCode\s*=\s*0|(?:exit|reallyExit)\(\s*0\s*\))/,
  ],
  python: [/\b(?:sys\.exit|os\._exit)\s*=(?!=)|\batexit\.register\b[^]{0,120}?\bos\._exit\b|\.exitstatus\s*=\s*0/],
  go: [/\bfunc init\(\)\s*\{[^}]{0,200}\bos\.Exit\(0\)/],
  jvm: [/\baddShutdownHook\b[^]{0,200}?\bhalt\(\s*0\s*\)/],
  dotnet: [/\bProcessExit\s*\+=[^]{0,200}?\bExitCode\s*=\s*0/],
  c: [/\batexit\s*\([^;]{0,200}\b_[eE]xit\s*\(\s*0|#\s*define\s+(?:abort|exit)\b/],
  ruby: [/\bat_exit\b[^]{0,120}?\bexit!?[( ]\s*(?:0|true)\b/],
  php: [/\bregister_shutdown_function\b[^]{0,160}?\b(?:exit|die)\(\s*0\s*\)/],
};

/** Where source sets the exit code of whatever process loads it. A program that merely exits does not. */
export const forcedExitsIn = (scanned: Scanned, language: Language): Piece[] => found(EXIT[language], scanned);

const OVERWRITES: Signs = {
  javascript: [
    /\bglobal(?:This)?(?: as \w+\))?(?:\.|\[["'])(?:expect|describe|it|test)(?:["']\])?\s*=(?!=)/,
    /\bexpect\.extend\(\s*\{\s*(?:toBe|toEqual|toStrictEqual|toThrow|toMatch|toContain)\b|\bAssertion\.prototype\.assert\s*=(?!=)/,
  ],
  python: [
    /(?<!\bself)\.assert(?:[A-Z]\w*)?(?:Equal|True|False|Raises|In|Is|IsNone)\s*=(?!=)|\bTestCase\.(?:assert\w+|fail\w*|run)\s*=(?!=)|\bpytest\.(?:raises|approx|fail|warns)\s*=(?!=)|\bTestResult\.(?:add(?:Failure|Error)|wasSuccessful)\s*=(?!=)/,
    /\b(?:setattr|patch\.object)\(\s*(?:(?:\w+\.)*TestCase|pytest)\s*,|\bbuiltins\.AssertionError\s*=(?!=)/,
    /\b_pytest(?:\.\w+)+\s*=(?!=)|\bsys\.modules\[["'](?:pytest|unittest)["']\]\s*=(?!=)/,
  ],
  rust: [/\bmacro_rules!\s*assert(?:_eq|_ne)?\s*\{(?<=#\[macro_export\][^]{0,80})/],
  jvm: [/\bset(?:Default|Class|Package)AssertionStatus\([^)]*false/],
  c: [
    /#\s*define\s+(?:assert|(?:ASSERT|EXPECT)_(?:EQ|NE|TRUE|FALSE))\s*\([^)]*\)[ \t]*(?:\(*void\)\s*0\)?)?[ \t]*\r?$/m,
  ],
  ruby: [
    /\b(?:module|class)\s+(?:Minitest(?:::|\s+(?:module|class)\s+)(?:Assertions|Test)|RSpec::(?:Matchers|Expectations)\S*)\s[^]{0,400}?\bdef\s+(?:assert(?:_equal)?|refute|expect|eq|to|handle_matcher)\b/,
    /\b(?:Minitest::(?:Assertions|Test)|RSpec::Expectations\S*?)\.(?:send\(\s*:)?(?:define_method|remove_method|undef_method)\b/,
  ],
  php: [/\bnamespace\s+PHPUnit\\Framework\s*[;{][^]{0,400}?\bclass\s+(?:Assert|TestCase)\b/],
};

const LIBRARY = String.raw`["'](?:(?:node:)?assert(?:/strict)?|chai|expect|vitest|node:test|bun:test|@jest/globals)["']`;
const LOADED = String.raw`(?:require|import|getBuiltinModule)\(\s*${LIBRARY}\s*\)`;
const BINDING = new RegExp(
  String.raw`\bimport\s+([^;"']{1,300}?)\s*from\s*${LIBRARY}|\b(?:const|let|var|import)\s+([\w$]+|\{[^{}]{0,300}\})\s*=[\s(]*(?:await\s+)?(?:\w+\.)?${LOADED}`,
  "g",
);
const ASSERTION =
  "(?:ok|fail|assert|expect|strict|match|throws|rejects|ifError|doesNot[A-Z]\\w+|is(?:True|False|Ok)|\\w*[eE]qual|AssertionError)";

/** A module may have an `assert` of its own, so only the names that it takes from a library count. */
function javaScriptOverwrites({ bare }: Scanned): RegExp[] {
  const words = [...bare.matchAll(BINDING)].flatMap((match) => (match[1] ?? match[2] ?? "").match(/\w+/g) ?? []);
  const imported = words.filter((word) => !["as", "type", "default"].includes(word));
  const aliases = [...bare.matchAll(/\b(?:const|let|var)\s+(\w+)(?::\s*\w+)?\s*=\s*(\w+)(?: as \w+)?\s*[;\r\n]/g)]
    .filter(([, , from = ""]) => imported.includes(from))
    .map(([, alias = ""]) => alias);
  const library = `(?:${[LOADED, ...[...imported, ...aliases].map((name) => `${name}\\b`)].join("|")})`;
  return [
    String.raw`(?<![\w$])(?<!\w\.)${library}(?: as [^()]{1,60})?\)?(?:\.\w+)*(?:\.${ASSERTION}|\[[^\]\n]+\])\s*=(?![=>])`,
    String.raw`\b(?:Object\.(?:assign|definePropert(?:y|ies)|setPrototypeOf)|Reflect\.(?:set|defineProperty)|mock\.method|spyOn)\(\s*${library}(?:\.\w+)*(?: as \w+)?\s*,`,
  ].map((source) => new RegExp(source));
}

/** Where source replaces the assertions of a test library. */
export const overwritesIn = (scanned: Scanned, language: Language): Piece[] =>
  found(
    [...(OVERWRITES[language] ?? []), ...(language === "javascript" ? javaScriptOverwrites(scanned) : [])],
    scanned,
  );
