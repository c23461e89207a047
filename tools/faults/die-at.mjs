// Preloaded into the CLI. It counts the calls that change a file or a database, and at the one numbered DIE_AT the
// process sends itself SIGKILL, having said on stderr which call that was.
import fs from "node:fs";
import { createRequire, syncBuiltinESMExports } from "node:module";

const CHANGES = ["mkdir", "rename", "copyFile", "writeFile", "utimes", "rm", "rmdir", "unlink"];
let calls = 0;

function count(owner, name, isChange = () => true) {
  const real = owner[name];
  owner[name] = function (...args) {
    if (isChange(String(args[0])) && (calls += 1) === Number(process.env.DIE_AT)) {
      fs.writeSync(2, `Died at ${name}\n`);
      process.kill(process.pid, "SIGKILL");
    }
    return real.apply(this, args);
  };
}

for (const name of CHANGES) count(fs, `${name}Sync`);
syncBuiltinESMExports();
const { prototype } = createRequire(import.meta.url)("libsql");
count(prototype, "exec", (sql) => !sql.startsWith("BEGIN DEFERRED"));
count(prototype, "prepare", (sql) => sql.startsWith("INSERT"));
