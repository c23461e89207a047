import { handOver, indexNet } from "../indexed-net.js";
import { type Net, NetError, type Transition } from "../net.js";
import type { Certificate, CertificateCheck } from "./certificate.js";
import { gatherExits } from "./exits.js";
import { readLabelling } from "./labelling.js";
import { moveReader } from "./move.js";
import { stepProblems } from "./steps.js";

const MAX_PROBLEMS = 20;

/**
 * Tests a certificate against a net's arcs, in time linear in their sizes, and never throws. If it is certified, then
 * whatever outcomes the steps have, every run is finite and ends with each unit done, halted or blocked and each
 * resource full.
 *
 * Finite, as each move raises a rank or spends what nothing puts back. Never stuck, as the holder of the resource
 * latest in the order can move, and if nothing is held, the first unit that has not ended can.
 */
export function checkCertificate(net: Net, certificate: Certificate): CertificateCheck {
  const problems = problemsOrDamage(net, certificate);
  if (problems.length > MAX_PROBLEMS) {
    problems.splice(MAX_PROBLEMS, Infinity, `And ${problems.length - MAX_PROBLEMS} more.`);
  }
  return { certified: problems.length === 0, problems };
}

function problemsOrDamage(net: Net, certificate: Certificate): string[] {
  try {
    return problemsOf(net, certificate);
  } catch (error) {
    // Either may be JSON from anywhere, and a part of the wrong type fails where it is read.
    return [error instanceof NetError ? error.message : `The net or its certificate is damaged: ${String(error)}`];
  }
}

function problemsOf(net: Net, certificate: Certificate): string[] {
  if (net.format !== 1) return ["The net is not of format 1."];
  const indexed = indexNet(net);
  const labelling = readLabelling(net, certificate);
  const readMove = moveReader(indexed, labelling);
  const exits = gatherExits(indexed, labelling);
  const routes = { from: new Int32Array(net.transitions.length), to: new Int32Array(net.transitions.length) };
  const problems: string[] = [];
  for (let at = 0; at < net.transitions.length; at += 1) {
    const { id, unit } = net.transitions[at] as Transition;
    const move = readMove(at);
    if (typeof move === "string") problems.push(`"${id}" ${move}.`);
    else if (unit !== net.places[move.from]?.unit)
      problems.push(`"${id}" moves the token of a unit that is not its own.`);
    else {
      routes.from[at] = move.from;
      routes.to[at] = move.to;
      exits.add(move);
    }
  }
  // What follows reasons from every move, so it would only echo these.
  if (problems.length > 0) return problems;
  const rest = [
    ...stepProblems(indexed, labelling, routes),
    ...exits.traps().map((place) => `"${net.places[place]?.id}" does not have an exit in every case.`),
  ];
  if (rest.length === 0) handOver(indexed);
  return rest;
}
