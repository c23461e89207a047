import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { user } from "./user.js";

/** What is typed after `brunch`, and the last word once Tab has been pressed. */
const CASES = [
  ["doc", "doctor"],
  ["--verb", "--verbose"],
  ["--json spec reco", "reconcile"],
  ["help sim", "simulate"],
  ["cook --max-r", "--max-retries"],
  ["spec edit spec-1 --js", "--json"],
  ["plan --no-m", "--no-model"],
  ["cook --review l", "light"],
  ["compile --format=mer", "--format=mermaid"],
  ["spec export spec-1 --format y", "yaml"],
  ["completion z", "zsh"],
  ["check my", "my plan.yaml"],
  ["compile --jobs 2 --format=dot my", "my plan.yaml"],
  ["serve --agent script:x.json my", "my plan.yaml"],
  ["cook --plan my", "my plan.yaml"],
  ["spec import my", "my plan.yaml"],
  ["init ou", "outer/"],
  ["cook --out ou", "outer/"],
  // Nothing is offered for these, though a file or a verb starts that way.
  ["status my", "my"],
  ["cook --agent my", "my"],
  ["check plan.yaml my", "my"],
  ["logs spec reco", "reco"],
] as const;

async function shellUser(shell: string) {
  const me = user({ "my plan.yaml": "", "outer/a": "", "outline.md": "" });
  writeFiles(me.outside, { completion: (await me.brunch("completion", shell)).stdout });
  return me;
}

describe.each([
  ["bash", "bash --norc -i", ":"],
  ["zsh", "zsh -f -i", "autoload compinit; compinit -u -D; unsetopt auto_remove_slash"],
])("%s", (shell, command, prepare) => {
  // The `script` of macOS takes other arguments.
  test.skipIf(process.platform !== "linux" || !hasTool(shell) || !hasTool("script"))(
    "Tab completes commands, flags, choices, files and folders",
    async () => {
      const me = await shellUser(shell);
      const { child, ended } = me.start("script", ["-qec", command, "/dev/null"], { TERM: "xterm" });
      const setUp = [prepare, 'eval "$(cat ../completion)"', 'brunch() { printf "%s\\n" "${@: -1}" >> ../typed; }'];
      child.stdin.write([...setUp, ...CASES.map(([typed]) => `brunch ${typed}\t`), "exit\n"].join("\n"));
      await ended;
      const words = readFileSync(path.join(me.outside, "typed"), "utf8").split("\n");

      // After a flag that takes a value, zsh types the = too.
      expect(CASES.map(([typed], index) => [typed, words[index]?.replace(/=$/, "")])).toEqual(CASES);
    },
  );
});

test.skipIf(!hasTool("fish"))("fish completes commands, flags, choices, files and folders", async () => {
  const me = await shellUser("fish");
  const program = 'source ../completion; for line in $argv; complete -C "brunch $line"; echo ===; end';
  const { stdout, stderr } = await me.start("fish", [
    "--no-config",
    "-c",
    program,
    "--",
    ...CASES.map(([typed]) => typed),
  ]).ended;
  const offers = stdout.split("===\n").map((lines) => lines.match(/^[^\t\n]+/gm) ?? []);

  expect(stderr).toBe("");
  expect(
    CASES.map(([typed], index) => {
      const word = typed.split(" ").at(-1)!;
      // Fish also lists what merely contains the letters, and uses those only when nothing starts with them.
      return [typed, offers[index]!.filter((offer) => offer.startsWith(word)).join("|") || word];
    }),
  ).toEqual(CASES);
});

test("every command of the help is in each script, and another shell is refused", async () => {
  const me = user();
  const names = (await me.brunch("--help")).stdout
    .split("Start here:")[1]!
    .split("Examples:")[0]!
    .match(/(?<=^ {2})\w+/gm)!;

  expect(names).toContain("completion");
  for (const shell of ["bash", "zsh", "fish"]) {
    const { exit, value } = await me.json("completion", shell);
    expect({ exit, shell: value.shell }).toEqual({ exit: 0, shell });
    expect(names.filter((name) => !new RegExp(`brunch[ _]${name}\\b`).test(value.script))).toEqual([]);
  }
  expect(await me.json("completion", "tcsh")).toMatchObject({
    exit: 2,
    value: { findings: [{ message: expect.stringContaining("bash, zsh, fish") }] },
  });
});
