import { checkCertificate } from "@brunchkit/petri-net";
import type { CertificateCheck } from "@brunchkit/petri-net/internal";
import type { Plan } from "@brunchkit/plan-contract";
import { type Compiled, type CompileOptions, compilePlan } from "./compile-plan.js";

/** The checker's verdict on a plan's net, and how large that is. */
export interface Proof extends CertificateCheck {
  readonly places: number;
  readonly transitions: number;
}

/** Compiles a plan, and has its certificate checked. */
export function provePlan(plan: Plan, options: CompileOptions = {}): Proof {
  const { net, certificate } = compilePlan(plan, options);
  return { ...checkCertificate(net, certificate), places: net.places.length, transitions: net.transitions.length };
}

/**
 * How a run may end, as the `properEnd` of `explore` and `toPromela`: each unit is done, halted or blocked, and the pool
 * and the write locks are back.
 */
export const properEndOf = ({ net, units }: Compiled): { places: string[]; tokens: number }[] => [
  ...units.map(({ id }) => ({ places: ["done", "halted", "blocked"].map((end) => `${id}:${end}`), tokens: 1 })),
  ...net.places.filter(({ unit }) => unit === undefined).map(({ id, initial }) => ({ places: [id], tokens: initial })),
];
