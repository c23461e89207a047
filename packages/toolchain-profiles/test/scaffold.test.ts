import { expect, test } from "vitest";
import { profiles } from "../src/index.js";
import { projectName, scaffoldOf } from "../src/scaffold.js";

test.each([
  [["My Shop (v2)", "Title"], "my-shop-v2"],
  [["Café"], "cafe"],
  [["내 앱", "Short links"], "short-links"],
  [["app", "Short links"], "short-links"],
  [["2048"], "project-2048"],
  [["test"], "test-project"],
  [["log"], "log-project"],
  [["내 앱", ""], "app"],
])("%j names a project %s", (wishes, name) => expect(projectName(wishes)).toBe(name));

test("a scaffold is given the name wherever it has one, as its stack spells it", () => {
  const named = Object.assign({}, ...profiles.map((profile) => scaffoldOf(profile, "my-shop")));
  expect(JSON.parse(named["package.json"]).name).toBe("my-shop");
  expect(named["go.mod"]).toMatch(/^module my-shop\n/);
  for (const file of ["Cargo.toml", "Cargo.lock", "pyproject.toml"]) expect(named[file]).toContain('name = "my-shop"');
  expect(named["src/lib.rs"]).toContain("`my_shop`");
  for (const profile of profiles) expect(scaffoldOf(profile)).toEqual(profile.scaffold);
});
