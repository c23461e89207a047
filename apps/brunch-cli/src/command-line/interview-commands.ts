import type { Command } from "commander";
import type { ChatFlags } from "../commands/chat.js";
import type { InterviewFlags } from "../commands/interview.js";
import { examples, someText, taking, type Wiring } from "./options.js";

/** The commands that talk a spec through. */
export function addInterviewCommands(program: Command, { session, finish }: Wiring): void {
  taking(program.command("interview"), "agent", "confine", "budget")
    .description("draw a spec out of you, one question at a time")
    .argument(
      "[spec]",
      "a stored spec's id, or a spec's file or folder (default: the latest unfinished interview)",
      someText,
    )
    .option("--new", "begin another spec, though an interview is unfinished")
    .option("--research", "let the interviewer search the web; needs the built-in agent")
    .addHelpText("after", examples("brunch interview", "brunch interview PRD.md --research", "brunch interview spec-2"))
    .action(async (spec: string | undefined, flags: InterviewFlags) =>
      finish(await (await import("../commands/interview.js")).interview(session, spec, flags)),
    );

  taking(program.command("chat"), "agent", "confine", "budget")
    .description("ask about a stored spec, have it edited, or answer a halted run")
    .argument(
      "[target]",
      "a spec's id opens a side chat, and a chat's id continues it (default: list the chats)",
      someText,
    )
    .argument("[message]", "say this, print the reply, and exit")
    .option("--edit", "let replies propose changes")
    .option("--accept <proposal>", "make the changes that a side chat proposed", someText)
    .addHelpText(
      "after",
      examples(
        "brunch chat",
        'brunch chat spec-1 "Why do we need #R3?"',
        "brunch chat spec-1 --edit",
        "brunch chat chat-2 --accept proposal-4",
      ),
    )
    .action(async (target: string | undefined, message: string | undefined, flags: ChatFlags) =>
      finish(await (await import("../commands/chat.js")).chatCommand(session, { ...flags, target, message })),
    );
}
