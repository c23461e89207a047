import type { ReactNode } from "react";

export const PlanPage = (): ReactNode => <h1>Plan</h1>;
