import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { CHECKOUT, failOn, librariesOf, type Release } from "../release.js";

const PRD = "# Bikes\n\n## Requirements\n\n- FR-1: A rider can unlock a bike.\n";

/**
 * Runs the first example in each library's README, in the demo's app inside a project that has them all installed.
 * A comment after a `console.log` is what that line must print.
 */
export async function runReadmeExamples(release: Release, project: string): Promise<void> {
  const app = path.join(project, "app");
  const problems: string[] = [];
  const git = (...args: string[]): Promise<string> =>
    release.run(app, "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", ...args);
  cpSync(path.join(CHECKOUT, "examples/demo/app"), app, { recursive: true });
  await git("init", "--quiet");
  for (const message of ["Start", "Add a PRD"]) {
    await git("add", "--all");
    await git("commit", "--quiet", "--no-gpg-sign", "--message", message);
    writeFileSync(path.join(app, "PRD.md"), PRD);
  }
  for (const { manifest, unpacked } of librariesOf(release)) {
    const [, code] = /^```js\n([^]*?)^```$/m.exec(readFileSync(path.join(unpacked, "README.md"), "utf8")) ?? [];
    if (code === undefined) {
      problems.push(`The README of ${manifest.name} has no example.`);
      continue;
    }
    const file = path.join(project, "example.mjs");
    writeFileSync(file, code);
    try {
      const printed = await release.run(app, "node", file);
      const promised = [...code.matchAll(/console\.log\(.*\); \/\/ (.+)/g)].map(([, line = ""]) => line);
      if (printed === "" || !promised.every((line) => printed.split("\n").includes(line)))
        problems.push(`The example of ${manifest.name} does not print what it says:\n${printed}`);
    } catch (error) {
      problems.push(`The example of ${manifest.name} fails. ${(error as Error).message}`);
    }
  }
  failOn(problems);
}
