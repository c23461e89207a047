import { expect } from "vitest";
import { user } from "../../brunch-cli/test/user.js";
import { browserTest, expectAccessible, startUi, visit } from "./browser.js";

browserTest("home", async () => {
  const page = await visit((await startUi(user())).url);
  page.setDefaultTimeout(15000);
  await page.getByText("0 specs").waitFor();
  await page.getByRole("button", { name: "link" }).press("Enter");
  expect(await page.title()).toBe("b");
  await expectAccessible(page, "home");
});
