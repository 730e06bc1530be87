-- What format 2 adds. A token is a random number, and 0 stands for none.

-- One row.
CREATE TABLE head (
    seal    INTEGER NOT NULL, -- new at each write, to tell this file from any other
    version INTEGER NOT NULL,
    origin  INTEGER NOT NULL -- the state before the oldest step
) STRICT;

-- Each change, undo and redo makes a version. Those of merged copies are here too.
CREATE TABLE versions (
    token  INTEGER NOT NULL UNIQUE,
    parent INTEGER NOT NULL,
    taken  INTEGER NOT NULL, -- the version that a merge took in
    state  INTEGER NOT NULL -- the token of the step whose result it holds, or an origin
) STRICT;

-- The steps that merged another copy, or went back to a backup.
CREATE TABLE links (
    step     INTEGER PRIMARY KEY,
    before   INTEGER NOT NULL, -- the version that it was made on
    version  INTEGER NOT NULL, -- the other file's
    is_merge INTEGER NOT NULL,
    edits    TEXT NOT NULL -- from the step's result to the other file's content
) STRICT;

-- The merges that were stored with conflicts, each with its three versions, deflated.
CREATE TABLE conflicts (
    token   INTEGER PRIMARY KEY,
    opened  INTEGER NOT NULL, -- a step, or 0 once that is forgotten
    settled INTEGER, -- a step
    summary TEXT NOT NULL, -- JSON
    base    BLOB NOT NULL,
    ours    BLOB NOT NULL,
    theirs  BLOB NOT NULL
) STRICT;

INSERT INTO versions
    SELECT token, lag(token, 1, 0) OVER (ORDER BY step), 0, token FROM steps WHERE NOT undone ORDER BY step;
INSERT INTO head
    VALUES (0, coalesce((SELECT token FROM steps WHERE NOT undone ORDER BY step DESC LIMIT 1), 0), 0);
