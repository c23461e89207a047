import type { RunState } from "../run-state.js";

/** A run without the paths of the machine that it ran on, or the screenshots that only its folder has. */
export function shareable(state: RunState): RunState {
  const { started, ended, warnings } = state;
  const inProse = withoutOwnFolders(state);
  // Brunch's own messages name files wherever they are. A writer's `/etc/app.conf` is about the product, and stays.
  const inMessage = (text: string): string => inProse(text).replace(ANY_PATH, "…/$1");
  const shared = mapTexts(state, inProse) as RunState;
  return {
    ...shared,
    started: { ...shared.started, agent: { ...started.agent, label: inMessage(started.agent.label) } },
    warnings: new Set([...warnings].map(inMessage)),
    ended: ended && { ...ended, problem: ended.problem && inMessage(ended.problem) },
  };
}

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
  return (text) => text.replace(root, (path) => (path.endsWith("/") ? "" : ".")).replace(home, "~");
}

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

function mapTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === "string") return value.includes("/") ? change(value) : value;
  if (Array.isArray(value)) return value.map((each) => mapTexts(each, change));
  if (value instanceof Map) return new Map([...value].map(([key, each]) => [key, mapTexts(each, change)]));
  if (typeof value !== "object" || value === null || value instanceof Set) return value;
  const kept = Object.entries(value).filter(([key]) => key !== "screenshot");
  return Object.fromEntries(kept.map(([key, each]) => [key, mapTexts(each, change)]));
}
