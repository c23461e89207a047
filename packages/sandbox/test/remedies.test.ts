import { expect, test } from "vitest";
import { howToAllow, howToInstall } from "../src/confinement/remedies.js";

test("a missing bubblewrap gets the command of this machine's package manager, or else of each", () => {
  expect(howToInstall((program) => program === "dnf")).toBe("Install it: `sudo dnf install bubblewrap`");
  expect(howToInstall(() => false)).toMatch(/apt-get install bubblewrap`, or .*pacman/);
});

test.each([
  [
    "bwrap: setting up uid map: Permission denied",
    /profile bwrap \/opt\/bwrap .*userns.* && sudo apparmor_parser -r \S+$/,
  ],
  ["bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted", /apparmor_parser -r \S+$/],
  ["bwrap: Creating new namespace failed: nesting depth exceeded (ENOSPC)", /sysctl -w user.max_user_namespaces/],
  ["bwrap: No permissions to create new namespace", /apparmor_parser[^]*userns_clone=1[^]*--security-opt/],
])("after %j, the commands are %s", (said, commands) => {
  expect(howToAllow("/opt/bwrap", said)).toMatch(commands);
});
