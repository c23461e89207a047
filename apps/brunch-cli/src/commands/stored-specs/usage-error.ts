import { CapabilityError } from "@brunchkit/capabilities";

export const usageError = (message: string, hint: string, code = "bad-usage"): CapabilityError =>
  new CapabilityError("input", [{ code, severity: "error", message, hint }]);
