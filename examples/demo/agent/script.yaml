# The demo's agent. Each turn copies a folder over its worktree; the pauses only make the run easy to watch.
version: 1
units:
  slug:
    test-writer: [{ copy: slug/tests, sleep_ms: 400 }]
    code-writer: [{ copy: slug/code, sleep_ms: 400 }]
  address:
    test-writer: [{ copy: address/tests, sleep_ms: 500 }]
    # The first attempt accepts javascript: addresses, and its test catches that.
    code-writer: [{ copy: address/wrong, sleep_ms: 500 }, { copy: address/code, sleep_ms: 700 }]
  store:
    test-writer: [{ copy: store/tests, sleep_ms: 400 }]
    code-writer: [{ copy: store/code, sleep_ms: 400 }]
  links:
    test-writer: [{ copy: links/tests, sleep_ms: 300 }]
  create:
    test-writer: [{ copy: create/tests, sleep_ms: 500 }]
    code-writer: [{ copy: create/code, sleep_ms: 800 }]
  follow:
    test-writer: [{ copy: follow/tests, sleep_ms: 300 }]
    # The first attempt gets the status wrong and guts the test. The test is put back, and fails.
    code-writer: [{ copy: follow/shortcut, sleep_ms: 400 }, { copy: follow/code, sleep_ms: 500 }]
  list:
    test-writer: [{ copy: list/tests, sleep_ms: 700 }]
    code-writer: [{ copy: list/code, sleep_ms: 600 }]
    reviewer:
      - result:
          findings: [{ severity: concern, title: The list has no paging., file: src/routes/list.mjs }]
  wire:
    test-writer: [{ copy: wire/tests, sleep_ms: 300 }]
    code-writer: [{ copy: wire/code, sleep_ms: 400 }]
  http:
    test-writer: [{ copy: http/tests, sleep_ms: 300 }]
  "*":
    reviewer: [{ result: { findings: [] }, sleep_ms: 200 }]
