const DOCUMENT_FOLDER = /^(?:docs?|documentation|specs|openspec)\//i;
const HIDDEN = /(?:^|\/)\./;
const DOCUMENT_OR_DATA =
  /\.(?:md|markdown|mdx|mdc|txt|rst|adoc|org|pdf|docx?|odt|rtf|xlsx?|pptx?|csv|png|jpe?g|gif|svg|webp|ico|drawio|excalidraw|mmd|puml|feature|jsonc?|ya?ml|code-workspace)$/i;
const HOUSEKEEPING =
  /^(?:readme|(?:un)?licen[cs]e|copying|notice|authors|contributors|contributing|changelog|codeowners|todo|prd|spec)(?:-[\w-]+)?$/i;
/** These have a document's extension, and show that a stack has been chosen. */
const MANIFEST =
  /^(?:(?:package|composer|deno|elm|vcpkg)\.jsonc?|(?:pubspec|stack|package|shard)\.ya?ml|(?:cmakelists|requirements|conanfile)\.txt)$/i;

/**
 * The files that show a repository to hold a project already. Whatever is not known to be a document, data or a tool's
 * dot-file counts, since no list of languages is complete.
 */
export const sourceFilesAmong = (files: readonly string[]): string[] =>
  files.filter((file) => {
    const name = file.slice(file.lastIndexOf("/") + 1);
    if (HIDDEN.test(file) || DOCUMENT_FOLDER.test(file)) return false;
    return MANIFEST.test(name) || !(DOCUMENT_OR_DATA.test(name) || HOUSEKEEPING.test(name));
  });
