import type { Plan } from "@brunchkit/plan-contract";
import { epicOf, planOf, sliceOf } from "../testing/random-plans.js";
import { BASE_FILES, codeFor, testFile, type Turns } from "../testing/scripted-edits.js";

const EPIC_TEST = "tests/whole.test.mjs";

/** A plan whose run takes every kind of step. Three slices start side by side. */
export const PLAN: Plan = planOf(
  [
    sliceOf("a"),
    sliceOf("b"),
    sliceOf("c"),
    sliceOf("d", { depends_on: ["a"] }),
    sliceOf("f", { depends_on: ["b", "c"] }),
    sliceOf("g", { depends_on: ["a"], writes: ["src/g.mjs", "server.mjs"] }),
  ],
  {
    epics: [
      epicOf("e", {
        verification: [{ kind: "integration-test", target: EPIC_TEST }],
        reachability: { feature: "GET /g" },
        examples: [{ id: "shown", run: ["cat", "src/d.mjs"], expect: { includes: '"d"' } }],
      }),
    ],
  },
);

const server = (routes: readonly string[]): string => `import http from "node:http";
const routes = ${JSON.stringify(routes)};
http.createServer((q, s) => s.writeHead(routes.includes(q.url) ? 200 : 404).end()).listen(process.env.PORT, "127.0.0.1");
`;

/** The project that the plan starts from. */
export const FILES: Readonly<Record<string, string>> = { ...BASE_FILES, "server.mjs": server(["/"]) };

/** `b` disputes its test in vain, and `c` is wrong at first. An edit that is appended would show if it were made twice. */
export const TURNS: Turns = {
  b: { "code-writer": [{ result: { dispute: "It should be B." } }, codeFor("b")] },
  c: { "code-writer": [codeFor("c", {}, "wrong"), codeFor("c")] },
  d: { "code-writer": [{ append: { "src/d.mjs": 'export const value = "d";\n' } }] },
  g: { "code-writer": [codeFor("g", { "server.mjs": server(["/", "/g"]) })] },
  e: {
    "test-writer": [
      {
        write: {
          [EPIC_TEST]: testFile('import { value } from "../src/f.mjs";', { whole: 'assert.equal(value, "f")' }),
        },
      },
    ],
    grounder: [{ result: { boot: ["node", "server.mjs"], readyPath: "/", featurePath: "/g" } }],
  },
};
