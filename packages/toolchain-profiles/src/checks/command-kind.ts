import { baseName } from "../repo-path.js";

/** What a command does, from the gravest. Several commands together are of the gravest kind among them. */
const KINDS = [
  // It publishes, deploys or uploads, or changes the machine.
  "outward",
  // It does not end by itself, or only measures.
  "endless",
  "install",
  "tests",
  // It mends the source, where a check would only complain.
  "rewrite",
  "build",
  "check",
  // A program that is not known here.
  "unknown",
  // It makes, copies or removes files.
  "files",
  // It only prints, compares or sets the shell's state.
  "plumbing",
] as const;

export type CommandKind = (typeof KINDS)[number];

/** The kind of some commands together. */
export const gravest = (kinds: readonly CommandKind[]): CommandKind =>
  KINDS.find((kind) => kinds.includes(kind)) ?? "plumbing";

/** What a command does, by its program and its words. One that is given several goals may do several things. */
export function kindsOf(words: readonly string[]): CommandKind[] {
  const [program = "", ...rest] = withoutLaunchers(words);
  if (/^(mvnw?|gradlew?)$/.test(baseName(program))) return kindsOfGoals(rest);
  const line = [baseName(program).replace(/@.*|\.[cm]?js$/, ""), ...rest].join(" ");
  return [RULES.find(([, pattern]) => pattern.test(line))?.[0] ?? "unknown"];
}

/** Whether the name of a script, a job or a step says that it sends something out. */
export const isNamedOutward = (name: string): boolean => OUTWARD_WORD.test(name) && !isNamedAsCheck(name);

/** Whether the name of a job or a step says that it makes what is shipped, and not that it checks it. */
export const isNamedPackaging = (name: string): boolean =>
  /(^|[^a-z])(wheels?|[sb]?dist|distributions?|package|packaging|binaries|installers?)([^a-z]|$)/i.test(name) &&
  !/(^|[^a-z])(test\w*|check\w*|lint\w*|verify|validate|smoke)([^a-z]|$)/i.test(name);

/** As in `check-release-notes`, where the rest of the name is what is checked. */
export const isNamedAsCheck = (name: string): boolean =>
  /^(check|lint|verify|validate)[^a-z]/i.test(name) && !/(^|[^a-z])(and|then|n)[^a-z]|[&+,]/i.test(name);

const OUTWARD_WORD =
  /(^|[^a-z])(deploy\w*|publish\w*|releases?|ship|upload\w*|push|promote|provision|rollout|notify|codecov|coveralls)([^a-z]|$)/i;

const wordsOf = (name: string): string[] => name.split(/[:._ -]|(?=[A-Z])/).map((word) => word.toLowerCase());

const CHECK = /^(lint|eslint|check|checks|typecheck|typechecks|types?|tsc|validate)$/;
const OTHER_WORK =
  /^(fix|write|watch|dev|start|serve|staged|updates?|upgrade|outdated|gen|generate|codegen|emit|init|clean|db|migrate|commit|commitlint|prepare|install|pack|prepack|version|debug|inspect)$/;

/** Whether a script's name says that it checks the code, or builds it. */
export const isCheckName = (name: string): boolean =>
  name === "build" || (!wordsOf(name).includes("build") && wordsOf(name).some((word) => CHECK.test(word)));

/** Whether a script's name says that it is no check, whatever it runs. */
export const isOtherWork = (name: string): boolean =>
  isNamedOutward(name) ||
  /^(pre|post)(install|publish|version|pack)/.test(name) ||
  wordsOf(name).some((word) => OTHER_WORK.test(word));

const LAUNCHER =
  /^(env|cross-env|time|command|xargs|npx|pnpx|bunx|uvx|pnpm|yarn|(npm|pnpm|yarn|bundle) exec|(pnpm|yarn) dlx|bun x|(uv|poetry|pipenv|pdm|hatch|pipx|yarn) run|python[\d.]* -m|go tool)$/;
/** Flags of launchers whose value is the next word. */
const VALUED = /^(-p|--package|--(only-)?group|--extra|--with|--python|--project|--directory|--filter|-n|-I)$/;
/** Words that make `pnpm` and `yarn` a package manager, where others name a program to start. */
const OWN_VERB = /^(i|install|ci|add|publish|npm|deploy|pack|audit|dedupe|config|run|version|workspaces?)$/;

