import { CookError, type Connect } from "@brunchkit/cook";
import manifest from "../../package.json" with { type: "json" };

/** Loads `@brunchkit/temporal` when a run first needs it. It is large and native, so it is installed apart from the CLI. */
export const connect: Connect = async (to) => {
  const temporal = await import("@brunchkit/temporal").catch((error: NodeJS.ErrnoException) => {
    const isAbsent = error.code === "ERR_MODULE_NOT_FOUND" && error.message.includes("'@brunchkit/temporal'");
    throw new CookError("environment", [
      {
        code: "temporal-missing",
        severity: "error",
        message: `Workers need the package @brunchkit/temporal, which ${isAbsent ? "is not installed" : `does not load: ${error.message}`}.`,
        hint: `Install version ${manifest.version} beside the CLI. In Brunch's checkout: npm ci && npm install --global --install-links ./packages/temporal`,
      },
    ]);
  });
  return temporal.connect(to);
};
