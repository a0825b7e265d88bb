-- Stages, groups and ties get ids and an origin, a match can be a friendly, and teams are in sets.

-- NULL where nobody has said, and nothing has shown it.
ALTER TABLE matches ADD COLUMN friendly INTEGER;
CREATE INDEX matches_friendly ON matches (id) WHERE friendly;

-- Format 2 kept groups, ties and slots only as a guess, which the upgrade makes once more.
DROP VIEW results;
DROP TABLE placings;
DROP TABLE sections;

-- `position` counts from 0, in order of play.
CREATE TABLE new_stages (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    position      INTEGER NOT NULL,
    origin        TEXT NOT NULL,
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
    -- JSON: the user's corrections, and what its draw or a match file said.
    chosen        TEXT,
    stated        TEXT,
    CHECK ((carry IS NULL) != (legs IS NULL))
) STRICT;
INSERT INTO new_stages (tournament_id, position, origin, written, part, name, consolation, carry,
                        advance, best_next, legs, away_goals, chosen, stated)
SELECT tournament_id, stage, 'guessed', written, part, name, consolation, carry, advance,
       best_next, legs, away_goals, chosen, stated
FROM stages ORDER BY tournament_id, stage;
DROP TABLE stages;
ALTER TABLE new_stages RENAME TO stages;
CREATE INDEX stages_by_tournament ON stages (tournament_id);

-- The groups of a stage of tables, or the ties of a knockout round. Each has its stage's origin.
CREATE TABLE sections (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    stage_id      INTEGER NOT NULL REFERENCES stages ON DELETE CASCADE,
    position      INTEGER NOT NULL,
    -- Set for a named group.
    written       TEXT,
    name          TEXT,
    -- Set for a tie. The ruling is JSON.
    legs          INTEGER,
    ruling        TEXT,
    -- The sides of a declared tie, which outlast its matches.
    home_slot     TEXT,
    away_slot     TEXT,
    home_id       INTEGER REFERENCES teams,
    away_id       INTEGER REFERENCES teams,
    decides_title INTEGER NOT NULL,
    title         TEXT,
    UNIQUE (stage_id, id)
) STRICT;

-- A slot is JSON that names a stage, a group or a tie by id, and is NULL where the match simply
-- names its team. A match between two groups has no section.
CREATE TABLE placings (
    stage_id   INTEGER NOT NULL REFERENCES stages ON DELETE CASCADE,
    match_id   INTEGER NOT NULL UNIQUE REFERENCES matches ON DELETE CASCADE,
    section_id INTEGER,
    -- The order of a tie's matches; 0 in a table.
    position   INTEGER NOT NULL,
    role       TEXT NOT NULL,
    home_slot  TEXT,
    away_slot  TEXT,
    PRIMARY KEY (stage_id, match_id),
    FOREIGN KEY (stage_id, section_id) REFERENCES sections (stage_id, id) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

ALTER TABLE deductions ADD COLUMN stage_id INTEGER REFERENCES stages ON DELETE SET NULL;

-- A name means one team in each set. Set 0 is the main one. A set of separate teams goes by the
-- name of its first tournament, and by `name` once it has none.
CREATE TABLE team_sets (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    name TEXT NOT NULL
) STRICT;
INSERT INTO team_sets VALUES (0, 'main', 'main set');
ALTER TABLE tournaments ADD COLUMN team_set_id INTEGER NOT NULL DEFAULT 0 REFERENCES team_sets;
CREATE INDEX tournaments_by_team_set ON tournaments (team_set_id) WHERE team_set_id != 0;

DROP VIEW goals;
CREATE TABLE new_teams (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT NOT NULL,
    key         TEXT NOT NULL,
    typed       INTEGER NOT NULL,
    team_set_id INTEGER NOT NULL REFERENCES team_sets,
    UNIQUE (team_set_id, key)
) STRICT;
INSERT INTO new_teams SELECT id, name, key, typed, 0 FROM teams;
DROP TABLE teams;
ALTER TABLE new_teams RENAME TO teams;

-- An alias is looked up in its team's set.
CREATE TABLE new_team_aliases (
    key     TEXT NOT NULL,
    alias   TEXT NOT NULL,
    team_id INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,
    PRIMARY KEY (key, team_id)
) STRICT, WITHOUT ROWID;
INSERT INTO new_team_aliases SELECT key, alias, team_id FROM team_aliases;
DROP TABLE team_aliases;
ALTER TABLE new_team_aliases RENAME TO team_aliases;

CREATE VIEW goals AS
SELECT e.id, e.match_id, t.name AS counts_for, p.name AS player, e.minute, e.added, e.penalty,
       e.own_goal, e.distance_m, e.zone
FROM events e
JOIN teams t ON t.id = e.team_id
LEFT JOIN players p ON p.id = e.player_id
WHERE e.kind = 'score';

CREATE VIEW results AS
SELECT m.id, t.slug AS tournament, m.date, iif(p.match_id, s.name, m.stage) AS stage,
       iif(p.match_id, g.name, m.group_name) AS group_name, home.name AS home, away.name AS away,
       m.home_goals, m.away_goals, m.status, m.round, m.kick_off, m.pitch,
       m.friendly IS 1 AS friendly
FROM matches m
JOIN tournaments t ON t.id = m.tournament_id
LEFT JOIN teams home ON home.id = m.home_id
LEFT JOIN teams away ON away.id = m.away_id
LEFT JOIN placings p ON p.match_id = m.id
LEFT JOIN stages s ON s.id = p.stage_id
LEFT JOIN sections g ON g.id = p.section_id;
