import path from "node:path";
import { type Environment, findProgram } from "@brunchkit/sandbox";

/** An ACP agent that has a shorthand. */
export interface KnownAgent {
  /** The shorthand, which is also the program that its users know it by. */
  readonly name: string;
  /** What speaks ACP: that program, or an adapter for it. */
  readonly argv: readonly [string, ...string[]];
  readonly npmPackage: string;
  /** How to sign in, as the start of a sentence. */
  readonly login: string;
  /** What it writes to, outside the folder that it works in. */
  readonly state: (places: Places) => { readonly folders: readonly string[]; readonly files?: readonly string[] };
}

/** Gives the folder that a variable names or, failing that, a path under the user's home. */
type Places = (variable: string, underHome: string) => string;

/** The agents that have a shorthand. */
export const KNOWN_AGENTS: readonly KnownAgent[] = [
  {
    name: "claude",
    argv: ["claude-agent-acp"],
    npmPackage: "@agentclientprotocol/claude-agent-acp",
    login: "Run `claude` and sign in, or set ANTHROPIC_API_KEY",
    state: (place) => ({
      folders: [place("CLAUDE_CONFIG_DIR", ".claude")],
      files: [path.join(place("CLAUDE_CONFIG_DIR", "."), ".claude.json")],
    }),
  },
  {
    name: "codex",
    argv: ["codex-acp"],
    npmPackage: "@agentclientprotocol/codex-acp",
    login: "Run `codex login`",
    state: (place) => ({ folders: [place("CODEX_HOME", ".codex")] }),
  },
  {
    name: "gemini",
    argv: ["gemini", "--acp"],
    npmPackage: "@google/gemini-cli",
    login: "Run `gemini` and sign in, or set GEMINI_API_KEY",
    state: (place) => ({ folders: [path.join(place("GEMINI_CLI_HOME", "."), ".gemini")] }),
  },
  {
    name: "opencode",
    argv: ["opencode", "acp"],
    npmPackage: "opencode-ai",
    login: "Run `opencode auth login`, or set your provider's key",
    state: (place) => ({
      folders: [
        place("XDG_CONFIG_HOME", ".config"),
        place("XDG_DATA_HOME", ".local/share"),
        place("XDG_STATE_HOME", ".local/state"),
        place("XDG_CACHE_HOME", ".cache"),
      ].map((base) => path.join(base, "opencode")),
    }),
  },
];

const LAUNCHERS = new Set(["env", "node", "npx", "bunx", "pnpx"]);

/** The known agent that a command line starts, directly or through a launcher such as `env`. */
export function knownAgentIn(words: readonly string[]): KnownAgent | undefined {
  // Only the program counts: an argument such as `--model gemini` must open no folder.
  const started = words.find((word) => !LAUNCHERS.has(path.basename(word)) && !/^(-|\w+=)/.test(word)) ?? "";
  const name = started.replace(/(?<=.)@[^/@]+$/, "");
  return KNOWN_AGENTS.find(({ argv, npmPackage }) => path.basename(name) === argv[0] || name === npmPackage);
}

/** The command that installs what a shorthand starts. */
export const installCommand = ({ npmPackage }: KnownAgent): string => `npm install --global ${npmPackage}`;

/** Sentences that name the known agents on PATH, and the flag for each. None of them is started. */
export function agentsOnPath(where: { cwd: string; env: Environment }): string[] {
  const has = (program: string): boolean => findProgram(program, where) !== undefined;
  const found = KNOWN_AGENTS.flatMap((agent) => {
    if (has(agent.argv[0])) return [`--agent ${agent.name}`];
    return has(agent.name) ? [`--agent ${agent.name} (after \`${installCommand(agent)}\`)`] : [];
  });
  return found.length === 0 ? [] : [`Found on PATH: ${found.join(", ")}.`];
}
