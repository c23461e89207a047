import type { CookOptions, RunPolicy } from "@brunchkit/cook";
import { showRun } from "../petrinaut/show-run.js";
import { type StreamFlags, viewerUrl } from "../petrinaut/viewer-url.js";
import { openProgressView, type ProgressView } from "./progress-view.js";
import type { Session } from "./session.js";

export interface WatchFlags extends StreamFlags {
  readonly petrinautFold?: RunPolicy["petrinaut"]["fold"];
  readonly petrinautLanes?: RunPolicy["petrinaut"]["lanes"];
  readonly petrinautTokens?: boolean;
}

interface Watch extends Omit<ProgressView, "close"> {
  readonly petrinaut: CookOptions["petrinaut"];
  readonly close: () => Promise<void>;
}

/** Shows a run on the terminal, and in Petrinaut if asked. Throws at once if there is no address for that. */
export function watchRun(session: Session, flags: WatchFlags): Watch {
  const viewer = flags.petrinautStream ? viewerUrl(flags) : undefined;
  const { say, onProgress, close } = openProgressView(session);
  let showing: Promise<{ readonly close: () => Promise<void> } | void> | undefined;
  return {
    say,
    petrinaut: { fold: flags.petrinautFold, lanes: flags.petrinautLanes, tokens: flags.petrinautTokens },
    onProgress(news, summary) {
      onProgress(news, summary);
      if (!viewer) return;
      showing ??= showRun(say, summary(), { ...flags, viewer }).catch(({ message }: Error) =>
        say(`The run goes on with no stream, since none could be served: ${message}`),
      );
    },
    async close() {
      close();
      await (await showing)?.close();
    },
  };
}
