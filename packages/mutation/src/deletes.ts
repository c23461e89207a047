const SIGNS = [
  // Names that mean one thing wherever they are called.
  /\b(?:rm|rmSync|rm_r|rm_rf|rm_f|rmdir|rmdirSync|rmtree|rimraf|rimrafSync|unlink|unlinkat|unlinkSync|removeSync|removedirs|emptyDir|emptyDirSync)\b/,
  /\b(?:remove_file|remove_dir|remove_dir_all|remove_all|remove_entry|deleteIfExists|deleteRecursively|deleteDirectory|deleteQuietly|forceDelete|cleanDirectory)\b/,
  /\b(?:kill|Kill|killpg|killall|pkill|taskkill|destroyForcibly|TerminateProcess|DeleteFile[AW]?)\b/,
  // Names that collections have too.
  /\b(?:os|fs|fse|filesystem|std|File|Files|FileUtils|Dir|Directory|Deno|Storage)(?:\.|::)(?:remove|delete)/i,
  /\bfrom os import\b.*\bremove\b/,
  /\.(?:delete|terminate)\(\)/i,
];

/** Whether a text names something that deletes files or ends processes. It errs towards yes. */
export const deletes = (text: string): boolean => SIGNS.some((sign) => sign.test(text));
