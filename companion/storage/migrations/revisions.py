"""Format 2: the counters of `storage/revisions.py`, and a pause that outlasts a restart."""

SQL = """
ALTER TABLE games ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
CREATE TABLE revisions (name TEXT PRIMARY KEY, revision INTEGER NOT NULL) WITHOUT ROWID;
"""
