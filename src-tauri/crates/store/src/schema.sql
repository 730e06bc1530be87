-- The schema is fixed: a designer's tables and columns are records in it. See docs/project-file.md.

CREATE TABLE records (
    id     TEXT PRIMARY KEY,
    kind   TEXT NOT NULL,
    parent TEXT NOT NULL,
    place  INTEGER, -- of a column: where its table's rows have its cell
    fields TEXT NOT NULL, -- a JSON object
    UNIQUE (parent, place)
) STRICT;

CREATE TABLE table_rows (
    id       TEXT PRIMARY KEY,
    parent   TEXT NOT NULL,
    key      TEXT NOT NULL,
    position REAL NOT NULL,
    cells    TEXT NOT NULL -- a JSON array
) STRICT;

CREATE TABLE steps (
    step   INTEGER PRIMARY KEY,
    label  TEXT NOT NULL,
    time   INTEGER NOT NULL, -- seconds since 1970
    undone INTEGER NOT NULL,
    bytes  INTEGER NOT NULL, -- of its edits
    token  INTEGER NOT NULL -- random, to tell it from the step that another copy has under its number
) STRICT;

-- A long step takes several of these, in order.
CREATE TABLE edits (
    step  INTEGER NOT NULL,
    edits TEXT NOT NULL -- a JSON array
) STRICT;

CREATE INDEX edits_by_step ON edits (step);
