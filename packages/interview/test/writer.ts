// A process that writes to the store in the folder that it is given. It starts on a line of input, so that several can race.
import { once } from "node:events";
import { rmSync, writeFileSync, writeSync } from "node:fs";
import { openSpecStore, type SpecStoreError } from "../src/index.js";

const [job = "", root = "", name = ""] = process.argv.slice(2);
const say = (value: unknown) => writeSync(1, `${JSON.stringify(value)}\n`);
say("ready");
await once(process.stdin, "data");
process.stdin.destroy();

function failureOf(work: () => void) {
  try {
    work();
    return undefined;
  } catch (error) {
    const { kind, code, message, hint } = error as SpecStoreError;
    return { kind, code, message, hint };
  }
}

if (job === "read-only") {
  say(
    [`${root}/used`, `${root}/new`].map((each) =>
      failureOf(() => openSpecStore(each, { BRUNCH_HOME: each }).createSpec()),
    ),
  );
} else {
  const store = openSpecStore(root, { BRUNCH_HOME: root });
  store.createSpec(name);
  const add = (contents: string[]) =>
    store.applyChangeset({
      specId: "spec-1",
      baseRevision: store.describeSpec("spec-1").revision,
      changes: contents.map((content) => ({ op: "add", kind: "requirement", content })),
      author: name,
      cause: job,
    });
  const many = Array.from({ length: 200 }, () => "words ".repeat(100));
  if (job === "race") {
    for (let made = 0; made < 25;) {
      const failure = failureOf(() => add([`${name} ${made}`]));
      if (!failure) made += 1;
      else if (failure.code !== "stale-revision") throw new Error(failure.message);
    }
  } else if (job === "endless") {
    for (;;) say(add(many).revision);
  } else {
    add(["kept"]);
    failureOf(() => writeFileSync(`${root}/filler`, Buffer.alloc(4 << 20)));
    const failure = failureOf(() => add(many));
    const during = store.describeSpec("spec-1");
    rmSync(`${root}/filler`);
    say({ failure, during, after: add(many).revision });
  }
  store.close();
}
