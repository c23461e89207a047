import { redactSecrets } from "@brunchkit/agent-host/prompt";
import { GitError, type Repository } from "@brunchkit/git-workspace";
import { type listRefs, treeOfFiles, writeCommit } from "@brunchkit/git-workspace/internal";
import { unitRef } from "@brunchkit/run-state/internal";
import * as Effect from "effect/Effect";
import * as Schedule from "effect/Schedule";

/** A repository, and the git remote through which it trades one run's commits. */
export interface RunRemote {
  readonly repository: Repository;
  readonly remote: string;
  readonly runId: string;
}

const FILE = "parcel.json";

/** A run's ref on the remote. */
const remoteRef = ({ runId }: Pick<RunRemote, "runId">, name: string): string => unitRef(runId, `@post/${name}`);

/** Makes a commit that holds a JSON value. Its parents are the commits that the value names, so they travel with it. */
export function commitJson(
  repository: Repository,
  { value, parents, message }: { value: object; parents: readonly string[]; message: string },
): Effect.Effect<string, GitError> {
  return Effect.flatMap(treeOfFiles(repository, new Map([[FILE, JSON.stringify(value)]])), (tree) =>
    writeCommit(repository, { tree, parents, message: `${message}\n` }),
  );
}

export function readJsonCommit<Value>({ git }: Repository, commit: string): Effect.Effect<Value, GitError> {
  return Effect.tryMap(git(["cat-file", "blob", "--end-of-options", `${commit}:${FILE}`]), {
    try: ({ stdout }) => JSON.parse(stdout) as Value,
    catch: () => new GitError({ message: `The ${FILE} of ${commit} is not JSON.` }),
  });
}

/** Points refs on the remote at commits, and deletes those that are given null. */
export function pushRefs(
  runRemote: RunRemote,
  refs: ReadonlyMap<string, string | null>,
): Effect.Effect<void, GitError> {
  const specs = [...refs].map(
    ([name, commit]) => `${commit === null ? "" : `+${commit}`}:${remoteRef(runRemote, name)}`,
  );
  const plainly = ["--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"];
  return Effect.asVoid(overNetwork(runRemote, ["push", "--quiet", ...plainly], specs));
}

/** Fetches one of the remote's refs, and keeps it at `to` if that is given. */
export function fetchRef(runRemote: RunRemote, name: string, to = ""): Effect.Effect<void, GitError> {
  const plainly = ["--no-tags", "--no-write-fetch-head", "--no-prune", "--recurse-submodules=no", "--refmap="];
  return Effect.asVoid(
    overNetwork(runRemote, ["fetch", "--quiet", ...plainly], [`+${remoteRef(runRemote, name)}:${to}`]),
  );
}

/** The run's refs on the remote, by the names that `pushRefs` and `fetchRef` take. */
export function listRemoteRefs(runRemote: RunRemote): ReturnType<typeof listRefs> {
  const prefix = remoteRef(runRemote, "");
  return Effect.map(
    overNetwork(runRemote, ["ls-remote", "--refs"], [`${prefix}*`]),
    (text) =>
      new Map(
        text
          .split("\n")
          .map((entry) => entry.split("\t"))
          .flatMap(([commit = "", ref = ""]) => (ref.startsWith(prefix) ? [[ref.slice(prefix.length), commit]] : [])),
      ),
  );
}

const AGAIN = Schedule.intersect(Schedule.jittered(Schedule.exponential("200 millis", 3)), Schedule.recurs(3));

/** Waits out a remote that is away, for a caller who would otherwise throw paid work away or halt a unit. */
export const forUpTo = (ms: number): Schedule.Schedule<unknown> => Schedule.upTo(Schedule.spaced(ms / 60), ms);

function overNetwork(
  { repository, remote }: RunRemote,
  verb: readonly string[],
  refs: readonly string[],
): Effect.Effect<string, GitError> {
  return Effect.mapBoth(Effect.retry(repository.git([...verb, "--", remote, ...refs]), AGAIN), {
    onSuccess: ({ stdout }) => stdout,
    onFailure: ({ message }) => new GitError({ message: redactSecrets(message, repository.program.env) }),
  });
}

/** The refs that a run puts on its remote. `tip` lets git see what the remote has, so that a push sends only what is new. */
export const REMOTE_REFS = {
  tip: "tip",
  order: (order: string): string => `orders/${order}`,
  trial: (order: string): string => `trials/${order}`,
  receipt: (order: string): string => `receipts/${order}`,
};
