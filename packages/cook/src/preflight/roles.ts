/** The roles for which `brunch.yaml` can name an agent. The planner's also reads prose and revises plans. */
export const ROLES = ["planner", "test-writer", "code-writer", "reviewer", "grounder", "surveyor"] as const;

export type Role = (typeof ROLES)[number];
