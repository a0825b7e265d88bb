-- The shape of each competition. The matches keep the names that they were written under; the
-- tables below say what those mean, and tracker rewrites them whenever the matches change.

-- A side whose slot is unfilled has no team, and `kind` is now only what was stated.
ALTER TABLE matches ALTER COLUMN home_id DROP NOT NULL;
ALTER TABLE matches ALTER COLUMN away_id DROP NOT NULL;
ALTER TABLE matches ALTER COLUMN kind DROP NOT NULL;
ALTER TABLE matches ADD COLUMN home_placeholder TEXT;
ALTER TABLE matches ADD COLUMN away_placeholder TEXT;
ALTER TABLE matches ADD COLUMN number INTEGER;
ALTER TABLE matches ADD COLUMN round INTEGER;
ALTER TABLE matches ADD COLUMN leg TEXT;
ALTER TABLE matches ADD COLUMN kick_off TEXT;
ALTER TABLE matches ADD COLUMN pitch TEXT;
ALTER TABLE matches ADD COLUMN ground TEXT;
ALTER TABLE matches ADD COLUMN decided_for TEXT;
ALTER TABLE matches ADD COLUMN decision TEXT;
ALTER TABLE matches ADD COLUMN forfeit_by TEXT;
ALTER TABLE matches ADD COLUMN forfeit_cause TEXT;
-- JSON: the result on the pitch, while the match has a status that has none.
ALTER TABLE matches ADD COLUMN set_aside TEXT;
-- Its length, where that is not its tournament's.
ALTER TABLE matches ADD COLUMN own_minutes INTEGER;

ALTER TABLE tournaments ADD COLUMN carry TEXT;
ALTER TABLE tournaments ADD COLUMN category TEXT;
ALTER TABLE tournaments ADD COLUMN minutes INTEGER;
ALTER TABLE tournaments ADD COLUMN ban_after INTEGER;
-- JSON: the interval, the gap and the rest in minutes, and the time zone.
ALTER TABLE tournaments ADD COLUMN timing TEXT;
UPDATE tournaments SET category = iif(competition = 'wc', 'men', 'women')
WHERE competition IN ('wc', 'wwc');

-- Set where a file of a common format showed whose it is.
ALTER TABLE sources ADD COLUMN publisher TEXT;

CREATE TABLE withdrawals (
    tournament_id   INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    team_id         INTEGER NOT NULL REFERENCES teams,
    results         TEXT NOT NULL,
    tables_standing INTEGER NOT NULL
) STRICT;

-- `stage` counts from 0, in order of play.
CREATE TABLE stages (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    stage         INTEGER NOT NULL,
    written       TEXT,
    part          INTEGER NOT NULL,
    name          TEXT,
    consolation   INTEGER NOT NULL,
    -- Set for a stage of tables.
    carry         TEXT,
    advance       INTEGER,
    best_next     INTEGER,
    -- Set for a knockout round.
    legs          INTEGER,
    away_goals    INTEGER,
    -- Corrections as JSON: the user's, and a match file's.
    chosen        TEXT,
    stated        TEXT,
    PRIMARY KEY (tournament_id, stage),
    CHECK ((carry IS NULL) != (legs IS NULL))
) STRICT, WITHOUT ROWID;

-- The groups of a stage of tables, or the ties of a knockout round.
CREATE TABLE sections (
    tournament_id    INTEGER NOT NULL,
    stage            INTEGER NOT NULL,
    section          INTEGER NOT NULL,
    -- Set for a named group.
    written          TEXT,
    name             TEXT,
    -- Set for a tie.
    legs             INTEGER,
    ruled_for        TEXT,
    ruling_overrides INTEGER,
    decides_title    INTEGER NOT NULL,
    title            TEXT,
    PRIMARY KEY (tournament_id, stage, section),
    FOREIGN KEY (tournament_id, stage) REFERENCES stages ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- A slot is JSON, and NULL where the match simply names its team.
CREATE TABLE placings (
    tournament_id INTEGER NOT NULL,
    stage         INTEGER NOT NULL,
    section       INTEGER NOT NULL,
    position      INTEGER NOT NULL,
    match_id      INTEGER NOT NULL UNIQUE REFERENCES matches ON DELETE CASCADE,
    role          TEXT NOT NULL,
    home_slot     TEXT,
    away_slot     TEXT,
    PRIMARY KEY (tournament_id, stage, section, position),
    FOREIGN KEY (tournament_id, stage, section) REFERENCES sections ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- The secret links of a shared tournament. A scorer's with a pitch reaches only its matches.
CREATE TABLE links (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    -- The SHA-256 of the secret, which is not kept.
    hash          TEXT NOT NULL UNIQUE,
    role          TEXT NOT NULL,
    pitch         TEXT,
    label         TEXT NOT NULL,
    made_at       INTEGER NOT NULL,
    revoked       INTEGER NOT NULL DEFAULT 0
) STRICT;

-- What was changed on the site. Times are seconds since 1970.
CREATE TABLE changes (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    made_at       INTEGER NOT NULL,
    label         TEXT NOT NULL,
    what          TEXT NOT NULL,
    -- JSON: the facts that it changed, before and after. NULL if it cannot be undone.
    difference    TEXT,
    undone        INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX changes_by_tournament ON changes (tournament_id);

-- The answer to each form, so that one sent twice is carried out once.
CREATE TABLE receipts (
    id      TEXT PRIMARY KEY,
    made_at INTEGER NOT NULL,
    answer  TEXT NOT NULL
) STRICT;
CREATE INDEX receipts_by_age ON receipts (made_at);

-- A goal rewrites the happiness of whole loyalties, so that is kept narrow and in their order.
ALTER TABLE fans RENAME TO fan_names;
CREATE TABLE moods (
    loyalty_id INTEGER NOT NULL REFERENCES loyalties,
    fan_id     INTEGER NOT NULL UNIQUE REFERENCES fan_names ON DELETE CASCADE,
    happiness  INTEGER NOT NULL CHECK (happiness BETWEEN 0 AND 9007199254740991),
    PRIMARY KEY (loyalty_id, fan_id)
) STRICT, WITHOUT ROWID;
INSERT INTO moods SELECT loyalty_id, id, happiness FROM fan_names ORDER BY 1, 2;
DROP INDEX fans_by_loyalty;
ALTER TABLE fan_names DROP COLUMN loyalty_id;
ALTER TABLE fan_names DROP COLUMN happiness;
CREATE VIEW fans AS
SELECT id, name, key, loyalty_id, happiness FROM moods JOIN fan_names ON id = fan_id;

DROP VIEW results;
CREATE VIEW results AS
SELECT m.id, t.slug AS tournament, m.date, iif(p.match_id, s.name, m.stage) AS stage,
       iif(p.match_id, g.name, m.group_name) AS group_name, home.name AS home, away.name AS away,
       m.home_goals, m.away_goals, m.status, m.round, m.kick_off, m.pitch
FROM matches m
JOIN tournaments t ON t.id = m.tournament_id
LEFT JOIN teams home ON home.id = m.home_id
LEFT JOIN teams away ON away.id = m.away_id
LEFT JOIN placings p ON p.match_id = m.id
LEFT JOIN stages s ON (s.tournament_id, s.stage) = (p.tournament_id, p.stage)
LEFT JOIN sections g ON (g.tournament_id, g.stage, g.section) = (p.tournament_id, p.stage, p.section);
