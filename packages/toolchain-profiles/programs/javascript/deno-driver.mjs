// A Deno program that runs its arguments, `test` and the flags, once for each file, and appends one JSON line for each.
// In a single run, one file that does not load or type-check stops them all with no report; and the report files a test
// under the module that declared it, which for `describe` and `it` is a library.
const { report, files, preload, rest } = JSON.parse(Deno.readTextFileSync(new URL("settings.json", import.meta.url)));

const note = (event) => Deno.writeTextFileSync(report, JSON.stringify(event) + "\n", { append: true });
const read = (path) => Deno.readTextFile(path).catch(() => undefined);

async function deno(args) {
  const { code, signal, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, stdin: "null" }).output();
  return { code, signal, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

let args = [...Deno.args, "--permit-no-files"];
// Checking types is the slow part. If all the files pass together, it is not done again for each.
if (files.length > 1 && !args.includes("--no-check") && (await deno([...args, "--no-run", ...files])).code === 0) {
  args = [...args.filter((flag) => !/^--(no-)?check(=|$)/.test(flag)), "--no-check"];
}
const [major, minor] = Deno.version.deno.split(".").map(Number);
const canPreload = major > 2 || (major === 2 && minor >= 4);

let failed = false;
const waiting = files.entries();
async function work() {
  for (const [index, file] of waiting) {
    const junit = report + "." + index + ".xml";
    const watch = canPreload && (await read(file))?.includes("node:test") ? ["--preload=" + preload] : [];
    const ended = await deno([
      ...args,
      ...watch,
      "--junit-path=" + junit,
      file,
      ...(rest.length > 0 ? ["--", ...rest] : []),
    ]);
    const skipped = [...ended.stdout.matchAll(/^Skipped while running: (.*)$/gm)].map((match) => match[1]);
    const stdout = ended.stdout.slice(-100000);
    const stderr = ended.stderr.slice(-100000);
    note({ ...ended, file, stdout, stderr, skipped, junit: await read(junit) });
    console.log(stdout + stderr);
    failed ||= ended.code !== 0;
  }
}
const jobs = args.includes("--parallel") ? Number(Deno.env.get("DENO_JOBS")) || navigator.hardwareConcurrency : 1;
await Promise.all(Array.from({ length: jobs }, work));
note({ end: true });
Deno.exitCode = failed ? 1 : 0;
