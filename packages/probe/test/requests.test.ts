import { expect, test } from "vitest";
import { afterResponse, cookieHeader } from "../src/journey/cookies.js";
import { journey } from "./journey-app.js";

const ROUTES = `{
  "/login": (q, s) => s.setHeader("set-cookie", "sid=cookie-77; HttpOnly").end('{"token":"t/77 é","a/b":[{"id":7}],"lines":"a\\\\nb"}'),
  "/echo": (q, s, body) => (console.log(q.url), s.end([q.url, q.headers.authorization, q.headers.cookie, q.headers["content-type"], body].join("|"))),
  "/away": (q, s) => s.writeHead(302, { location: "/login?key=1" }).end(),
}`;
const login = {
  request: { method: "POST", path: "/login" },
  save: { token: "/token", id: "/a~1b/0/id", lines: "/lines" },
};
const request = {
  method: "POST",
  path: "/echo?t={{token}}",
  headers: { Authorization: "Bearer {{ id }}" },
  json: { id: "{{id}}", text: "no. {{id}}", gone: null, literal: "\\{{id}}" },
};

test("saved values and cookies reach later requests, each spelt as its place needs", async () => {
  const includes =
    '/echo?t=t%2F77%20%C3%A9|Bearer 7|sid=cookie-77|application/json|{"id":7,"text":"no. 7","gone":null,"literal":"\\{{id}}"}';
  const result = await journey(ROUTES, [login, { request, expect: { includes }, criterion: "AC1" }]);
  expect(result).toMatchObject({ verdict: "reachable", steps: [{ passed: true }, { passed: true, criterion: "AC1" }] });
});

test("a journey stops at the step that fails, and quotes no saved value, cookie or secret", async () => {
  const mask = (text: string) => text.replaceAll("application", "[masked]");
  const result = await journey(ROUTES, [login, { request, expect: { status: 201 } }, login], { mask });
  expect(result).toMatchObject({
    verdict: "not-reachable",
    message: "Step 2 of 3 failed: POST /echo?t={{token}}. It answered 200, where 201 was expected.",
    steps: [{ passed: true }, { passed: false }],
  });
  expect(result.response?.body).toMatch(/^\/echo\?t={{token}}\|.*\|sid={{cookie}}\|\[masked\]/);
  expect(result.output).toBe("/echo?t={{token}}");
});

test.each([
  [
    { request: { path: "/login" }, save: { a: "/constructor" } },
    "It answered 200, with no value at /constructor in its JSON.",
  ],
  [{ request: { path: "/echo" }, save: { a: "/a" } }, "with a body that is not JSON"],
  [
    { request: { path: "/away" }, expect: { status: 200 } },
    "It redirects to /login, and a request follows no redirect.",
  ],
  [
    { request: { path: "/echo", headers: { a: "{{lines}}" } } },
    "The header a would hold a character that no header may.",
  ],
])("%j fails with its cause", async (step, cause) => {
  expect(await journey(ROUTES, [login, step])).toMatchObject({
    verdict: "not-reachable",
    message: expect.stringContaining(cause),
  });
});

test("with no browser, a step on a page is no fault of the app's", async () => {
  const result = await journey(ROUTES, [{ open: "/" }], { browserEnv: { BRUNCH_BROWSER: "/no/such" } });
  expect(result).toMatchObject({ verdict: "infra", stage: "browser", message: expect.stringContaining("/no/such") });
});

test.each([
  [["a=1", "a=2=3"], "/x", "a=2=3"],
  [["a=1", "a=; Max-Age=0"], "/x", ""],
  [["a=1", "a=1; Expires=Thu, 01 Jan 1970 00:00:00 GMT"], "/x", ""],
  [["a=1", "b=2; Path=/api"], "/api?x", "b=2; a=1"],
  [["a=1", "b=2; Path=/api"], "/apis", "a=1"],
])("after %j, a request for %s has the cookies %j", (setCookie, path, header) => {
  expect(cookieHeader(afterResponse([], setCookie, "/login"), path)).toBe(header);
});
