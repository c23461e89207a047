/** An item's code as it is stored. `r3` and `#R3` are both R3. */
export const itemCode = (given: string): string =>
  /^#?[a-z]+\d+$/i.test(given) ? given.replace("#", "").toUpperCase() : given;
