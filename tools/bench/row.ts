/** One line of the benchmark table: a figure beside its baseline from the same run. */
export interface Row {
  readonly measure: string;
  readonly figure: string;
  readonly baseline: string;
  readonly target: string;
  readonly met: boolean;
}
