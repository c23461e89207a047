/** One budget that several operations draw on, in US dollars. */
export interface Purse {
  readonly spend: (usd: number) => void;
  readonly maySpend: () => boolean;
}

export function openPurse(budget = Infinity): Purse {
  let spent = 0;
  return { spend: (usd) => void (spent += usd), maySpend: () => spent < budget };
}
