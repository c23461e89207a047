// A user's program. It is copied to an empty project and compiled there, against the installed tarballs.
import { compilePlan } from "@brunchkit/net-compiler";
import { createScheduler } from "@brunchkit/petri-net";
import { readPlan } from "@brunchkit/plan-contract";

const read = readPlan(`
epics: [{ id: text, summary: Text tools }]
slices:
  - id: slug
    epic_id: text
    definition: Export slug(title).
    verification: [{ kind: unit-test, target: tests/slug.test.ts }]
`);
if (!read.ok) throw new Error(`The plan was refused: ${JSON.stringify(read.findings)}`);

const { net } = compilePlan(read.plan);
if (!net.transitions.some(({ unit }) => unit === "slug")) throw new Error("The net has nothing for the slice.");
if (!createScheduler(net).fireNext()) throw new Error("The net cannot start.");

/** Never called. Each line would compile if a package's types were `any`. */
export const misuses = (): unknown[] => [
  // @ts-expect-error A plan is read from text or bytes.
  readPlan(1),
  // @ts-expect-error A plan has epics and slices.
  compilePlan({}),
  // @ts-expect-error A net has no such field.
  net.slices,
];
