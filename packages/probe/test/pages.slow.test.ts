import { once } from "node:events";
import net from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { findBrowser } from "../src/internal.js";
import { journey } from "./journey-app.js";

const inBrowser = test.skipIf(findBrowser(process.env).program === undefined);
const quickly = { timeoutsMs: { appear: 3000 } };

inBrowser("a form is filled and sent, with cookies that go both ways between requests and pages", async () => {
  const page = `<a href="/nowhere">Add "it"</a><label>Note: <input id=n></label><label>Size <select id=z><option>S<option>L</select></label>
    <button onclick="confirm('Sure?') && fetch('/add', { method: 'POST', body: n.value + z.value }).then(() => out.innerHTML = 'Added <b>tea</b>')">Add "it"</button><p id=out></p>`;
  const routes = `{
    "/login": (q, s) => s.setHeader("set-cookie", "sid=1; HttpOnly").end('{"drink":"tea"}'),
    "/": ${JSON.stringify(page)},
    "/add": (q, s, body) => (kept.push(q.headers.cookie, body), s.setHeader("set-cookie", "seen=2").end()),
    "/all": (q, s) => s.end([...kept, q.headers.cookie.split("; ").sort()].join()),
  }`;
  const result = await journey(routes, [
    { request: { path: "/login" }, save: { drink: "/drink" } },
    { open: "/" },
    { fill: { label: "Note", text: "{{drink}}" } },
    { fill: { label: "size", text: "L" } },
    { click: 'Add "it"' },
    { see: "Added {{drink}}" },
    { request: { path: "/all" }, expect: { includes: "sid=1,teaL,seen=2,sid=1" } },
  ]);

  expect(result).toMatchObject({ verdict: "reachable", message: "All 7 steps passed." });
  const kinds = result.steps?.map(({ screenshot }) => screenshot && Buffer.from(screenshot).toString("latin1", 1, 4));
  expect(kinds).toEqual([undefined, "PNG", undefined, undefined, undefined, "PNG", undefined]);
});

inBrowser("a dead button fails with the page's text and error, and neither hidden nor typed text is seen", async () => {
  const page = `<input placeholder=Note><button onclick="add()">Add</button><p>No notes <span hidden>tea</span></p>`;
  const steps = [{ open: "/" }, { fill: { label: "Note", text: "tea" } }, { click: "Add" }, { see: "tea" }];
  const result = await journey(JSON.stringify({ "/": page }), steps, quickly);

  expect(result).toMatchObject({
    verdict: "not-reachable",
    message:
      'Step 4 of 4 failed: see "tea". After 3s, the page at / does not show that. It shows "Add No notes". Page errors: ReferenceError: add is not defined.',
    page: expect.stringContaining('button "Add"'),
  });
  expect(result.steps?.at(-1)?.screenshot).toBeDefined();
});

inBrowser("a Delete button that deletes nothing fails", async () => {
  const page = `<p id=t>tea</p><p>milk</p><button onclick="t.remove()">Delete</button><button>Clear</button>`;
  const steps = [{ open: "/" }, { click: "Delete" }, { gone: "tea" }, { click: "Clear" }, { gone: "milk" }];
  const { message } = await journey(JSON.stringify({ "/": page }), steps, quickly);
  expect(message).toContain('Step 5 of 5 failed: see that "milk" is gone. After 3s, the page at / still shows that.');
});

inBrowser("nothing reaches another port: no script, redirect, socket, worker or link", async () => {
  let connections = 0;
  const other = net.createServer((socket) => ((connections += 1), socket.destroy()));
  await once(other.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void other.close());
  const there = `127.0.0.1:${(other.address() as net.AddressInfo).port}`;
  const page = `<script src="http://${there}/lib.js?key=1"></script><img src="/away"><a href="/away">Leave</a>
    <script>new WebSocket("ws://${there}/live"); new Worker(URL.createObjectURL(new Blob(['fetch("http://${there}/")'])))</script>`;
  const routes = `{ "/": ${JSON.stringify(page)}, "/away": (q, s) => s.writeHead(302, { location: "http://${there}/away" }).end() }`;
  const { message } = await journey(routes, [{ open: "/" }, { click: "Leave" }]);

  expect(connections).toBe(0);
  expect(message).toContain(
    `Step 2 of 2 failed: click "Leave". It leads to http://${there}/away, which is outside the app.`,
  );
  expect(message).toContain(`http://${there}/lib.js;`);
  expect(message).toContain(`ws://${there}/live`);
});

inBrowser("a page whose script never ends fails its step", async () => {
  const routes = JSON.stringify({ "/": '<button onclick="for (;;);">Go</button>' });
  const { message } = await journey(routes, [{ open: "/" }, { click: "Go" }], quickly);
  expect(message).toContain('Step 2 of 2 failed: click "Go". The page does not respond.');
});
