// Prints the name of each `node:test` test that calls `t.skip()` or `t.todo()`, which Deno reports as passed.
import test from "node:test";

const { log } = console;
let watching = false;
function watch(context) {
  if (watching) return;
  watching = true;
  const shared = Object.getPrototypeOf(context);
  for (const method of ["skip", "todo"]) {
    const original = shared[method];
    shared[method] = function (...args) {
      log("\nSkipped while running: " + (this.fullName ?? this.name));
      return original.apply(this, args);
    };
  }
}
try {
  test.beforeEach(watch);
} catch {
  // An older Deno has no such hook.
}
