import type { Proof } from "@brunchkit/net-compiler";
import { plural } from "./text.js";

/** What the certificate shows, or why it does not. */
export const proofLine = ({ certified, problems, places, transitions }: Proof): string =>
  certified
    ? `every run ends with each slice done, halted or blocked (${plural(places, "place")}, ${plural(transitions, "transition")})`
    : `not certified: ${problems.join(" ")}`;
