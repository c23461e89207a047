import { expect, test } from "vitest";
import { howToStart } from "../src/new-project/how-to-start.js";

const manifest = (fields: object) => ({ "package.json": JSON.stringify(fields) });

test.each<[string, Record<string, string>, string | undefined]>([
  ["node-test", manifest({ scripts: { dev: "x", start: "y" } }), "npm start"],
  ["node-vitest", manifest({ scripts: { dev: "x" }, devDependencies: { vitest: "4" } }), "npm install && npm run dev"],
  [
    "node-test",
    { ...manifest({ bin: { shop: "./bin/my shop.mjs" } }), "bin/my shop.mjs": "" },
    "node 'bin/my shop.mjs'",
  ],
  ["node-vitest", { ...manifest({ bin: "dist/cli.js" }), "src/cli.ts": "" }, "npx tsx src/cli.ts"],
  ["node-test", { ...manifest({}), "src/index.mjs": "" }, undefined],
  ["bun", manifest({ scripts: { start: "x" } }), "bun run start"],
  ["deno", { "deno.json": '{"tasks":{"start":"x"}}' }, "deno task start"],
  ["cargo", { "src/main.rs": "" }, "cargo run"],
  ["cargo", { "src/bin/shop.rs": "" }, "cargo run --bin shop"],
  ["cargo", { "src/lib.rs": "" }, undefined],
  ["go", { "cmd/shop/main.go": "" }, "go run ./cmd/shop"],
  ["pytest", { "src/shop/__main__.py": "" }, "PYTHONPATH=src python3 -m shop"],
  [
    "pytest",
    { "pyproject.toml": '[project.scripts]\nshop = "shop:main"\n' },
    "python3 -m venv .venv && .venv/bin/pip install -e . && .venv/bin/shop",
  ],
])("a %s project with %j is started by %s", (profile, files, start) => {
  const found = howToStart({ files: Object.keys(files), texts: new Map(Object.entries(files)) }, profile);
  expect([found.start, found.test]).toEqual([start, expect.stringContaining("test")]);
});
