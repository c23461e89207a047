import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { epicOf, journalOf, planOf, reportOf, sliceOf } from "../../cook/test/project.js";
import { findBrowser } from "../../probe/src/internal.js";
import { cluster } from "./cluster.js";

const SERVER = `import http from "node:http";
http.createServer((q, s) => s.writeHead(q.url === "/" ? 200 : 404).end("No page")).listen(process.env.PORT, "127.0.0.1");
`;

test.skipIf(findBrowser(process.env).program === undefined)(
  "a worker's screenshot is in the run's folder, and linked from the report",
  async () => {
    const { app, worker, remotely } = cluster({ "server.mjs": SERVER });
    const probe = { boot: ["node", "server.mjs"], readyPath: "/", steps: [{ open: "/notes" }] };
    const plan = planOf([sliceOf("a")], { schema_version: 2, epics: [epicOf("e", { probe })] });
    await worker();
    const run = await app.cook(plan, { e: { "code-writer": [{ result: { blocked: "Where?" } }] } }, remotely);

    const probed = journalOf(run).filter(({ type, step }) => type === "step-ended" && step === "probe");
    expect(probed).toMatchObject([{ result: { worker: expect.any(String) } }]);
    const [, file = ""] = /\*\*failed\*\*: open \/notes \(\[screenshot\]\((.*?)\)/.exec(reportOf(run)) ?? [];
    expect(readFileSync(path.join(run.folder, file)).toString("latin1", 1, 4)).toBe("PNG");
  },
);
