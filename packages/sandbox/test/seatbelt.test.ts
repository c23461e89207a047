import { readdirSync, readFileSync, rmSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { underSeatbelt } from "../src/confinement/seatbelt.js";

test("for sandbox-exec, a hidden home is denied, and replaced by links to what is shown and what stands in", () => {
  const top = scratchFolder();
  const HOME = `${top}/home`;
  writeFiles(top, { "home/diary": "", "home/.nvm/node": "node", "caches/npm/package": "ours", "work/file": "" });
  const { argv, env } = underSeatbelt(
    { argv: ["true"], cwd: top, env: { HOME } },
    {
      backend: "sandbox-exec",
      writable: [`${top}/work`],
      readOnly: [`${HOME}/.nvm`],
      hidden: [HOME],
      standIns: [
        { at: `${HOME}/.npm`, source: `${top}/caches/npm`, writable: true },
        { at: `${HOME}/.npmrc`, text: "settings" },
      ],
    },
  );
  const links = env["HOME"]!;
  onTestFinished(() => rmSync(links, { recursive: true }));
  expect(readdirSync(links).sort()).toEqual([".npm", ".npmrc", ".nvm"]);
  const seen = [".npm/package", ".npmrc", ".nvm/node"].map((file) => readFileSync(`${links}/${file}`, "utf8"));
  expect(seen).toEqual(["ours", "settings", "node"]);
  expect(argv[2]).toMatch(/\(deny file-read-data file-write\* \(subpath "[^"]+\/home"\)\)[^]*caches\/npm[^]*\.nvm/);
});
