import type { Listing } from "../listing.js";
import { nameRule, nearestFolder, newTestPath } from "../recipe/new-test.js";
import { recipeTests } from "../recipe/recipe.js";
import { filesMatching, firstIn, suiteSigns } from "../recipe/suite-signs.js";
import { inCheckout } from "../reports/message.js";
import { join, relative } from "../repo-path.js";
import type { Stack } from "../stack.js";
import { askingFor, bundled, bundler, listsGems, RUBY_CONVENTIONS, SPEC } from "./bundler.js";
import { REPORTER, rubyReport } from "./reporter.js";

const FORMATTER = `${REPORTER}
RSpec::Core::Configuration.prepend(Module.new do
  private def load(file)
    BrunchReport.loading(file) { Kernel.load(file) }
  end
end)

class BrunchFormatter
  RSpec::Core::Formatters.register self, :start, :stop

  def initialize(_output) end

  def start(notification)
    @count = notification.count
  end

  # RSpec calls this even when an example exits.
  def stop(notification)
    ended = notification.examples.select { |example| example.execution_result.status }
    ended.each { |example| note(example, example.metadata, example.execution_result) }
    BrunchReport.write if ended.size == @count
  end

  def note(example, metadata, result)
    # An example with no title is named for its matcher, and so differently if it fails before that.
    title = metadata[:description_args].empty? ? "(no title)" : metadata[:description]
    name = [*example.example_group.parent_groups.reverse.map(&:description), title].join(" \\u203a ")
    errors = result.exception.respond_to?(:all_exceptions) ? result.exception.all_exceptions : [result.exception]
    text = errors.compact.map { |error| BrunchReport.describe(error) }.join("\\n")
    outcome = { failed: "failure", pending: "skipped" }[result.status]
    BrunchReport.add(File.expand_path(metadata[:rerun_file_path]), metadata[:scoped_id].split(":").map(&:to_i), name, outcome, text)
  end
end
`;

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
          const formats = [
            "--require",
            `${folder}/formatter.rb`,
            "--format",
            "BrunchFormatter",
            "--format",
            "progress",
          ];
          return {
            ...bundled(place, "rspec", ...formats, "--no-fail-fast", ...paths),
            env: { BRUNCH_REPORT: destination },
            files: { [`${folder}/formatter.rb`]: FORMATTER },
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
