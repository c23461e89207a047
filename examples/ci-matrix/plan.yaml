epics: [{ id: text, summary: Text tools }]
slices:
  - id: slug
    epic_id: text
    definition: Export slug(title).
    writes: [src/words.ts]
    verification: [{ kind: unit-test, target: tests/slug.test.ts }]
  - id: count
    epic_id: text
    definition: Export count(text).
    writes: [src/words.ts]
    verification: [{ kind: unit-test, target: tests/count.test.ts }]
  - id: wrap
    epic_id: text
    definition: Export wrap(text, width).
    verification: [{ kind: unit-test, target: tests/wrap.test.ts }]
  - id: link
    epic_id: text
    definition: Export link(title), which uses slug.
    depends_on: [slug]
    verification: [{ kind: unit-test, target: tests/link.test.ts }]
