import { filesMatching, firstIn, type Listing } from "../listing.js";
import { PROGRAMS } from "../programs.inlined.js";
import { nameRule, nearestFolder, newTestPath } from "../recipe/new-test.js";
import { recipeTests } from "../recipe/recipe.js";
import { join, relative } from "../repo-path.js";
import { inCheckout } from "../reports/message.js";
import { filesIn } from "../scratch-folder.js";
import { type Stack, suiteSigns } from "../stack.js";
import { askingFor, bundled, bundler, listsGems, RUBY_CONVENTIONS, rubyReport, SPEC } from "./bundler.js";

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
        testFiles: (context) => filesMatching(context, SPEC),
        command({ context, paths, folder, destination }) {
          const formats = ["--format", "BrunchFormatter", "--format", "progress"];
          return {
            ...bundled(context, "rspec", "--require", `${folder}/formatter.rb`, ...formats, "--no-fail-fast", ...paths),
            env: { BRUNCH_REPORT: destination },
            files: filesIn(folder, {
              "formatter.rb": PROGRAMS.rspecFormatter,
              "brunch_report.rb": PROGRAMS.rubyReport,
            }),
          };
        },
        // The project's options may widen the pattern.
        fileOf: ({ file }, { context }) => inCheckout(file, context.checkout),
      }),
      testCommand: (context) => (filesMatching(context, SPEC).length > 0 ? [bundled(context, "rspec")] : []),
      targetCommand: (context, target) => bundled(context, "rspec", relative(context.root, target)),
      targetProblem: nameRule(SPEC, "RSpec takes only spec/**/*_spec.rb"),
      targetFor(context, test) {
        const folder = nearestFolder(filesMatching(context, SPEC), test) ?? join(context.root, "spec");
        return newTestPath(context, test, (words) => join(folder, `${words.join("_")}_spec.rb`));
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
