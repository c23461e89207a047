import type { Language } from "../code/language.js";
import { matchesInCode } from "../code/scan.js";
import type { SourceFile } from "./source-file.js";

/** Imports of libraries that are made for tests. */
const FOR_TESTS: Partial<Record<Language, RegExp>> = {
  javascript:
    /\b(?:from|import|require)\s*\(?\s*["'](?:jsr:|npm:)?(?:(?:node|bun):test|vitest|@jest\/globals|expect|expect-type|chai|chai-[\w-]+|should|sinon|mocha|ava|tap|tape|uvu|supertest|power-assert|unexpected|fast-check|@playwright\/test|@testing-library\/[\w-]+|@vue\/test-utils|@std\/(?:expect|testing))(?:[/@][^"']*)?["']/,
  python:
    /\b(?:from|import)\s+(?:pytest|unittest|hypothesis|hamcrest|assertpy|testfixtures|(?:django|rest_framework)\.test|(?:numpy|pandas)\.testing)\b/,
  go: /"(?:testing|github\.com\/(?:stretchr\/testify|onsi\/g(?:omega|inkgo)|matryer\/is|frankban\/quicktest)[^"]*|gotest\.tools[^"]*)"(?=[ \t]*\)?[ \t]*\r?$)/m,
  // Its assertions need no import. Only a module that is compiled for tests alone can be one that only tests use.
  rust: /\bassert(?:_eq|_ne)?!|\b(?:pretty_assertions|proptest|insta|rstest|assert_cmd)::/,
  jvm: /\bimport\s+(?:static\s+)?(?:org\.(?:junit|testng|assertj|hamcrest|mockito)|junit|kotlin\.test|io\.(?:kotest|mockk)|com\.google\.common\.truth)\./,
  dotnet:
    /\busing\s+(?:static\s+)?(?:Xunit|NUnit|FluentAssertions|Shouldly|Moq|NSubstitute|Microsoft\.VisualStudio\.TestTools)\b/,
  c: /#\s*include\s*[<"](?:gtest\/|gmock\/|catch2?[/.]|doctest[/.]|boost\/test\/|(?:unity|cmocka|check)\.h|criterion\/)/,
  ruby: /\brequire[( ]\s*["'](?:minitest|rspec|test\/unit|mocha)\b|\bRSpec(?:\.|::)\w|\bMinitest::\w/,
  php: /\b(?:PHPUnit\\Framework|Mockery)\b/,
};

/**
 * Assertions that products also use, for their invariants. A product checks that something holds, or has a type; a
 * test's helper compares what it got with what it expected.
 */
const GENERAL: Partial<Record<Language, { readonly imported: RegExp; readonly compares: RegExp }>> = {
  javascript: {
    imported: /\b(?:from|import|require)\s*\(?\s*["'](?:(?:node:)?assert(?:\/strict)?|(?:jsr:)?@std\/assert[^"']*)["']/,
    compares:
      /\b(?:\w*[eE]quals?|throws|rejects|assert\.match|assert(?:Throws|Rejects|Match))\((?!\s*typeof\b)|\b(?:assert|ok)\(\s*[\w$]+\s*===?\s*[a-z_$][\w$]*\s*[,)]/,
  },
  c: { imported: /#\s*include\s*<(?:assert\.h|cassert)>/, compares: /\bassert\s*\(.{0,80}\b(?:expected|want)\b/ },
};

const PRODUCT_FOLDER = /^[^/]*$|(?:^|\/)(?:src|source|lib|app|server|include)\//;
const COMPUTES = /\breturn\s+(?!assert)[^\s;}]|\bclass\s|=>\s*(?!assert|ok\b)[^\s{]/;

/** `test` if source imports a library that is made for tests, and `general` if it uses another as a test's helper would. */
export function assertionsOf(file: SourceFile, language: Language): "test" | "general" | undefined {
  const has = (pattern: RegExp | undefined): boolean => !!pattern && matchesInCode(file, pattern).length > 0;
  // Rust's own tests are in its source files, and are guarded one by one.
  if (language === "rust" && has(/#\[(?:\w+::)?test\b/)) return undefined;
  if (has(FOR_TESTS[language])) return "test";
  if (!has(GENERAL[language]?.imported)) return undefined;
  const guardsInvariants = PRODUCT_FOLDER.test(file.path) && has(COMPUTES) && !has(GENERAL[language]?.compares);
  return guardsInvariants ? undefined : "general";
}
