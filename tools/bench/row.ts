/** One line of the benchmark table: a figure beside its baseline from the same run. */
export interface Row {
  readonly measure: string;
  readonly figure: string;
  readonly baseline: string;
  /** Both are absent from a figure that is only reported. */
  readonly target?: string;
  readonly met?: boolean;
}
