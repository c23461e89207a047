import type { Environment } from "@brunchkit/sandbox";
import type { VerifierOptions } from "../options.js";
import type { Access } from "./confinement.js";

const ALWAYS = [
  "PATH",
  "HOME",
  "USER",
  "LOGNAME",
  "SHELL",
  "LANG",
  "LC_*",
  "TZ",
  "TMPDIR",
  "XDG_CACHE_HOME",
  "XDG_DATA_HOME",
];
const VERSION_MANAGERS = [
  "ASDF_DIR",
  "ASDF_DATA_DIR",
  "MISE_DATA_DIR",
  "NVM_DIR",
  "VOLTA_HOME",
  "PYENV_ROOT",
  "PYENV_VERSION",
];
const NETWORK = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]);
const FOR_INSTALLS = [...NETWORK, "SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "XDG_CONFIG_HOME"];

const CREDENTIAL = /TOKEN|PASSW|SECRET|AUTH|KEY|CREDENTIAL/i;

const isAmong = (patterns: readonly string[], name: string): boolean =>
  patterns.some((each) => (each.endsWith("*") ? name.startsWith(each.slice(0, -1)) : name === each));

/** The variables that project code gets: an allow-list, so that a test cannot reach what the user's shell can. */
export function allowedEnvironment({ repository, projects, env }: VerifierOptions, access: Access): Environment {
  const names = [...ALWAYS, ...VERSION_MANAGERS, ...projects.flatMap(({ profile }) => profile.passEnv), ...env.pass];
  const forInstalls = [...FOR_INSTALLS, ...projects.flatMap(({ profile }) => profile.installEnv)];
  const passed = Object.entries(repository.program.env).filter(
    ([name]) =>
      isAmong(names, name) ||
      (isAmong(forInstalls, name) && (access === "registries" || (access === "downloads" && !CREDENTIAL.test(name)))),
  );
  // Under NODE_TEST_CONTEXT, a failing `node --test` writes no report and exits with 0.
  return { ...Object.fromEntries(passed), NODE_TEST_CONTEXT: undefined, CI: "1", NO_COLOR: "1", ...env.set };
}
