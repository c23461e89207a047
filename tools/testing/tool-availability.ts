import { findProgram } from "@brunchkit/sandbox/internal";

/**
 * Whether a program is on PATH, for `test.skipIf(!hasTool("bwrap"))`. A missing one is announced. Where
 * BRUNCH_TEST_ALL_TOOLS is set it throws instead, so that a machine meant to run every test cannot pass by skipping.
 */
export function hasTool(program: string): boolean {
  if (findProgram(program, { cwd: process.cwd(), env: { PATH: process.env["PATH"] } }) !== undefined) return true;
  if (process.env["BRUNCH_TEST_ALL_TOOLS"]) {
    throw new Error(`${program} is not on PATH, and BRUNCH_TEST_ALL_TOOLS forbids skipping the tests that need it.`);
  }
  console.warn(`Skipping the tests that need ${program}: it is not on PATH.`);
  return false;
}
