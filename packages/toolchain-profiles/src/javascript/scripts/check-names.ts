import { isNamedOutward } from "../../checks/command-kind.js";

const wordsOf = (name: string): string[] => name.split(/[:._ -]|(?=[A-Z])/).map((word) => word.toLowerCase());

const CHECK = /^(lint|eslint|check|checks|typecheck|typechecks|types?|tsc|validate)$/;
const OTHER_WORK =
  /^(fix|write|watch|dev|start|serve|staged|updates?|upgrade|outdated|gen|generate|codegen|emit|init|clean|db|migrate|commit|commitlint|prepare|install|pack|prepack|version|debug|inspect)$/;

/** Whether a script's name says that it checks the code, or builds it. */
export const isCheckName = (name: string): boolean =>
  name === "build" || (!wordsOf(name).includes("build") && wordsOf(name).some((word) => CHECK.test(word)));

/** Whether a script's name says that it is no check, whatever it runs. */
export const isOtherWork = (name: string): boolean =>
  isNamedOutward(name) ||
  /^(pre|post)(install|publish|version|pack)/.test(name) ||
  wordsOf(name).some((word) => OTHER_WORK.test(word));
