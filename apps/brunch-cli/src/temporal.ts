import type { Connect } from "@brunchkit/capabilities/internal/terminal";
import manifest from "../package.json" with { type: "json" };

/** Loads `@brunchkit/temporal` when a run first needs it. It is large and native, so it is installed apart from the CLI. */
export const connect: Connect = async (to) => {
  const temporal = await import("@brunchkit/temporal").catch((error: NodeJS.ErrnoException) => {
    const isAbsent = error.code === "ERR_MODULE_NOT_FOUND" && error.message.includes("'@brunchkit/temporal'");
    const message = `Workers need the package @brunchkit/temporal, which ${isAbsent ? "is not installed" : `does not load: ${error.message}`}.`;
    const hint = `Install version ${manifest.version} beside the CLI. In Brunch's checkout: npm ci && npm install --global --install-links ./packages/temporal`;
    // A transport's errors have a code and a hint, and the run reports this one as it does the others.
    throw Object.assign(new Error(message), { code: "temporal-missing", hint });
  });
  return temporal.connect(to);
};
