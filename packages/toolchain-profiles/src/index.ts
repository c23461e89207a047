export type { Listing } from "./listing.js";
export type { Fault, TestCase, TestRun } from "./test-run.js";
