schema_version: 1
mode: brownfield
profile: node-test

spec:
  title: Shorten links, follow them and count their visits
  requirements:
    - { id: R1, content: A web address can be turned into a short link. }
    - { id: R2, content: A short link leads to its address. }
    - { id: R3, content: The visits to each link are counted. }
  criteria:
    - { id: AC1, content: Only http and https addresses are accepted., verifies: [R1] }
    - { id: AC2, content: "The redirect is temporary, so that browsers ask again and are counted.", verifies: [R2, R3] }

epics:
  - id: links
    summary: Links, with no HTTP yet
    verification: [{ kind: integration-test, target: tests/links.integration.test.mjs }]
  - id: http
    summary: Links over HTTP
    depends_on: [links]
    verification: [{ kind: integration-test, target: tests/http.integration.test.mjs }]
    probe:
      boot: [node, server.mjs]
      readyPath: /
      featurePath: /links
      method: POST
      body: https://example.com/
      expect: { status: 201 }

slices:
  - id: slug
    epic_id: links
    definition: Add slugOf(number), which writes a number in base 62.
    writes: [src/slug.mjs]
    derived_from: [R1]
    verification: [{ kind: unit-test, target: tests/slug.test.mjs }]
  - id: address
    epic_id: links
    definition: Add webAddress(text), which accepts only http and https.
    writes: [src/address.mjs]
    derived_from: [R1]
    verification: [{ kind: unit-test, target: tests/address.test.mjs }]
  - id: store
    epic_id: links
    definition: Add a store of links that counts their visits.
    depends_on: [slug]
    writes: [src/store.mjs]
    derived_from: [R1, R3]
    verification: [{ kind: unit-test, target: tests/store.test.mjs }]
  - id: create
    epic_id: http
    definition: Add the route POST /links, which shortens an address.
    writes: [src/routes/create.mjs]
    derived_from: [R1]
    verification: [{ kind: unit-test, target: tests/create.test.mjs }]
  - id: follow
    epic_id: http
    definition: Add the route GET /s/SLUG, which redirects with a 302.
    writes: [src/routes/follow.mjs]
    derived_from: [R2, R3]
    verification: [{ kind: unit-test, target: tests/follow.test.mjs }]
  - id: list
    epic_id: http
    definition: Add the route GET /links, with the most visited first.
    writes: [src/routes/list.mjs]
    derived_from: [R3]
    verification: [{ kind: unit-test, target: tests/list.test.mjs }]
  - id: wire
    epic_id: http
    definition: Serve the three routes from the app, over one store.
    depends_on: [create, follow, list]
    writes: [src/app.mjs]
    derived_from: [R1, R2, R3]
    verification: [{ kind: unit-test, target: tests/app.test.mjs }]
