import { declaredFault } from "../recipe/declared-fault.js";
import type { Recipe } from "../recipe/recipe.js";
import { stableName } from "../recipe/stable-name.js";

/** How the report of programs/ruby/brunch_report.rb is read. */
export const rubyReport = {
  reportsIn: "file",
  nameOf: ({ name }) => stableName(name),
  faultIn: declaredFault,
  remedies: { unreported: "Ruby exited before the tests had run to their end." },
} satisfies Partial<Recipe>;
