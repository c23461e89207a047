import type { Command } from "commander";
import type { ServerFlags } from "../commands/served-workspace.js";
import { examples, taking, type Wiring } from "./options.js";

/** The commands that serve the workspace to other programs, on stdin and stdout. */
export function addServerCommands(program: Command, { session, finish }: Wiring): void {
  const server = (name: string): Command =>
    taking(program.command(name), "agent", "confine", "budget").option(
      "--research",
      "let the interviewer search the web; needs the built-in agent",
    );

  server("agent")
    .description("serve specs, chats, plans and runs as JSON lines")
    .addHelpText(
      "after",
      examples(
        `echo '{"id":1,"capability":"capability.list"}' | brunch agent`,
        "brunch agent --budget 5 < calls.jsonl",
      ),
    )
    .action(async (flags: ServerFlags) => finish(await (await import("../commands/agent.js")).agent(session, flags)));

  server("mcp")
    .description("serve the same as tools of the Model Context Protocol, on stdio")
    .addHelpText("after", examples("brunch mcp --budget 5    the command to give an MCP client"))
    .action(async (flags: ServerFlags) => finish(await (await import("../commands/mcp.js")).mcp(session, flags)));
}