/** A command from its real program on: without variables, and without `npx`, `uv run` and their like. */
export function withoutLaunchers(words: readonly string[]): readonly string[] {
  const [first = "", second] = words;
  if (/^\w+=/.test(first)) return withoutLaunchers(words.slice(1));
  const length = [2, 1].find((count) => LAUNCHER.test([baseName(first), second].slice(0, count).join(" ")));
  if (length === undefined) return words;
  const start = words.findIndex(
    (word, index) => index >= length && !word.startsWith("-") && !VALUED.test(words[index - 1] ?? ""),
  );
  const isManager = length === 1 && /^(pnpm|yarn)$/.test(first) && OWN_VERB.test(words[start] ?? "");
  return start < 0 || isManager ? words : withoutLaunchers(words.slice(start));
}

const starts = (...alternatives: string[]): RegExp => new RegExp(`^(${alternatives.join("|")})( |$)`);

const CHECKERS = [
  "(vue-)?tsc|tsgo|tsd|tstyche|attw|publint|svelte-check|astro check|flow check|type-coverage|knip|depcheck|madge",
  "eslint|oxlint|oxfmt|biome|prettier|stylelint|xo|(semi|neo|ts-)?standard|jshint|tslint|dprint check|(next|ng) lint",
  "markdownlint(-cli2)?|cspell|depcruise|deno (lint|check|fmt)",
  "ruff|mypy|pyright|basedpyright|ty check|pyrefly|flake8|pylint|black|isort|pycodestyle|pydocstyle|bandit|codespell",
  "go vet|gofmt|gofumpt|goimports|staticcheck|golangci-lint|revive|golint|go mod (verify|tidy)",
  "cargo (check|clippy|fmt|doc)|rustfmt|rubocop|standardrb|phpstan|psalm|phpcs|shellcheck|dotnet format",
  "git diff .*--(exit-code|quiet)",
];
/** The names that projects give to environments of tox or nox that only check. */
const SESSION = "(lint\\w*|style|typing|types?|type-?check|mypy|pyright|flake8|pep8|ruff|isort|black|format|fmt|docs?)";

