import path from "node:path";
import * as Either from "effect/Either";
import { expect, test } from "vitest";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { readNotify } from "../src/settings/notify.js";
import { readSettings } from "../src/settings/read-settings.js";

function homeWith(own: string, repository = "") {
  const HOME = scratchFolder();
  writeFiles(HOME, { ".config/brunch/brunch.yaml": own, "app/brunch.yaml": repository });
  const settings = Either.merge(readSettings({ root: path.join(HOME, "app"), program: { env: { HOME } } }));
  return { HOME, settings, notify: Either.merge(readNotify({ HOME })) };
}

test.each([
  ["notify: [~/bin/tell, a b]\n"],
  ["\uFEFFnotify: ~/bin/tell 'a b'\r\n"], // As saved on Windows.
])("the user's own %j is a command, and no part of the settings that a journal keeps", (own) => {
  const { HOME, settings, notify } = homeWith(own);

  expect(notify).toEqual({ argv: [`${HOME}/bin/tell`, "a b"], cwd: `${HOME}/.config/brunch` });
  expect(settings).toEqual(homeWith("").settings);
});

test.each([
  ["a repository's", "", "build: make\nnotify: [tell]\n", { code: "own-setting", line: 2 }],
  ["one that needs a shell", "notify: jq .text | say\n", "", { code: "bad-command", line: 1 }],
  ["an empty one", "notify: []\n", "", { line: 1 }],
  ["a blank one", 'notify: ""\n', "", { code: "bad-command", line: 1 }],
])("%s is refused with its place", (_, own, repository, finding) => {
  expect(homeWith(own, repository).settings).toMatchObject([finding]);
});
