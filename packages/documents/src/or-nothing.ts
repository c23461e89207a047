/** What a parser or a look at a file gives, or nothing if it throws. */
export function orNothing<A>(attempt: () => A): A | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}
