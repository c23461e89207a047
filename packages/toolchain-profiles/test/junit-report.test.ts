import { expect, test } from "vitest";
import { readJunit } from "../src/reports/junit-report.js";

const REPORT = `\uFEFF<?xml version="1.0"?>
<testsuites>
  <testsuite name="outer" file="a.rb">
    <testcase name="1.0 &lt;&#10;&#x263A;&amp;lt;" classname="A"><system-out>noise</system-out></testcase>
    <testsuite name="inner">
      <testcase name="fails" file="b.rb"><failure type="Oops" message="short"><![CDATA[a &lt; <b>]]></failure></testcase>
      <testcase name="errs"><skipped/><error message="boom">Error: boom</error></testcase>
    </testsuite>
    <testcase name="skips"><skipped/></testcase>
    <testcase name="off" status="notrun"/>
    <error message="hook"/>
  </testsuite>
</testsuites>`;

test("cases come in order, with their suites, file, status and words", () => {
  expect(readJunit(REPORT)).toMatchObject([
    { suites: ["outer"], name: "1.0 <\n☺&lt;", classname: "A", file: "a.rb", status: "passed", message: "" },
    { suites: ["outer", "inner"], file: "b.rb", status: "failed", type: "Oops", message: "short\na &lt; <b>" },
    { name: "errs", file: "a.rb", status: "failed", message: "Error: boom" },
    { name: "skips", status: "skipped" },
    { name: "off", status: "skipped" },
    { name: "", status: "failed", message: "hook" },
  ]);
  expect(readJunit('<testsuite name="alone"><testcase name="a"/></testsuite>')).toHaveLength(1);
  expect(readJunit("<testsuites/>")).toEqual([]);
});

test("a report that is missing, cut short anywhere, or other XML is not read", () => {
  const cut = Array.from(REPORT, (_, length) => REPORT.slice(0, length));
  for (const text of [undefined, "<html/>", "<testsuite/><testsuite/>", ...cut])
    expect(readJunit(text)).toBeUndefined();
});

test("declared entities are never expanded", () => {
  const declaring = (entity: string) =>
    readJunit(`<!DOCTYPE testsuite [<!ENTITY e ${entity}>]><testsuite><testcase name="&e;"/></testsuite>`);
  expect(declaring('"expanded"')).toMatchObject([{ name: "&e;" }]);
  expect(declaring('SYSTEM "outside.txt"')?.[0]?.name ?? "&e;").toBe("&e;");
});
