import type { Listing } from "../../listing.js";
import { join } from "../../repo-path.js";
import { manifestSigns, type Sign, type Stack } from "../../stack.js";
import { gates, relock, setup, testCommand } from "./commands.js";
import { readManifest } from "./go-mod.js";
import { modulesOf } from "./modules.js";
import { targetFor, targetProblem } from "./targets.js";
import { targetCommand, tests } from "./tests.js";

const conventions = `Tests use Go's testing package. A test file is NAME_test.go, in the folder of the package that it tests.
A test that does not compile because the code is not written yet counts as failing; do not write stubs for it.
A package's test files share one namespace, so give tests and helpers names that no other file would choose.
Give subtests names that are the same on every run. Put fixtures in testdata/. An example needs an "// Output:" comment.
Do not use t.Skip or a build tag in a test file, and never call os.Exit in a test or in init.
Add a dependency with \`go get MODULE\`, keep go.sum whole with \`go mod tidy\`, and run \`go mod vendor\` if there is a vendor folder.
Only the installed Go is used: do not raise the go line of go.mod above \`go version\`.`;

/** Go's own test runner. */
export const go: Stack = {
  profile: {
    id: "go",
    conventions,
    scaffold: { "go.mod": "module app\n\ngo 1.21\n", ".gitignore": "*.test\n/coverage.out\n" },
    testFiles: [
      "**/*_test.go",
      "**/*.golden",
      "**/{testdata,test,tests,testutil,testutils,testhelper,testhelpers,__snapshots__,.snapshots}/**",
    ],
    configFiles: ["**/.golangci.{yml,yaml,toml,json}", "**/{staticcheck.conf,revive.toml,.revive.toml,.go-version}"],
    manifests: ["**/go.{mod,work}"],
    lockfiles: ["**/go.sum", "**/go.work.sum", "**/vendor/modules.txt"],
    // Any go command may write this one. It is committed only in a project that commits it already.
    dependencyFolders: ["go.work.sum"],
    leftovers: ["coverage.out", "cover.out", "__debug_bin*"],
    caches: ["go/pkg", "Library/Caches/golangci-lint"],
    registrySettings: [".config/go/env", "Library/Application Support/go/env"],
    // GOFLAGS, GOOS and GOARCH are left out: they change which tests there are.
    passEnv: [
      "GOROOT",
      "GOPATH",
      "GOCACHE",
      "GOMODCACHE",
      "GOENV_*",
      "CGO_*",
      "CC",
      "CXX",
      "PKG_CONFIG_PATH",
      "SDKROOT",
    ],
    installEnv: ["GOPROXY", "GONOPROXY", "GOPRIVATE", "GOSUMDB", "GONOSUMDB", "GOINSECURE", "GOVCS", "GOAUTH", "NETRC"],
    toolchain: {
      setup,
      // `go env -w` may have put these elsewhere.
      cacheVariables: () => ({ GOPATH: "go", GOMODCACHE: "go/pkg/mod", GOCACHE: ".cache/go-build" }),
      relock,
      gates,
      build: () => [],
      tests,
      testCommand,
      targetCommand,
      targetProblem,
      targetFor,
      readManifest,
    },
  },
  // Go's report names no files, so the test files are read to see which one declares each test.
  wantsText: (path) => /(^|\/)go\.(mod|work)$|_test\.go$/.test(path) && !/(^|\/)(vendor|node_modules)\//.test(path),
  signs,
};

function signs(listing: Listing, root: string): Sign[] {
  const workspace = [join(root, "go.work")].filter((file) => listing.files.includes(file));
  const manifests = [...workspace, ...modulesOf({ listing, root }).map(({ folder }) => join(folder, "go.mod"))];
  return manifestSigns(listing, root, { manifests, isTest: (path) => path.endsWith("_test.go") });
}
