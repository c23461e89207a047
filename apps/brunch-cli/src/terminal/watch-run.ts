import type { InputOf, RunSummary } from "@brunchkit/capabilities/internal/terminal";
import { showRun, type StreamFlags, viewerUrl } from "./petrinaut.js";
import { openProgressView, type ProgressView } from "./progress-view.js";
import type { AgentFlags, Session } from "./session.js";

type PetrinautView = NonNullable<InputOf<"run.cookAttended">["petrinaut"]>;

export interface WatchFlags extends StreamFlags, Pick<AgentFlags, "agent" | "confine"> {
  readonly ui?: boolean;
  readonly petrinautFold?: PetrinautView["fold"];
  readonly petrinautLanes?: PetrinautView["lanes"];
  readonly petrinautTokens?: boolean;
}

interface Watch extends Omit<ProgressView, "close"> {
  readonly petrinaut: PetrinautView;
  readonly close: () => Promise<void>;
}

/** Shows a run on the terminal, and in the browser or Petrinaut if asked. Throws at once if Petrinaut has no address. */
export function watchRun(session: Session, flags: WatchFlags): Watch {
  const viewer = flags.petrinautStream ? viewerUrl(flags) : undefined;
  const { say, onProgress, close } = openProgressView(session);
  const { agent, confine } = flags;
  let showing: Promise<{ readonly close: () => Promise<void> } | void>[] | undefined;
  const without =
    (what: string) =>
    ({ message }: Error) =>
      say(`The run goes on with no ${what}, since none could be served: ${message}`);
  const show = (run: RunSummary): NonNullable<typeof showing> => [
    ...(viewer ? [showRun(say, run, { ...flags, viewer }).catch(without("stream"))] : []),
    ...(flags.ui
      ? [
          import("./web-page.js")
            .then(({ showRunPage }) => showRunPage({ ...session, say }, run, { agent, confine }))
            .catch(without("page")),
        ]
      : []),
  ];
  return {
    say,
    petrinaut: { fold: flags.petrinautFold, lanes: flags.petrinautLanes, tokens: flags.petrinautTokens },
    onProgress(news, summary) {
      onProgress(news, summary);
      showing ??= show(summary());
    },
    async close() {
      close();
      for (const shown of showing ?? []) await (await shown)?.close();
    },
  };
}
