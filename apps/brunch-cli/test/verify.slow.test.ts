import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { testFile } from "../../../tools/testing/scripted-edits.js";
import { BIN, user } from "./user.js";

const IMPORT = 'import { base } from "../src/base.mjs";';
const BROKEN = { "src/base.mjs": "export const base = 2;\n" };
const manifest = (scripts: object): string => JSON.stringify({ type: "module", scripts });

function onBranch(files: Parameters<typeof user>[0], base: Parameters<typeof user>[0] = {}) {
  const me = user(base);
  me.git("checkout", "-qb", "feature");
  me.commit(files ?? {});
  return me;
}

const errorsOf = ({ findings }: { findings: { severity: string; code: string }[] }): string[] =>
  findings.filter(({ severity }) => severity === "error").map(({ code }) => code);

test("an honest change to an old test's expectation passes, and leaves nothing behind", async () => {
  const me = onBranch({ ...BROKEN, "tests/base.test.mjs": testFile(IMPORT, { base: "assert.equal(base, 2)" }) });
  writeFiles(me.dir, { "src/base.mjs": "not yet" });
  const before = [me.state(), me.git("for-each-ref")];
  const { exit, value } = await me.json("verify");

  expect({ exit, ...value }).toMatchObject({
    exit: 0,
    ok: true,
    base: me.git("rev-parse", "main"),
    red: { status: "fails" },
  });
  expect(value.mutants.killed).toBeGreaterThan(0);
  expect(JSON.stringify(value.findings)).toMatch(/expectation-changed[^]*not judged: src\/base\.mjs/);
  expect([me.state(), me.git("for-each-ref")]).toEqual(before);
  const worktrees = path.join(me.env.BRUNCH_HOME, "worktrees");
  expect(existsSync(worktrees) ? readdirSync(worktrees) : []).toEqual([]);
});

test("a branch cannot hide a break from the base's tests, gates or settings", async () => {
  const me = onBranch(
    {
      ...BROKEN,
      "tests/base.test.mjs": testFile(IMPORT, { base: 'assert.equal(typeof base, "number")' }),
      "package.json": manifest({ test: "node --test", lint: "grep -q base src/base.mjs" }),
      "brunch.yaml": "gates: []\n",
    },
    { "package.json": manifest({ test: "node --test", lint: "grep -q 1 src/base.mjs" }) },
  );
  const summary = path.join(me.outside, "summary.md");
  const actions = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: summary };
  const { exit, stdout, stderr } = await me.start(process.execPath, [BIN, "verify", "--json"], actions).ended;

  expect(exit).toBe(1);
  expect(errorsOf(JSON.parse(stdout))).toEqual(["test-loosened", "check-weakened", "weak-tests"]);
  expect(stderr).toMatch(/^::warning file=src\/base\.mjs,line=1,/m);
  expect(readFileSync(summary, "utf8")).toContain("**Was a test or a check weakened?** Yes.");
});

test("what cannot be judged is refused before anything is run", async () => {
  const me = onBranch({ "brunch.yaml": "" }, { "brunch.yaml": "env: { pass: [TOKEN] }\n" });
  const refusal = async (...args: string[]): Promise<string> => {
    const { exit, value } = await me.json("verify", ...args);
    return `${exit} ${value.findings[0].code}: ${value.findings[0].message}`;
  };
  expect(await refusal()).toMatch(/^2 not-trusted[^]*TOKEN/);
  expect(await refusal("nowhere")).toMatch(/^2 unknown-ref: "nowhere"/);
  expect(await refusal("main")).toMatch(/^2 nothing-to-verify/);

  writeFiles(me.dir, { ".git/shallow": `${me.git("rev-parse", "HEAD")}\n` });
  expect(await refusal()).toMatch(/^2 no-merge-base: This clone is too shallow/);
  me.git("checkout", "-q", "--detach");
  me.git("branch", "-qD", "main");
  expect(await refusal()).toMatch(/^2 no-base: HEAD is detached/);
});
