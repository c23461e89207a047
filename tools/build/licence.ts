// npm packs a licence only from the package's own folder, so `prepack` puts it there and `postpack` takes it away.
import { copyFileSync, rmSync } from "node:fs";

if (process.argv[2] === "remove") rmSync("LICENSE");
else copyFileSync(new URL("../../LICENSE", import.meta.url), "LICENSE");
