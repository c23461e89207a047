import { expect, onTestFinished } from "vitest";
import { callTool, promptOf, startMessagesDouble } from "../../../tools/messages-double/index.js";
import { roleOf, SAID, slugModel } from "../../brunch-cli/test/slug-model.js";
import { user } from "../../brunch-cli/test/user.js";
import { browserTest, startUi, visit } from "./browser.js";

const QUESTION = "Do digits count as words?";
const ANSWER = "Yes, keep the digits.";

browserTest("an idea is interviewed, planned, cooked through a halt and a reload, and landed", async () => {
  const model = slugModel();
  const reloaded = { resolve: () => {} };
  const afterReload = new Promise<void>((resolve) => (reloaded.resolve = resolve));
  const double = await startMessagesDouble(async (request) => {
    const role = roleOf(request);
    if (role === "test-writer") await afterReload;
    const isStuck = role === "code-writer" && !promptOf(request).includes(ANSWER);
    return isStuck ? callTool("blocked", { question: QUESTION }) : model(request);
  });
  onTestFinished(double.close);
  const me = user();
  const page = await visit((await startUi(me, [], double.env)).url);
  const press = (name: string | RegExp) => page.getByRole("button", { name, exact: true }).click();
  const seen = (text: string) => page.getByText(text).first().waitFor();
  const stateIs = (state: string) =>
    page.getByRole("status", { name: "State of the run" }).getByText(state, { exact: true }).waitFor();

  await page.getByLabel("What do you want to build").fill(SAID.goal);
  await press("Start the interview");
  await seen("Slugs, for editors.");
  await press("Accept");
  await press("Hyphens recommended");
  await press("Send");
  await seen("Words are joined by hyphens.");
  await press("Accept");
  await press("Comment on R1");
  await page.keyboard.type(SAID.comment);
  await press("Ask for changes");
  await seen("With its case.");
  await press("Accept");
  await seen("Give a title that works");
  await page.getByLabel("Your answer").fill(SAID.examples);
  await press("Send");
  await seen("One criterion, with an example each way.");
  await press("Accept");
  await seen("The interview is over.");

  await press("Plan this spec");
  await seen("Every run ends");
  await press("Approve and cook");
  const writing = page.getByRole("button", { name: "slug writing tests" });
  await writing.waitFor();
  await page.reload();
  await writing.waitFor();
  reloaded.resolve();
  await stateIs("halted");

  await page.getByRole("link", { name: "Home" }).click();
  await page.getByRole("link", { name: /blocked.*has halted/ }).waitFor();
  await page.getByRole("link", { name: QUESTION }).click();
  await page.getByRole("article", { name: "Question of slug" }).getByRole("textbox").fill(ANSWER);
  await press("Send the answer");
  await seen("Your answer to slug is stored");
  await press("Resume…");
  await press(/^Resume, spending up to/);
  await stateIs("completed");
  await press("Land…");
  await press("Land and change my checkout");
  await seen("Landed: main holds");

  expect(me.show("main", "src/slug.mjs")).toContain("words.length === 0");
  expect(await me.start(process.execPath, ["--test", "--test-reporter=tap"]).ended).toMatchObject({
    exit: 0,
    stdout: expect.stringContaining("refuses"),
  });
  expect((await me.json("spec", "list")).value.specs).toMatchObject([{ state: "done" }]);
  expect(double.refusals).toEqual([]);
});
