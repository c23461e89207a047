import type { Language } from "../code/language.js";
import { matchesInCode, type Piece, type Scanned } from "../code/scan.js";

/** Directives that any language's comments may hold. */
const ANYWHERE =
  /NOSONAR|nosemgrep|(?:lgtm|codeql) ?\[|(?:LCOV|GCOVR?)_EXCL_(?:BR_)?(?:LINE|START)|gitleaks:allow|noinspection /;

/** How a comment that turns a check off begins. */
const DIRECTIVES: Readonly<Record<Language, RegExp>> = {
  javascript:
    /(?:es|ox|style)lint-disable|eslint\s+[\w@/-]+["']?\s*:\s*\[?\s*["']?(?:off|0|warn|1)\b|tslint:disable|@ts-(?:ignore|nocheck|expect-error)|(?:biome|rome|deno-lint|deno-fmt|deno-coverage|prettier|oxfmt|svelte)-ignore|(?:istanbul|[cv]8) ignore|node:coverage (?:ignore|disable)|jshint ignore|\$Flow(?:FixMe|Ignore|ExpectedError)|@vue-(?:ignore|skip|expect-error)|Stryker disable/,
  python:
    /noqa\b|(?:flake8|ruff)\s*:\s*(?:noqa|disable|ignore)|(?:type|pyright|ty|pyrefly)\s*:\s*ignore|pyright:\s*(?:basic|\w+\s*=\s*false)|mypy:\s*(?:ignore|disable|allow|no-)|pyre-(?:ignore|fixme)|py(?:lint|type)\s*:\s*(?:disable|skip-file)|pragma:?\s*no ?(?:cover|branch|mutate)|nosec\b|(?:fmt|isort|yapf)\s*:\s*(?:off|skip|disable)/,
  go: /nolint\b|lint:(?:file-)?ignore|#nosec|gosec:disable|revive:disable|coverage-ignore|go:nocheckptr/,
  rust: /grcov-excl-(?:line|start)/,
  jvm: /NOPMD|CHECKSTYLE[:. ]\s*OFF|SUPPRESS CHECKSTYLE|spotless:off|@formatter:off|ktlint-disable|scalastyle:(?:off|ignore)|\$COVERAGE-OFF/,
  dotnet: /ReSharper disable|<auto-?generated|dotcover disable|csharpier-ignore/,
  c: /NOLINT(?!END)|cppcheck-suppress|clang-format off|coverity\[/,
  ruby: /(?:rubocop|standard)\s*:\s*(?:disable|todo)|:nocov:|:reek:|typed:\s*ignore|steep:ignore/,
  php: /@phpstan-ignore|@psalm-suppress|@?phpcs:(?:ignore|disable)|@codingStandardsIgnore(?!End)|@codeCoverageIgnore(?!End)|@SuppressWarnings|@phan-(?:file-)?suppress|@infection-ignore/,
  shell: /shellcheck\s+disable/,
  css: /stylelint-disable|(?:biome|prettier)-ignore/,
};

/** Attributes, annotations and pragmas that do the same. */
const ATTRIBUTES: Partial<Record<Language, RegExp>> = {
  python: /@(?:typing\.)?no_type_check\b/,
  rust: /#!?\[\s*(?:cfg_attr\s*\([^\]]{0,200}?)?(?:\b(?:allow|expect)\s*\([^)]*\)|rustfmt::skip|coverage\(off\))/,
  jvm: /@(?:file:)?(?:[a-z]+\.)*(?:Suppress(?:Warnings|FBWarnings|Lint)?\s*\([^)]*\)|nowarn\b)/,
  dotnet:
    /#\s*pragma\s+warning\s+disable.*|#\s*nullable\s+disable|\b(?:Unconditional)?SuppressMessage(?:Attribute)?\s*\([^)]*\)|\bExcludeFromCodeCoverage/,
  c: /#\s*pragma\s+(?:(?:GCC|clang)\s+(?:diagnostic\s+ignored|system_header)|warning\s*\(\s*(?:disable|suppress)).*|_Pragma\s*\(\s*"\w+ diagnostic ignored.*|\bno_sanitize\w*/,
};

/** Tools read a directive where a comment or one of its lines begins. Elsewhere it is prose about one. */
const LEAD = String.raw`(?<=(?:^|\n|#|//)[ \t/*#!<-]{0,80})`;

const IN_COMMENTS = new Map(
  Object.entries(DIRECTIVES).map(([language, { source }]) => {
    // clang-tidy and PHP's tools find theirs anywhere in a comment.
    const lead = language === "c" || language === "php" ? "" : LEAD;
    const flags = language === "python" ? "gi" : "g";
    return [language, new RegExp(`${lead}(?:${source}|${ANYWHERE.source}).*`, flags)];
  }),
);

/** Marks the end of a stretch, and so turns a check on again. */
const END_OF_STRETCH = /^(?:[\w-]+[ -]ignore[ -](?:stop|end))\b/;

/** Every comment and attribute of a file that turns a check off. */
export function suppressionsIn(scanned: Scanned, language: Language): Piece[] {
  const directive = IN_COMMENTS.get(language);
  const attribute = ATTRIBUTES[language];
  const inComments = scanned.comments.flatMap(({ at, text }) =>
    [...(directive ? text.matchAll(directive) : [])]
      .filter(([found]) => !END_OF_STRETCH.test(found))
      .map(({ 0: found, index }) => ({ at: at + index, text: found.replace(/(?:\*\/|-->).*/, "") })),
  );
  return [...inComments, ...(attribute ? matchesInCode(scanned, attribute) : [])];
}

const BLANKET =
  /^(?:(?:(?:es|ox)lint-disable|tslint:disable|deno-lint-ignore-file|(?:flake8|ruff)\s*:\s*noqa|#\s*pragma\s+warning\s+disable|phpcs:disable|NOLINTBEGIN)\s*(?:--.*)?$|@ts-nocheck|biome-ignore-all lint:|mypy:\s*ignore-errors|pylint\s*:\s*(?:skip-file|disable\s*=\s*all)|rubocop\s*:\s*disable all|phpcs:ignoreFile|nolint:all|#!\[allow\((?:warnings|clippy::all)|@SuppressWarnings\("all"|<auto-?generated)/i;

/** Whether a suppression turns a whole tool off, for more than a line. */
export const isBlanket = (text: string): boolean => BLANKET.test(text);
