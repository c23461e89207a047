import { expect, test } from "vitest";
import { takenNumbers } from "../src/changes/series.js";

test.each<[string, string[], string, string, boolean]>([
  ["padded numbers", [], "db/0002_a.sql", "db/0002_b.sql", true],
  ["Flyway's versions", [], "db/migration/V2__a.sql", "db/migration/V2__b.sql", true],
  ["Prisma's folders", [], "m/20260101120000_a/migration.sql", "m/20260101120000_b/migration.sql", true],
  ["decision records", [], "docs/adr/7-a.md", "docs/adr/7-b.md", true],
  ["different numbers", [], "db/0002_a.sql", "db/0003_b.sql", false],
  ["different apps", [], "a/migrations/0002_a.py", "b/migrations/0002_b.py", false],
  ["the two halves of one", [], "db/0002_a.up.sql", "db/0002_a.down.sql", false],
  ["posts of one day", [], "posts/20260101-a.md", "posts/20260101-b.md", false],
  ["names that are no series", [], "pages/404-a.html", "pages/404-b.html", false],
  ["a folder that shares numbers already", ["t/01-x.js", "t/01-y.js"], "t/02-a.js", "t/02-b.js", false],
])("whether a number is taken: %s", (_, base, landed, added, isTaken) => {
  const taken = takenNumbers({ base, merged: [...base, landed, added], added: [added] });
  expect(taken.map(({ message }) => message)).toEqual(
    isTaken ? [expect.stringContaining(landed.replace("/migration.sql", ""))] : [],
  );
});
