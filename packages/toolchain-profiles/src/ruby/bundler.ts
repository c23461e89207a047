import { filesMatching, firstIn, type ProjectFiles } from "../listing.js";
import type { Gate, Invocation, ProjectContext, Profile, Toolchain } from "../profile.js";
import { readListed } from "../recipe/listed-manifest.js";
import type { Recipe } from "../recipe/recipe.js";
import { declaredFault } from "../reports/junit-report.js";
import { stableName } from "../reports/stable-names.js";
import { wrapped } from "../shell.js";

/** What every Ruby profile shares: Bundler's files and commands. */
export const bundler = {
  scaffold: {},
  testFiles: ["{test,spec}/**"],
  configFiles: [
    "**/{.rspec,.rspec-local,.simplecov,.rubocop*.yml,.standard.yml,.ruby-version}",
    "{Rakefile,.bundle/config,bin/rails,config/environments/test.rb}",
  ],
  manifests: ["**/Gemfile", "**/*.gemspec"],
  lockfiles: ["**/Gemfile.lock"],
  dependencyFolders: [".bundle/", "**/vendor/bundle/"],
  leftovers: ["/coverage/", "**/log/*.log", "**/tmp/cache/", ".rspec_status"],
  caches: [".bundle/cache"],
  registrySettings: [".gemrc"],
  registryCredentials: [".bundle/config"],
  // RUBYOPT, RUBYLIB and SPEC_OPTS are left out: they lead to the user's checkout, or change the run.
  passEnv: ["GEM_HOME", "GEM_PATH", "RBENV_ROOT", "RBENV_VERSION"],
  // Not BUNDLE_* whole: some of those say where to install, or name the user's own Gemfile.
  installEnv: ["BUNDLE_MIRROR__*", "BUNDLE_BUILD__*", "BUNDLE_SSL_*", "BUNDLE_RUBYGEMS__*", "BUNDLE_GITHUB__COM"],
  toolchain: {
    setup,
    relock: (context) => (has(context, "Gemfile.lock") ? [{ argv: ["bundle", "lock"], cwd: context.root }] : []),
    gates,
    build: () => [],
    readManifest: (_path, text) =>
      readListed(text, {
        dependency: /(?:^\s*gem|\.add_\w*dependency)[ (]+["'](?<name>[^"']+)["'],?(?<version>[^)\n]*)/gm,
        guarded: { source: /^\s*source\b.*/gm },
      }),
  },
} satisfies Omit<Profile, "id" | "conventions" | "toolchain"> & { toolchain: Partial<Toolchain> };

/** What every Ruby profile tells an agent. */
export const RUBY_CONVENTIONS = `Never call exit or abort. A test that cannot load because the code is not written yet counts as failing; do not write stubs for it.
Add a gem with \`bundle add\`, or to the gemspec if there is one.`;

/** The path of a spec, from the project's root. */
export const SPEC = /^spec\/.*_spec\.rb$/;

/** A command with the project's gems, if it has a Gemfile, and else with the machine's. */
export const bundled = (context: ProjectContext, ...argv: readonly string[]): Invocation => ({
  argv: has(context, "Gemfile") ? ["bundle", "exec", ...argv] : argv,
  cwd: context.root,
});

/** The file in which a project asks for a gem. */
export const askingFor = (project: ProjectFiles, gem: RegExp): string | undefined =>
  filesMatching(project, /^(Gemfile|[^/]+\.gemspec)$/).find((file) => {
    const { dependencies } = bundler.toolchain.readManifest(file, project.listing.texts.get(file) ?? "");
    return Object.keys(dependencies).some((name) => gem.test(name));
  });

/** Whether a file lists a project's gems. */
export const listsGems = (path: string): boolean => /(^|\/)Gemfile$|\.gemspec$/.test(path);

const has = ({ listing, root }: ProjectContext, name: string): boolean => firstIn(listing, root, [name]) !== undefined;

/** The machine's gems serve if they are enough. Otherwise all go in the worktree, as the sandbox shuts their usual place. */
function setup(context: ProjectContext): Invocation[] {
  if (!has(context, "Gemfile")) return [];
  const isLocked = has(context, "Gemfile.lock");
  const isConfigured = has(context, ".bundle/config");
  const script = `if ! bundle check > /dev/null 2>&1; then
  ${isConfigured ? "" : "bundle config set --local path vendor/bundle &&"} "$@" || exit
fi
${isLocked ? "" : "rm -f Gemfile.lock"}`;
  return [
    wrapped(script, { argv: ["bundle", "install"], cwd: context.root, env: { BUNDLE_FROZEN: String(isLocked) } }),
  ];
}

function gates(context: ProjectContext): Gate[] {
  return has(context, ".rubocop.yml") && askingFor(context, /^rubocop/) !== undefined
    ? [{ name: "rubocop", ...bundled(context, "rubocop", "--cache", "false") }]
    : [];
}

/** How the report of programs/ruby/brunch_report.rb is read. */
export const rubyReport = {
  reportsIn: "file",
  nameOf: ({ name }) => stableName(name),
  faultIn: declaredFault,
  remedies: { unreported: "Ruby exited before the tests had run to their end." },
} satisfies Partial<Recipe>;
