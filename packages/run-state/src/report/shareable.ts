import type { RunState } from "../run-state.js";
import { mapTexts } from "./map-texts.js";

/** A run without secrets, the paths of the machine that it ran on, or the screenshots that only its folder has. */
export function shareable(state: RunState, redact: (text: string) => string): RunState {
  const inProse = withoutOwnFolders(state);
  // A probe's variables may hold anything.
  const shared = mapTexts(state, (text) => inProse(redact(text)), ["screenshot", "env"]);
  const { started, ended, warnings } = shared;
  // Brunch's own messages name files wherever they are. A writer's `/etc/app.conf` is about the product, and stays.
  const inMessage = (text: string): string => text.replace(ANY_PATH, "…/$1");
  const label = started.agent.label.replace(COMMAND_LINE, "");
  return {
    ...shared,
    started: { ...started, agent: { ...started.agent, label } },
    warnings: new Set([...warnings].map(inMessage)),
    ended: ended && { ...ended, problem: ended.problem && inMessage(ended.problem) },
  };
}

/** The program and the arguments of an agent that the user named. */
const COMMAND_LINE = /(?<=\b(?:command|acp)) \(.*/s;

/** Where a path can begin: not within a word, another path or an address, nor after the method of a request. */
const START = String.raw`(?<![\w./~…-])(?<!\b(?:GET|HEAD|POST|PUT|PATCH|DELETE|open) )(?:file://)?`;
const NAME = String.raw`[^\s/"'\x60:,;()<>]+`;
const END = String.raw`(?![\w-]|\.\w)`;
const ANY_PATH = new RegExp(`${START}~?(?:/${NAME})+/(${NAME})`, "g");
const HOME = /^(?:(?:\/var)?\/home|\/Users)\/[^/]+|^\/root(?=\/|$)/;

/** A path in the repository or a worktree is given from its root, and one in the home folder from `~`. */
function withoutOwnFolders({ started: { runId, repo, policy }, ended }: RunState): (text: string) => string {
  const roots = [...new Set([repo, ended?.repo, policy.out, policy.agentDir])]
    .flatMap((folder) => (folder && folder.length > 1 ? folder : []))
    .toSorted((a, b) => b.length - a.length);
  const homes = [...new Set(roots.flatMap((folder) => HOME.exec(folder)?.[0] ?? []))].map(literal);
  const ofTheRun = `(?:/${NAME}){1,30}/${literal(runId)}(?:/(?<pool>${NAME})/\\k<pool>-\\d+)?`;
  const root = new RegExp(`${START}(?:${[ofTheRun, ...roots.map(literal)].join("|")})${END}/?`, "g");
  const home = new RegExp(`${START}(?:${[...homes, `/(?:home|Users)/${NAME}(?=/\\.)`].join("|")})${END}`, "g");
  return (text) =>
    text.includes("/") ? text.replace(root, (path) => (path.endsWith("/") ? "" : ".")).replace(home, "~") : text;
}

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
