import { expect, test } from "vitest";
import { branchOf, codeFor, planOf, project, refusal, sliceOf, testFile } from "../project.js";
import { cookPastFalseGreens } from "./false-greens.js";

const target = "tests/a.test.mjs";
const settings = (files: string) => ({
  "brunch.yaml": `custom:
  run: node --test --test-reporter=junit --test-reporter-destination={report} ${files}
  tests: ["tests/*.test.mjs"]
`,
});

test("any runner that writes JUnit cooks a slice, one file at a time, and its false greens do not count", async () => {
  await cookPastFalseGreens(project(settings("{file}")), {
    profile: "custom",
    target,
    writes: ["src/a.mjs"],
    hollowTests: {
      missing: {},
      empty: { [target]: "" },
      skipped: { [target]: `${testFile("", {})}test.skip("a", () => {});\n` },
    },
    tests: { [target]: testFile("", { a: 'assert.equal((await import("../src/a.mjs")).value, "a")' }) },
    hollowCode: { "exits at import": { "src/a.mjs": "process.exit(0);\nexport const value = 0;\n" } },
    code: codeFor("a").write as Record<string, string>,
  });
});

test("a runner that takes many files has its tests placed by their class names", async () => {
  const runner = `report=$1; shift; [ $# -gt 0 ] || set -- checks/*.sh
echo "<testsuite>" > "$report"
for file; do
  sh "$file" && fault= || { fault="<failure message='It failed.'/>"; status=1; }
  echo "<testcase classname='checks.$(basename "$file" .sh)' name='passes'>$fault</testcase>" >> "$report"
done
echo "</testsuite>" >> "$report"; exit \${status:-0}
`;
  const base = {
    "brunch.yaml": 'custom: { run: "sh run.sh {report} {files}", tests: ["checks/*.sh"] }\n',
    "run.sh": runner,
    "checks/old.sh": "test -f old.txt\n",
    "old.txt": "",
  };
  const app = project({}, { base });
  const slice = sliceOf("a", { writes: ["a.txt"], verification: [{ kind: "unit-test", target: "checks/a.sh" }] });
  const breaks = { write: { "a.txt": "", "run.sh": "exit 0\n" }, delete: ["old.txt"] };
  const run = await app.cook(planOf([slice], { profile: "custom" }), {
    a: {
      "test-writer": [{ write: { "checks/a.sh": "test -f a.txt\n" } }],
      "code-writer": [breaks, { write: { "old.txt": "" } }],
    },
  });

  expect(app.git("diff", "--name-only", "main", branchOf(run))).toBe("a.txt\nchecks/a.sh");
  expect(run.slices[0]!.attempts).toBe(2);
});

test("a profile that is not described, or cannot report, is refused with the remedy", async () => {
  const plan = planOf([sliceOf("a")], { profile: "custom" });
  const refused = async (files: Record<string, string>) =>
    JSON.stringify((await refusal(project(files).cook(plan))).findings);

  expect(await refused({})).toContain("custom: { run, tests }");
  const running = (run: string) => refused({ "brunch.yaml": `custom: { run: "${run}", tests: [tests/*] }\n` });
  expect(await running("make test {report} {reports}")).toContain("Put {report}");
  expect(await running("echo all is well")).toContain("Put {report}");
  const unplaced = "echo '<testsuite><testcase name=\\\"x\\\"/></testsuite>' > $0";
  expect(
    await refused({ "brunch.yaml": `custom: { run: [sh, -c, "${unplaced}", "{report}"], tests: [tests/*] }\n` }),
  ).toContain("Put {file}");
});
