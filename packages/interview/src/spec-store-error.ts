/** Something could not be done, and nothing of it was. With `environment`, the request was sound and the machine is at fault. */
export class SpecStoreError extends Error {
  readonly _tag = "SpecStoreError";
  override readonly name = "SpecStoreError";
  readonly kind: "input" | "environment";
  readonly code: string;
  readonly hint: string;

  constructor({ kind, code, message, hint }: Pick<SpecStoreError, "kind" | "code" | "message" | "hint">) {
    super(message);
    this.kind = kind;
    this.code = code;
    this.hint = hint;
  }
}

export const refusal = (code: string, message: string, hint: string): SpecStoreError =>
  new SpecStoreError({ kind: "input", code, message, hint });

export const environmentError = (code: string, message: string, hint: string): SpecStoreError =>
  new SpecStoreError({ kind: "environment", code, message, hint });
