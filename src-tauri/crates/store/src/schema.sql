-- The schema is fixed: a designer's tables and columns are records in it. See docs/project-file.md.

CREATE TABLE records (
    id     TEXT PRIMARY KEY,
    kind   TEXT NOT NULL,
    parent TEXT NOT NULL,
    fields TEXT NOT NULL -- a JSON object
) STRICT;

-- What must be read before the rows is found without a pass over them.
CREATE INDEX records_but_rows ON records (kind) WHERE kind != 'row';

CREATE TABLE steps (
    step   INTEGER PRIMARY KEY,
    label  TEXT NOT NULL,
    time   INTEGER NOT NULL, -- seconds since 1970
    undone INTEGER NOT NULL,
    bytes  INTEGER NOT NULL -- of its edits
) STRICT;

-- Without a field, old or new is a whole record, and the other is null. Both are JSON.
CREATE TABLE edits (
    step  INTEGER NOT NULL,
    id    TEXT NOT NULL,
    field TEXT,
    old   TEXT NOT NULL,
    new   TEXT NOT NULL
) STRICT;

CREATE INDEX edits_by_step ON edits (step);
