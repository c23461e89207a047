import { grouped } from "@brunchkit/documents/internal/grouped";
import { type JsonObject, textOf } from "../../parsed-data.js";
import type { RunnerOutput } from "../../profile.js";
import { absolute, isInside } from "../../repo-path.js";
import { inCheckout, tidy } from "../../reports/message.js";
import { readEvents } from "../../reports/read-reports.js";
import { settleRun } from "../../reports/settle-run.js";
import { stablePytestName } from "../../reports/stable-names.js";
import type { Fault, TestCase, TestRun } from "../../test-run.js";

/** Reads the lines that our plugin wrote. `targets` is empty for the whole suite. */
export function readPytestReport(ended: RunnerOutput, checkout: string, targets: readonly string[]): TestRun {
  const { events, intact } = readEvents(ended.report);
  const of = (type: string) => events.filter((event) => event.type === type);
  const fileOf = (event: JsonObject | undefined) => inCheckout(textOf(event?.path), checkout) ?? "";
  const complete = intact && events.at(-1)?.type === "end" && events.at(-1)?.finished === true;

  const phases = grouped(of("phase").map((phase) => [phase.id, phase]));
  const tests = of("test").flatMap((event): TestCase[] => {
    const result = resultOf(phases.get(event.id) ?? [], checkout);
    // In a run that reached its end, a test that never ran was deselected, openly or not.
    if (!result && !complete) return [];
    return [
      { file: fileOf(event), name: stablePytestName(textOf(event.name), checkout), status: "skipped", ...result },
    ];
  });
  const skippedFiles = [...new Set(of("skipped-file").map(fileOf))];
  tests.push(...skippedFiles.map((file): TestCase => ({ file, name: "(the whole file)", status: "skipped" })));

  const faults = of("fault").flatMap((event): Fault[] => {
    const kind = event.kind === "syntax" || event.kind === "load" ? event.kind : "crash";
    // A conftest.py that does not load keeps the targets beneath it from loading.
    const folder = textOf(event.folder);
    const beneath = targets.filter((target) => folder !== "" && isInside(folder, absolute(checkout, target)));
    const message = tidy(textOf(event.text), checkout);
    return (beneath.length > 0 ? beneath : [fileOf(event)]).map((file) => ({ file, kind, message }));
  });
  if (!complete) {
    const last = events.findLast(({ type }) => /^(conftests|collecting|collected|started)$/.test(textOf(type)));
    const test = last?.type === "started" ? of("test").find(({ id }) => id === last.id) : undefined;
    const where = test ? `in ${stablePytestName(textOf(test.name), checkout)}` : "while it was being imported";
    const message = tidy(`The run ended ${where}.\n${textOf(of("stopped")[0]?.text)}`, checkout);
    const files = last?.type === "conftests" ? targets : [fileOf(test ?? last)].filter(Boolean);
    faults.push(...files.map((file): Fault => ({ file, kind: "crash", message })));
  }
  const unique = new Map(faults.map((fault) => [JSON.stringify(fault), fault]));
  return settleRun({ complete, tests, faults: [...unique.values()] }, ended, checkout);
}

/** A test passes only if its set-up, its call, each subtest and its teardown did, at the first try. */
function resultOf(phases: readonly JsonObject[], checkout: string): Pick<TestCase, "status" | "message"> | undefined {
  const failures = phases.filter(({ outcome }) => outcome !== "passed" && outcome !== "skipped");
  if (failures.length > 0) {
    const texts = failures.map(({ when, text }) => `${when === "call" ? "" : `In ${textOf(when)}: `}${textOf(text)}`);
    return { status: "failed", message: tidy(texts.join("\n"), checkout) };
  }
  if (phases.some(({ outcome }) => outcome === "skipped")) return { status: "skipped" };
  const isWhole = ["call", "teardown"].every((phase) => phases.some(({ when }) => when === phase));
  return isWhole ? { status: "passed" } : undefined;
}
