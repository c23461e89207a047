import type { Stack } from "../stack.js";
import { pytest } from "./pytest.js";
import { django } from "./unittest/django.js";
import { unittest } from "./unittest/unittest.js";

export const pythonStacks: readonly Stack[] = [pytest, unittest, django];
