import { expect } from "vitest";
import { largeRun } from "../../../tools/testing/large-run.js";
import { user } from "../../brunch-cli/test/user.js";
import { browserTest, expectAccessible, startUi, visit } from "./browser.js";

browserTest("a run of 1,000 slices keeps the page small, and any slice can be found and opened", async () => {
  const me = user();
  const { runId } = await largeRun(1000, me);
  const page = await visit(`${(await startUi(me)).url}#/runs/${runId}`);
  const isBounded = async () => expect(await page.locator("*").count()).toBeLessThan(2500);
  const list = page.getByRole("region", { name: "Slice list" });
  await page.getByText("998 of 1,000 slices landed").waitFor();
  await page.getByRole("group", { name: "Slice graph" }).getByRole("button", { name: "s995 halted" }).waitFor();
  await isBounded();
  await list.getByRole("button", { name: "Next" }).click();
  await list.getByText("51 to 100 of 1,101").waitFor();

  await list.getByLabel("State").selectOption("halted");
  await expect.poll(() => list.locator("tbody button").allTextContents()).toEqual(["s995"]);
  await list.getByLabel("State").selectOption("");
  await list.getByLabel("Filter slices").fill("slice 777");
  await list.getByRole("button", { name: "s777" }).click();
  await page.getByRole("complementary", { name: "s777" }).getByText("writing code").waitFor();
  await page.getByRole("button", { name: "s777 done" }).waitFor();
  await expectAccessible(page, "run-large");

  await page.getByRole("tab", { name: "Timeline" }).click();
  await page.getByRole("button", { name: /^s995: writing code, halted/ }).waitFor();
  await page.getByRole("button", { name: "Earlier" }).click();
  await page.getByRole("button", { name: /^s950: writing code/ }).click();
  await page.getByRole("complementary", { name: "s950" }).getByText("Slice 950").waitFor();
  await isBounded();
});
