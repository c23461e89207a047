import { readFileSync } from "node:fs";

/** The shell that starts and stops a worktree's services. A build puts the text in place of this file. */
export const SERVICES_SCRIPT = readFileSync(new URL("../../programs/services.sh", import.meta.url), "utf8");
