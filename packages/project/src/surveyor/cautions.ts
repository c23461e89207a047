import type { JsonObject } from "@brunchkit/agent-host/internal";
import { isFields } from "@brunchkit/documents/internal";
import type { Settings } from "@brunchkit/run-state/internal";

/** What proposed settings give to commands, or stop checking, that the user's own did not. Nothing is cut short. */
export function cautionsAbout(changed: JsonObject, { before, after }: { before: Settings; after: Settings }): string[] {
  const added = (listOf: (settings: Settings) => readonly string[], say: (list: string) => string): string[] => {
    const more = listOf(after).filter((each) => !listOf(before).includes(each));
    return more.length > 0 ? [say(more.join(", "))] : [];
  };
  const confine = isFields(changed["confine"]) ? changed["confine"] : {};
  return [
    ...added(
      ({ env }) => env.pass,
      (names) => `It passes your own variables to the project's commands: ${names}.`,
    ),
    ...added(
      ({ env }) => Object.entries(env.set).map(([name, value]) => `${name}=${value}`),
      (values) => `It sets variables for commands: ${values}.`,
    ),
    ...added(
      ({ copy }) => copy,
      (files) => `It copies your own files into each worktree, where agents can read them: ${files}.`,
    ),
    ...added(
      (settings) => settings.confine.write,
      (paths) => `It widens the sandbox, so that commands and agents can write to ${paths}.`,
    ),
    ...added(
      (settings) => settings.confine.read ?? [],
      (paths) => `It widens the sandbox, so that commands and agents can read ${paths}.`,
    ),
    ...(confine["network"] === "host" ? ["It widens the sandbox, so that tests share this machine's network."] : []),
    ...("gates" in changed ? ["Its gates replace any that you listed or that are detected."] : []),
    ...(changed["test"] === false ? ["It turns off the check by the project's own test command."] : []),
  ];
}
