/**
 * The statements that take the database from each version to the next. A released one is never edited.
 * People's text is always inside JSON, which keeps a NUL or half a surrogate pair that SQLite's text would not.
 */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE spec (id TEXT PRIMARY KEY, revision INTEGER NOT NULL, head TEXT NOT NULL, notes TEXT NOT NULL) STRICT;
  CREATE TABLE changeset (
    spec TEXT NOT NULL REFERENCES spec, revision INTEGER NOT NULL, at INTEGER NOT NULL, body TEXT NOT NULL,
    PRIMARY KEY (spec, revision)
  ) STRICT;
  -- A removed item keeps its row, with no body, so that its code is not given again.
  CREATE TABLE item (
    spec TEXT NOT NULL REFERENCES spec, code TEXT NOT NULL, kind TEXT NOT NULL, number INTEGER NOT NULL,
    version INTEGER NOT NULL, body TEXT,
    PRIMARY KEY (spec, code)
  ) STRICT;
  CREATE INDEX item_number ON item (spec, kind, number);
  CREATE TABLE item_version (
    spec TEXT NOT NULL REFERENCES spec, code TEXT NOT NULL, version INTEGER NOT NULL, revision INTEGER NOT NULL, body TEXT,
    PRIMARY KEY (spec, code, version)
  ) STRICT;
  CREATE INDEX item_version_revision ON item_version (spec, revision);
  CREATE TABLE edge (
    spec TEXT NOT NULL REFERENCES spec, source TEXT NOT NULL, relation TEXT NOT NULL, target TEXT NOT NULL, body TEXT NOT NULL,
    PRIMARY KEY (spec, source, relation, target)
  ) STRICT;
  CREATE INDEX edge_target ON edge (spec, target);
  CREATE TABLE task (spec TEXT NOT NULL REFERENCES spec, place INTEGER NOT NULL, body TEXT NOT NULL, PRIMARY KEY (spec, place)) STRICT;
  CREATE TABLE proposal (
    id TEXT PRIMARY KEY, spec TEXT NOT NULL REFERENCES spec, base INTEGER NOT NULL, state TEXT NOT NULL, body TEXT NOT NULL
  ) STRICT;
  CREATE TABLE need (
    id INTEGER PRIMARY KEY AUTOINCREMENT, spec TEXT NOT NULL REFERENCES spec, code TEXT NOT NULL, caused_by TEXT NOT NULL,
    body TEXT NOT NULL, verdict TEXT, resolution TEXT
  ) STRICT;
  CREATE INDEX need_open ON need (spec, code) WHERE resolution IS NULL;
  CREATE INDEX need_cause ON need (spec, caused_by) WHERE resolution IS NULL;
  CREATE TABLE chat (id TEXT PRIMARY KEY, spec TEXT NOT NULL REFERENCES spec, kind TEXT NOT NULL, body TEXT NOT NULL) STRICT;
  CREATE UNIQUE INDEX one_interview ON chat (spec) WHERE kind = 'interview';
  CREATE TABLE turn (chat TEXT NOT NULL REFERENCES chat, number INTEGER NOT NULL, body TEXT NOT NULL, PRIMARY KEY (chat, number)) STRICT;
  CREATE TABLE capture (chat TEXT NOT NULL REFERENCES chat, turn INTEGER NOT NULL, body TEXT NOT NULL, PRIMARY KEY (chat, turn)) STRICT;
  -- How often the observer has given no valid answer for a turn.
  CREATE TABLE miss (chat TEXT NOT NULL REFERENCES chat, turn INTEGER NOT NULL, times INTEGER NOT NULL, PRIMARY KEY (chat, turn)) STRICT;
  CREATE TABLE planning (spec TEXT NOT NULL REFERENCES spec, body TEXT NOT NULL) STRICT;
  `,
];
