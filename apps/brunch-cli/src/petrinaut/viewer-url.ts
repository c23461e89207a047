import { readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { CookError } from "@brunchkit/cook";

export interface StreamFlags {
  readonly petrinautStream?: boolean;
  readonly petrinautUrl?: string;
  readonly petrinautOpen?: boolean;
}

/** Where Petrinaut is: by the flag, the shell, or `.env` in the working folder. Nothing else is taken from that file. */
export function viewerUrl({ petrinautUrl }: StreamFlags): URL {
  const given = petrinautUrl ?? (process.env["PETRINAUT_URL"] || fromDotEnv());
  const url = given && URL.canParse(given) ? new URL(given) : undefined;
  if (url && ["http:", "https:"].includes(url.protocol)) return url;
  const message = given
    ? `Petrinaut's address, "${given}", is not an http or https URL.`
    : "There is no address for Petrinaut.";
  const hint = "Pass --petrinaut-url, or set PETRINAUT_URL in the shell or in .env.";
  throw new CookError("input", [{ code: "no-petrinaut-url", severity: "error", message, hint }]);
}

function fromDotEnv(): string | undefined {
  try {
    const text = readFileSync(".env", "utf8")
      .replace(/^\uFEFF/, "")
      .replaceAll("\r\n", "\n");
    return (parseEnv(text) as NodeJS.Dict<string>)["PETRINAUT_URL"];
  } catch {
    return undefined;
  }
}
