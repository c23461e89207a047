import type { Listing } from "../listing.js";
import { PROGRAMS } from "../programs.inlined.js";
import { nameRule, nearestFolder, newTestPath } from "../recipe/new-test.js";
import { recipeTests } from "../recipe/recipe.js";
import { filesMatching, firstIn, suiteSigns } from "../recipe/suite-signs.js";
import { join, relative } from "../repo-path.js";
import { inCheckout } from "../reports/message.js";
import { filesIn } from "../reports/scratch-name.js";
import type { Stack } from "../stack.js";
import { askingFor, bundled, bundler, listsGems, RUBY_CONVENTIONS, SPEC } from "./bundler.js";
import { rubyReport } from "./reporter.js";

/** RSpec, under Bundler where there is a Gemfile. */
export const rspec: Stack = {
  profile: {
    ...bundler,
    id: "rspec",
    conventions: `Tests use RSpec, in files named spec/**/*_spec.rb. Give each example a title. Do not use skip, pending, xit or focus.\n${RUBY_CONVENTIONS}`,
    toolchain: {
      ...bundler.toolchain,
      tests: recipeTests({
        ...rubyReport,
        id: "rspec",
        testFiles: (place) => filesMatching(place, SPEC),
        command({ place, paths, folder, destination }) {
          const formats = ["--format", "BrunchFormatter", "--format", "progress"];
          return {
            ...bundled(place, "rspec", "--require", `${folder}/formatter.rb`, ...formats, "--no-fail-fast", ...paths),
            env: { BRUNCH_REPORT: destination },
            files: filesIn(folder, {
              "formatter.rb": PROGRAMS.rspecFormatter,
              "brunch_report.rb": PROGRAMS.rubyReport,
            }),
          };
        },
        // The project's options may widen the pattern.
        fileOf: ({ file }, { place }) => inCheckout(file, place.checkout),
      }),
      testCommand: (place) => (filesMatching(place, SPEC).length > 0 ? [bundled(place, "rspec")] : []),
      targetCommand: (place, target) => bundled(place, "rspec", relative(place.root, target)),
      targetProblem: nameRule(SPEC, "RSpec takes only spec/**/*_spec.rb"),
      targetFor(place, test) {
        const folder = nearestFolder(filesMatching(place, SPEC), test) ?? join(place.root, "spec");
        return newTestPath(place, test, (words) => join(folder, `${words.join("_")}_spec.rb`));
      },
    },
  },
  wantsText: (path) => listsGems(path) || /(^|\/)spec\/spec_helper\.rb$/.test(path),
  signs: (listing, root) => suiteSigns(rspecSetUp(listing, root), filesMatching({ listing, root }, SPEC)[0]),
};

/** How a project shows that it has set RSpec up, as a clause for a message. */
function rspecSetUp(listing: Listing, root: string): string | undefined {
  const manifest = askingFor({ listing, root }, /^rspec(-core|-rails)?$/);
  if (manifest !== undefined) return `${manifest} asks for RSpec`;
  const helper = join(root, "spec/spec_helper.rb");
  const config = /\bRSpec\b/.test(listing.texts.get(helper) ?? "") ? helper : firstIn(listing, root, [".rspec"]);
  return config && `${config} configures RSpec`;
}
