import { CapabilityError } from "@brunchkit/capabilities";

export const usageError = (code: string, message: string, hint: string): CapabilityError =>
  new CapabilityError("input", [{ code, severity: "error", message, hint }]);
