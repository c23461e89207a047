import type { FormEventHandler } from "react";

/** A form's handler, which calls `act` and keeps the browser from loading another page. */
export const submits =
  (act: () => unknown): FormEventHandler =>
  (event) => {
    event.preventDefault();
    act();
  };
