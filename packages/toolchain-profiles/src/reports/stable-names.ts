// A name that differed from run to run would look like a test that had been dropped. Journals hold the names that these
// functions gave, so none may come to match more or less, and one cannot stand in for another.

const UUID = /[\da-f]{8}-[\da-f]{4}-[147][\da-f]{3}-[\da-f]{4}-[\da-f]{12}/g;

/** For the JVM, .NET, Ruby and unittest: a test's name, less the addresses and UUIDs in its printed parameters. */
export const stableName = (name: string): string =>
  name
    .replace(/\$\$Lambda[$/\w.]*/g, "$$Lambda")
    .replace(/(?<=[\w;])@[\da-f]{5,8}\b| at 0x[\da-f]+|:0x[\da-f]{8,}/g, "")
    .replace(UUID, "<uuid>");

/** For pytest: a test's name, less what in its parameters differs between worktrees or runs. */
export function stablePytestName(name: string, checkout: string): string {
  const start = name.includes("[") ? name.indexOf("[") : name.length;
  const parameters = name
    .slice(start)
    .replaceAll(checkout, ".")
    .replace(/ at 0x[\da-f]+/g, "")
    .replace(UUID, "<uuid>")
    .replace(/\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d\.\d{6}/g, "<time>");
  return name.slice(0, start).replaceAll("::", " › ") + parameters;
}

/** What may be the present time, as a test's name prints it: in ISO form, in milliseconds, or as a `Date`. */
const NOW =
  /20(2[6-9]|[3-9]\d)-\d\d-\d\d[T ]\d\d:\d\d:\d\d\.\d{3,9}Z?|\b(1[7-9]|2\d)\d{11}\b|\w{3} \w{3} \d\d 20(2[6-9]|[3-9]\d) \d\d:\d\d:\d\d(?= GMT)/g;

/** For every runner, last: a test's name, less the checkout's path and the present time. */
export const withoutPathOrTime = (name: string, checkout: string): string =>
  name.replaceAll(`${checkout}/`, "").replace(NOW, "<time>");
