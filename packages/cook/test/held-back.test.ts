import { expect, test } from "vitest";
import { besideTarget, visibleProblems } from "../src/work/held-back.js";

test.each([
  ["tests/fee.test.mjs", 1, "tests/fee-more.test.mjs"],
  ["src/fee.unit.spec.tsx", 2, "src/fee-more2.unit.spec.tsx"],
  ["test/fee.js", 1, "test/fee-more.js"],
  ["fee_test.ts", 1, "fee_more_test.ts"],
  ["tests/test_fee.py", 1, "tests/test_fee_more.py"],
  ["pkg/fee_test.go", 1, "pkg/fee_more_test.go"],
  ["spec/fee_spec.rb", 1, "spec/fee_more_spec.rb"],
  ["src/test/java/FeeTest.java", 2, "src/test/java/FeeMore2Test.java"],
  ["Shop.Tests/FeeTests.cs", 1, "Shop.Tests/FeeMoreTests.cs"],
  ["crates/shop/tests/fee.rs", 1, "crates/shop/tests/fee_more.rs"],
  ["tests/it/fee.rs", 1, undefined],
  ["tests/fee_test.cpp", 1, undefined],
  ["tests/fee", 1, undefined],
])("beside %s, file %i of held-back cases is %s", (target, number, expected) => {
  expect(besideTarget(target, number)).toBe(expected);
});

test.each([
  ["shop/a_more_test.go", "fails: got 7", undefined],
  ["shop/a_test.go", "fails: got 7", "fails: got 7"],
  ["shop/a_test.go", "# shop\n./a_more_test.go:6:1: 777\n./a_test.go:5:1: no Fee", "# shop\n./a_test.go:5:1: no Fee"],
  ["shop/a_test.go", "# shop\n./a_more_test.go:6:1: 777", undefined],
])("while cases are held back, a problem of %s that says %j is told as %j", (file, message, told) => {
  const [problem] = visibleProblems([{ kind: "fault", file, message }], ["shop/a_more_test.go"]);
  expect(problem?.message).toBe(told);
});
