/** Buttons that are meant to be pressed again and again. */
const REPEATING = ".react-flow, .run-pager, [aria-pressed], [aria-expanded]";

/** Drops the second click of a double click. By then the first may have put another card's button under the pointer. */
export function dropDoubleClicks(): void {
  document.addEventListener(
    "click",
    (event) => {
      const button = event.target instanceof Element ? event.target.closest("button") : null;
      if (event.detail < 2 || !button || button.closest(REPEATING)) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
}
