import fc from "fast-check";
import { expect, test } from "vitest";
import { judgeGate } from "../src/results/gate.js";

const FILES = ["src/a.ts", "src/b.ts", "app/[id]/my page.tsx"];
const fileOf = (word: string) => FILES.find((file) => file === word);
const failing = (output: string) => ({ passed: false, output });
const PASSING = { passed: true, output: "" };
const compare = (before: string, after: string) =>
  judgeGate({ before: failing(before), after: failing(after), fileOf });

interface Finding {
  file: string;
  line: number;
  message: string;
}

const found = (count: number) => `Found ${count} error${count === 1 ? "" : "s"}`;

const LAYOUTS: Record<string, (findings: Finding[]) => string> = {
  tsc: (all) => all.map(({ file, line, message }) => `${file}(${line},7): error TS2322: ${message}`).join("\n"),
  "tsc --pretty": (all) =>
    all.map(({ file, line, message }) => `${file}:${line}:7 - error TS2322: ${message}\n\n${line} x;\n\n`).join("") +
    `${found(all.length)} in ${all.length > 1 ? "the same file, starting at: " : ""}${all[0]?.file}:${all[0]?.line}`,
  eslint: (all) =>
    FILES.flatMap((file) => {
      const own = all.filter((each) => each.file === file);
      return own.length > 0
        ? ["", file, ...own.map(({ line, message }) => `  ${line}:7  error  ${message}  rule`)]
        : [];
    }).join("\n") + `\n\n✖ ${all.length} problems (${all.length} errors, 0 warnings)`,
  oxlint: (all) =>
    all.map(({ file, line, message }) => `  x rule: ${message}\n   ,-[${file}:${line}:7]\n ${line} | x;\n\n`).join(""),
  biome: (all) =>
    all.map(({ file, line, message }) => `${`${file}:${line}:7 lint/${message} `.padEnd(80, "━")}\n\n`).join("") +
    `${found(all.length)}.`,
};

test.each(Object.entries(LAYOUTS))("%s is excused exactly when no finding is new, wherever lines move", (_, print) => {
  const findings = fc.array(
    fc.record({
      file: fc.constantFrom("src/a.ts", "src/b.ts"),
      line: fc.integer({ min: 1, max: 200 }),
      message: fc.constantFrom("unused", "unsafe"),
    }),
    { minLength: 1, maxLength: 6 },
  );
  fc.assert(
    fc.property(findings, findings, (before, after) => {
      const like = (all: Finding[], { file, message }: Finding) =>
        all.filter((each) => each.file === file && each.message === message).length;
      const worse = after.some((each) => like(after, each) > like(before, each));
      expect(compare(print(before), print(after)).status).toBe(worse ? "failed" : "excused");
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a gate that passes has passed, whatever it did before", () => {
  expect(judgeGate({ before: failing("src/a.ts:1: bad"), after: PASSING, fileOf })).toEqual({ status: "passed" });
});

test("a gate that passed and now fails has failed, even if it prints nothing", () => {
  expect(judgeGate({ before: PASSING, after: failing(""), fileOf })).toEqual({ status: "failed", diagnostics: [] });
});

test("only the new diagnostics are given, with their files", () => {
  const fresh = "app/[id]/my page.tsx(3,1): error TS2304: Cannot find name 'y'.";
  expect(compare("./src/a.ts:1:1: bad", `./src/a.ts:90:4: bad\r\n${fresh}`)).toEqual({
    status: "failed",
    diagnostics: [{ file: "app/[id]/my page.tsx", text: fresh }],
  });
});

test("a new warning counts only where warnings are what the gate fails for", () => {
  const error = "src/a.ts:1:1: error[E1]: bad";
  const warning = "src/b.ts:1:1: warning: an error may follow";
  expect(compare(error, `${error}\n${warning}`).status).toBe("excused");
  const gaveUp = `${error}\nerror: could not compile`;
  expect(compare(gaveUp, `${gaveUp}\n${warning}`).status).toBe("excused");
  expect(compare(warning, `${warning}\n${warning}`).status).toBe("failed");
});

test("an error's code is part of what it says", () => {
  expect(compare("src/a.ts(1,1): error TS2322", "src/a.ts(1,1): error TS2345").status).toBe("failed");
});

test("how long a file took is not part of what is said of it", () => {
  expect(compare("src/a.ts 12ms", "src/a.ts 1.5s").status).toBe("excused");
});

test("a gate that names no file before or after is unverified, and never excused", () => {
  expect(compare("coverage is too low", "something else is wrong")).toEqual({ status: "unverified" });
  expect(compare("> lint src/a.ts\nno", "> lint src/a.ts\nno")).toEqual({ status: "unverified" });
});

test("a gate that starts or stops naming files has failed", () => {
  expect(compare("no", "src/a.ts:1: bad").status).toBe("failed");
  expect(compare("src/a.ts:1: bad", "Segmentation fault")).toEqual({ status: "failed", diagnostics: [] });
});

test("a new error that names no file is not excused by old ones that do", () => {
  const old = "src/a.ts(1,1): error TS2322: bad\n\nerror Command failed with exit code 2.";
  expect(compare(old, old).status).toBe("excused");
  expect(compare(old, `${old}\nerror TS2688: Cannot find type definition file for 'node'.`).status).toBe("failed");
});

test("a gate that lists only its first errors has failed when its total rises", () => {
  const listing = (total: number) => `src/a.ts:1:1 lint/unused\nMore are not shown.\nFound ${total} errors.`;
  expect(compare(listing(25), listing(26)).status).toBe("failed");
  expect(compare(listing(25), listing(24)).status).toBe("excused");
});
