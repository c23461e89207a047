import type { DependencyChange } from "@brunchkit/verdict";
import { someOf } from "../report/wording.js";
import type { PatchSection } from "./patch.js";

/** What a change is made of, as far as risk goes. `sections` are those of its source files. */
export interface RiskInput {
  readonly sections: readonly PatchSection[];
  readonly dependencies: readonly DependencyChange[];
  /** Old tests and configuration that it changes. */
  readonly unfrozen: readonly string[];
}

const SECRETS =
  /auth(?!ors?\b)|passw|secret|credential|api[_-]?key|private[_-]?key|(access|refresh|session|csrf)[_-]?token|\bjwt|cookie|permission|crypt/i;
const UNTRUSTED =
  /\b(req|request)\.(body|query|params|headers|url|form|json|args|GET|POST)\b|\b(eval|exec|execSync|spawn|popen|system)\(|child_process|subprocess|os\/exec|innerHTML|deserializ|pickle|\bunsafe\b|\b(SELECT .* FROM|INSERT INTO)\b/;
const DECLARATION = /^-\s*(export\s|module\.exports|pub\s|public\s|func (\(.*\) )?[A-Z])|^-(def|class) [A-Za-z]/m;
const INTERFACE_FILE =
  /(^|\/)(index\.[cm]?[jt]s|__init__\.py|lib\.rs|(openapi|swagger)\.\w+)$|\.(proto|graphql|d\.ts)$/;
const MIGRATION_FILE = /(^|\/)(migrations?|migrate|alembic)\/|\.sql$|schema\.prisma$/i;
const DESTRUCTIVE =
  /\b(DROP|ALTER|TRUNCATE) (TABLE|COLUMN|DATABASE)|\bDELETE FROM\b|\brm -r|\b(rmSync|rmtree|RemoveAll|remove_dir_all|unlinkSync)\b/i;
const PROSE = /\.(md|mdx|rst|txt)$/i;

const addedLines = ({ text }: PatchSection): string => text.match(/^\+(?!\+\+ ).*/gm)?.join("\n") ?? "";

const SIGNS: readonly (readonly [reason: string, shows: (section: PatchSection) => boolean])[] = [
  ["authentication or secrets", (section) => SECRETS.test(section.path) || SECRETS.test(addedLines(section))],
  ["untrusted input", (section) => UNTRUSTED.test(addedLines(section))],
  [
    "a public interface",
    ({ path, kind, text }) => INTERFACE_FILE.test(path) || (kind === "modified" && DECLARATION.test(text)),
  ],
  [
    "a migration or a deletion",
    (section) =>
      section.kind === "deleted" || MIGRATION_FILE.test(section.path) || DESTRUCTIVE.test(addedLines(section)),
  ],
];

/** Why a change deserves a full review. Size is no reason. These are signs in the text, and err towards looking. */
export function risksOf({ sections, dependencies, unfrozen }: RiskInput): string[] {
  const code = sections.filter(({ path, kind }) => kind === "deleted" || !PROSE.test(path));
  const found: [string, readonly string[]][] = [
    ["a new or changed dependency", dependencies.filter(({ to }) => to !== undefined).map(({ name }) => name)],
    ["old tests or their configuration", unfrozen],
    ...SIGNS.map(([reason, shows]): [string, string[]] => [reason, code.filter(shows).map(({ path }) => path)]),
  ];
  return found.filter(([, where]) => where.length > 0).map(([reason, where]) => `${reason} (${someOf(where, 3)})`);
}
