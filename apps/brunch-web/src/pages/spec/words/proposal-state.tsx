import type { ReactNode } from "react";
import { Badge } from "../../../parts/badge.js";
import type { Proposal } from "../shapes.js";

const TONES = { open: "accent", stale: "warn", accepted: "good", rejected: "plain" } as const;

export const ProposalState = ({ proposal }: { readonly proposal: Proposal | undefined }): ReactNode =>
  proposal && <Badge tone={TONES[proposal.state]}>{proposal.state}</Badge>;
