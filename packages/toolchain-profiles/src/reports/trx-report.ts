import { type Element, elementsAt, textAt } from "../xml.js";
import type { JunitCase } from "./junit-report.js";

/** Reads a TRX report, which `dotnet test` writes with no package added, as the cases that JUnit would hold. */
export function casesInTrx(run: Element): JunitCase[] {
  const classes = new Map(
    elementsAt(run, "TestDefinitions/UnitTest").map((test) => [
      test.attributes.get("id"),
      elementsAt(test, "TestMethod")[0]?.attributes.get("className") ?? "",
    ]),
  );
  return elementsAt(run, "Results/UnitTestResult").map((result) => {
    const outcome = result.attributes.get("outcome");
    const status =
      outcome === "Passed" ? "passed" : outcome === "NotExecuted" || outcome === "Inconclusive" ? "skipped" : "failed";
    const said = ["Message", "StackTrace"].map((part) => textAt(result, `Output/ErrorInfo/${part}`));
    return {
      suites: [],
      name: result.attributes.get("testName") ?? "",
      // Older adapters add the assembly, after a comma.
      classname: classes.get(result.attributes.get("testId"))?.replace(/,.*/, "") ?? "",
      file: "",
      status,
      type: "",
      message: status === "failed" ? said.join("\n").trim() : "",
    };
  });
}
