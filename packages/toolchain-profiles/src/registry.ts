import { isCiFile } from "./checks/ci/ci-gates.js";
import { holdsSteps } from "./checks/steps.js";
import { ctest } from "./cmake/ctest.js";
import { cargo } from "./compiled/cargo/cargo.js";
import { go } from "./compiled/go/go.js";
import { dotnet } from "./dotnet/dotnet.js";
import { declaresHooks } from "./hooks/hook-files.js";
import { nodeAva } from "./javascript/ava/node-ava.js";
import { bun } from "./javascript/bun/bun.js";
import { deno } from "./javascript/deno/deno.js";
import { nodeJest } from "./javascript/jest/node-jest.js";
import { nodeMocha } from "./javascript/mocha/node-mocha.js";
import { nodeTest } from "./javascript/node-test/node-test.js";
import { playwright } from "./javascript/playwright/playwright.js";
import { nodeTap } from "./javascript/tap/node-tap.js";
import { nodeVitest } from "./javascript/vitest/node-vitest.js";
import { gradle } from "./jvm/gradle/gradle.js";
import { maven } from "./jvm/maven/maven.js";
import { phpunit } from "./php/phpunit.js";
import type { Profile } from "./profile.js";
import { pytest } from "./python/pytest.js";
import { django } from "./python/unittest/django.js";
import { unittest } from "./python/unittest/unittest.js";
import { minitest } from "./ruby/minitest.js";
import { rspec } from "./ruby/rspec.js";
import type { Stack } from "./stack.js";

/** Every stack. A new one is a folder beside its language's others, and an entry here. */
export const stacks: readonly Stack[] = [
  nodeTest,
  nodeVitest,
  nodeJest,
  nodeMocha,
  nodeAva,
  nodeTap,
  playwright,
  bun,
  deno,
  pytest,
  unittest,
  django,
  go,
  cargo,
  maven,
  gradle,
  rspec,
  minitest,
  phpunit,
  ctest,
  dotnet,
];

/** The built-in profiles. */
export const profiles: readonly Profile[] = stacks.map((stack) => stack.profile);

/** The id of the profile that a new project gets when its plan names none. */
export const DEFAULT_PROFILE = "node-vitest";

/** Whether a `Listing` must hold the text of this file. */
export const wantsText = (path: string): boolean =>
  isCiFile(path) || holdsSteps(path) || declaresHooks(path) || stacks.some((stack) => stack.wantsText(path));
