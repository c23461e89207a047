import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { PROGRAMS } from "../src/programs.inlined.js";

const FOLDER = fileURLToPath(new URL("../programs", import.meta.url));
const FILES = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).filter((name) =>
  /\.([cm]js|py|rb|sh|gradle)$/.test(name),
);

test("every file among the programs is one that a build takes in", () => {
  const texts = Object.values(PROGRAMS);
  expect(FILES.filter((name) => !texts.includes(readFileSync(path.join(FOLDER, name), "utf8")))).toEqual([]);
  expect(FILES).toHaveLength(texts.length);
});

test.each(FILES.filter((name) => name.endsWith(".sh")))("%s parses as POSIX shell", (name) => {
  expect(spawnSync("sh", ["-n", name], { cwd: FOLDER, encoding: "utf8" })).toMatchObject({ status: 0, stderr: "" });
});