const RULES: readonly (readonly [CommandKind, RegExp])[] = [
  ["plumbing", /^$|^find (?!.*-(exec|delete))/],
  ["plumbing", starts(String.raw`echo|printf|test|\[|exit|true|false|:|set|cd|export|pwd|ls|cat|grep|wc|diff|sort`)],
  ["plumbing", starts(String.raw`head|tail|tr|cut|awk|jq|cmp|git (status|ls-files|grep)|go (list|env|version)`)],
  ["plumbing", /^\S+ (--?version|-V)$|^(node|npm|pnpm|yarn|ruby|php) -v$/],
  ["files", starts("rm|rimraf|del|del-cli|premove|mkdir|mkdirp|cp|cpy|copyfiles|shx|mv|touch|chmod|ln|tee")],
  // These gather what a run of the tests has left, and mean nothing by themselves.
  ["files", starts("lcov|genhtml|coverage (combine|xml|html|lcov|json|erase)")],
  ["endless", /^(?!prettier|gofmt|goimports|gofumpt)\S+ (.* )?(--watch(All)?(=true)?|--ui|-fuzz\S*)( |$)|^tsc .*-w\b/],
  ["endless", starts("nodemon|(next|nuxt|astro|wrangler|vite) (dev|start|preview)|vite$|vitest (watch|dev|bench)")],
  ["rewrite", new RegExp(`^(${CHECKERS.join("|")})( .*)? (--fix|--write|--apply|-w)( |$)`)],
  ["rewrite", /^(black|isort|ruff format|cargo fmt|deno fmt|dotnet format)(?!.* (--check|--diff|-c|--verify))( |$)/],
  ["rewrite", starts("go (generate|fmt|mod tidy)(?!.* -diff)")],
  ["check", starts(...CHECKERS)],
  ["check", new RegExp(`^[tn]ox( run| r)? (-e|-s|--session) ?${SESSION}([, ]${SESSION})*$`)],
  [
    "outward",
    starts(
      "sudo|su|apt|apt-get|apk|yum|brew|choco|rustup|corepack|docker(-compose)?|podman|kubectl|helm|terraform|pulumi",
      "curl|wget|ssh|scp|rsync|aws|az|gcloud|gsutil|gh|glab|heroku|fly(ctl)?|vercel|netlify|firebase|surge|serverless|sls",
      "twine|np|semantic-release|release-it|goreleaser|gh-pages|pkg-pr-new|codecov|coveralls|chromatic|sentry-cli",
      "git (push|commit|tag|config|checkout|reset|stash|fetch|pull|branch)|(go|cargo) install|(npm|pnpm|yarn) config",
      String.raw`(\S+ ){1,3}(publish|deploy|upload|push|release)`,
    ),
  ],
  [
    "install",
    starts(
      "(npm|pnpm|yarn|bun) (i|install|ci|add)|yarn( --.*)?$|pip3? install|uv (sync|pip|venv|python|tool install)|venv",
      "(poetry|pipenv|pdm|bundle|composer|playwright) install|go (mod download|get)|cargo fetch|dotnet restore",
    ),
  ],
  [
    "tests",
    starts(
      "vitest|jest|_?mocha|ava|tap|tape|borp|uvu|jasmine|karma|c8|nyc|istanbul|(node|tsx) (.* )?--test|cypress run",
      "(bun|deno|playwright|react-scripts|ng|go|cargo|dotnet) test|gotestsum|cargo nextest|ctest|rspec|phpunit|(rake|rails) (spec|test)",
      String.raw`pytest|unittest|coverage run|(python[\d.]* )?\S*manage\.py test`,
    ),
  ],
  [
    "build",
    starts(
      "tsup|tsdown|unbuild|rollup|rolldown|webpack|esbuild|babel|swc|microbundle|tshy|bunchee",
      "(vite|next|nuxt|astro|nest|ng|parcel|react-scripts|bun|go|cargo|dotnet) build",
    ),
  ],
];

/** Whether a command checks TypeScript's types. */
export const checksTypes = (words: readonly string[]): boolean =>
  /^((vue-)?tsc|tsgo|svelte-check|astro)$/.test(baseName(withoutLaunchers(words)[0] ?? ""));

/** Flags of Maven and Gradle whose value is the next word. */
const JVM_VALUED =
  /^(-[DPTfpsx]|-pl|-rf|--(define|file|projects|settings|threads|activate-profiles|tests|exclude-task|project-dir|console|warning-mode))$/;
const SENDS = /deploy|publish|upload|push|release|distribut|jib|^install$/i;

const GOALS: readonly (readonly [CommandKind, RegExp])[] = [
  ["tests", /^(test|verify|package|check|build|(test|unitTest|integrationTest)[A-Z]\w*|[a-z]+Test)$/],
  ["build", /^(compile\w*|test-compile|assemble|classes|testClasses|jar|javadoc)$/],
  ["check", /^(validate|check|[\w-]+Check|lint\w*|detekt|(checkstyle|spotbugs|pmd|jacoco)[A-Z]\w*)$/],
  ["files", /^clean$/],
];

/** The kind of each goal of a Maven or Gradle command. A plugin's goal may do anything, so only the usual ones are known. */
function kindsOfGoals(args: readonly string[]): CommandKind[] {
  const goals = args.filter((word, index) => !word.startsWith("-") && !JVM_VALUED.test(args[index - 1] ?? ""));
  const line = args.join(" ");
  const profiles = /(?:^| )(?:-P|--activate-profiles)[ =]?([^\s=]+)(?= |$)/.exec(line)?.[1] ?? "";
  if ([...goals, profiles].some((word) => SENDS.test(word))) return ["outward"];
  const skipsTests = /-D ?(skipTests|maven\.test\.skip)(?!=false)|-x test\b/.test(line);
  return (goals.length > 0 ? goals : [""]).map((goal) => {
    if (/^[\w.-]+:check$/.test(goal)) return "check";
    const kind = GOALS.find(([, pattern]) => pattern.test(goal.replace(/^(:[\w-]+)*:/, "")))?.[0] ?? "unknown";
    return kind === "tests" && skipsTests ? "build" : kind;
  });
}
