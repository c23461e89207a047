import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { scratchFolder, writeFiles } from "../../../../tools/testing/scratch-folder.js";
import { hasTool } from "../../../../tools/testing/tool-availability.js";
import { doctor } from "../../../project/src/doctor/doctor.js";
import { npmRegistry } from "../npm-registry.js";
import { project, testFile } from "../project.js";

test.for(["npm", "pnpm", "yarn", "bun"])(
  "in the sandbox, %s finds the user's registry, downloads a package once for all runs, and leaves their home alone",
  async (manager, { skip }) => {
    skip(!hasTool(manager) || !hasTool("bwrap"));
    const registry = await npmRegistry({ tiny: "module.exports = 1;\n" });
    const app = project({
      ".gitignore": "node_modules\n",
      "package.json": JSON.stringify({
        type: "module",
        scripts: { test: "node --test" },
        dependencies: { tiny: "1.0.0" },
      }),
      "tests/tiny.test.mjs": testFile('import tiny from "tiny";', { works: "assert.equal(tiny, 1)" }),
    });
    const settings = {
      ".npmrc": `registry=${registry.origin}\naudit=false\n`,
      ".yarnrc": `registry "${registry.origin}"\n`,
    };
    const elsewhere = scratchFolder();
    for (const home of [elsewhere, app.env["HOME"]!]) writeFiles(home, settings);
    await promisify(execFile)(manager, ["install"], {
      cwd: app.dir,
      env: { ...app.env, HOME: elsewhere, YARN_CACHE_FOLDER: `${elsewhere}/yarn` },
    });
    app.commit({}, "Lock");

    const counts = [];
    for (let runs = 0; runs < 2; runs += 1) {
      registry.downloads.length = 0;
      const { checks } = await doctor({ dir: app.dir, env: app.env, agent: "command:true", confine: "on" });
      expect(checks.filter(({ status }) => status === "error")).toEqual([]);
      counts.push(registry.downloads.length);
    }
    expect(counts).toEqual([1, 0]);
    expect(readdirSync(app.env["HOME"]!).sort()).toEqual(Object.keys(settings));
  },
);
