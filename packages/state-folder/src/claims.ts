import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { type Holder, isAlive } from "./process-identity.js";

/** Whether a living process holds the run in a folder. */
export const isHeld = (folder: string): boolean => latestClaim(folder).holder !== undefined;

/** The number of the latest claim on a run, and its holder if that is alive. */
export function latestClaim(folder: string): { number: number; holder?: Holder } {
  const claims = path.join(folder, "holders");
  let number = 0;
  try {
    number = Math.max(0, ...readdirSync(claims).map(Number).filter(Number.isInteger));
    const holder = JSON.parse(readFileSync(path.join(claims, String(number)), "utf8")) as Holder;
    return isAlive(holder) ? { number, holder } : { number };
  } catch {
    // There is no claim, or it has been given up.
    return { number };
  }
}
