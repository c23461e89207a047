import type { Locator, Page } from "playwright-core";

type Role = Parameters<Page["getByRole"]>[0];

/** A form's button comes before a link of the same name, such as "Log in" in a page's header. */
const CLICKED: readonly Role[] = [
  "button",
  "link",
  "checkbox",
  "radio",
  "switch",
  "tab",
  "menuitem",
  "menuitemcheckbox",
  "menuitemradio",
  "option",
  "treeitem",
];
const FILLED: readonly Role[] = ["textbox", "searchbox", "combobox", "spinbutton"];

/** The first visible control with this accessible name. */
export const controlNamed = (page: Page, text: string): Promise<Locator | undefined> => {
  const name = wholeName(text);
  return firstVisible([
    ...CLICKED.map((role) => page.getByRole(role, { name })),
    page.locator("summary", { hasText: name }),
  ]);
};

/** The first visible field with this label or, failing that, this placeholder. */
export const fieldLabelled = (page: Page, text: string): Promise<Locator | undefined> => {
  const name = wholeName(text);
  return firstVisible([
    ...FILLED.map((role) => page.getByRole(role, { name })),
    page.getByLabel(name).and(page.locator("input, [contenteditable]")),
    page.getByPlaceholder(name),
  ]);
};

/** Types into a field, or chooses the option of a list. */
export async function fill(field: Locator, text: string): Promise<void> {
  const isList = (await field.and(field.page().locator("select")).count()) > 0;
  await (isList ? field.selectOption(text) : field.fill(text));
}

/** Runs in the page. `innerText` leaves out what is hidden and what was typed, and does not look into shadow roots. */
const VISIBLE_TEXT = `(function textOf(root, tops) {
  const shown = tops.filter((top) => top?.checkVisibility()).map((top) => top.innerText ?? "");
  const shadows = [...root.querySelectorAll("*")].flatMap(({ shadowRoot }) => shadowRoot ?? []);
  return [...shown, ...shadows.map((shadow) => textOf(shadow, [...shadow.children]))].join("\\n");
})(document, [document.body]).slice(0, 1000000)`;

/** The text that a page shows. One that is between two documents shows none. */
export const visibleText = (page: Page): Promise<string> => page.evaluate<string>(VISIBLE_TEXT).catch(() => "");

/** Case and spacing are a style sheet's to change, so they do not count. */
export const shows = (pageText: string, text: string): boolean => folded(pageText).includes(folded(text));

const folded = (text: string): string => text.normalize().replace(/\s+/g, " ").trim().toLowerCase();

/** A name in any case, with or without the colon or star that labels end in. */
function wholeName(text: string): RegExp {
  // Playwright puts the pattern into a selector of its own, in which quotes and ">>" have a meaning.
  const escaped = text.trim().replace(/[^\w\s]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return new RegExp(`^\\s*${escaped.replace(/\s+/g, "\\s+")}[\\s:*]*$`, "i");
}

async function firstVisible(candidates: readonly Locator[]): Promise<Locator | undefined> {
  for (const candidate of candidates) {
    const visible = candidate.filter({ visible: true });
    if ((await visible.count().catch(() => 0)) > 0) return visible.first();
  }
  return undefined;
}
