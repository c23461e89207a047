import type { CommandKind } from "./command-kind.js";

/** Flags of Maven and Gradle whose value is the next word. */
const VALUED =
  /^(-[DPTfpsx]|-pl|-rf|--(define|file|projects|settings|threads|activate-profiles|tests|exclude-task|project-dir|console|warning-mode))$/;
const SENDS = /deploy|publish|upload|push|release|distribut|jib|^install$/i;

const GOALS: readonly (readonly [CommandKind, RegExp])[] = [
  ["tests", /^(test|verify|package|check|build|(test|unitTest|integrationTest)[A-Z]\w*|[a-z]+Test)$/],
  ["build", /^(compile\w*|test-compile|assemble|classes|testClasses|jar|javadoc)$/],
  ["check", /^(validate|check|[\w-]+Check|lint\w*|detekt|(checkstyle|spotbugs|pmd|jacoco)[A-Z]\w*)$/],
  ["files", /^clean$/],
];

/** The kind of each goal of a Maven or Gradle command. A plugin's goal may do anything, so only the usual ones are known. */
export function kindsOfGoals(args: readonly string[]): CommandKind[] {
  const goals = args.filter((word, index) => !word.startsWith("-") && !VALUED.test(args[index - 1] ?? ""));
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
