-- Stages, groups and ties get ids and an origin, a match can be a friendly, teams are in sets, and
-- every change is logged by its rows.

DROP VIEW results;
DROP VIEW goals;
DROP VIEW fans;

-- NULL where nobody has said, and nothing has shown it.
ALTER TABLE matches ADD COLUMN friendly INTEGER;
-- The day, kick-off and pitch that the planner last gave a match, as JSON. They yield to a file.
ALTER TABLE matches ADD COLUMN planned TEXT;
-- That of the clock which the kick-off is by, as in '-06:00'.
ALTER TABLE matches ADD COLUMN utc_offset TEXT;
ALTER TABLE matches ADD COLUMN referee TEXT;
-- 1 if someone chose the day or the kick-off, which a new plan then leaves alone.
ALTER TABLE matches ADD COLUMN time_set_by_hand INTEGER;
ALTER TABLE matches ADD COLUMN home_goals_at_half_time INTEGER;
ALTER TABLE matches ADD COLUMN away_goals_at_half_time INTEGER;

-- A checksum of the file as it was last imported, and the tournament in which a file of another
-- name has since taken its place.
ALTER TABLE sources ADD COLUMN digest TEXT;
ALTER TABLE sources ADD COLUMN replaced_in INTEGER;
CREATE INDEX matches_friendly ON matches (id) WHERE friendly;

-- Format 2 kept groups, ties and slots only as a guess, which the upgrade makes once more.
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
    -- What pages call the match, from 1 in each tournament.
    number     INTEGER,
    PRIMARY KEY (stage_id, match_id),
    FOREIGN KEY (stage_id, section_id) REFERENCES sections (stage_id, id) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- A name means one team in each set. Set 0 is the main one. A set of separate teams goes by the
-- name of its first tournament, and by `name` once it has none.
CREATE TABLE team_sets (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    name TEXT NOT NULL
) STRICT;
INSERT INTO team_sets VALUES (0, 'main', 'main set');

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

-- The log knows a row by its id, so each of these tables gets ids that are never used twice.

CREATE TABLE new_tournaments (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    slug           TEXT NOT NULL UNIQUE,
    name           TEXT NOT NULL,
    competition    TEXT,
    year           INTEGER,
    imported       INTEGER NOT NULL,
    partial        INTEGER NOT NULL,
    rules          TEXT COLLATE NOCASE,
    advance        INTEGER,
    best_next      INTEGER,
    cards_recorded INTEGER NOT NULL,
    saves_recorded INTEGER NOT NULL,
    chosen         TEXT NOT NULL DEFAULT '[]',
    carry          TEXT,
    category       TEXT,
    minutes        INTEGER,
    ban_after      INTEGER,
    timing         TEXT,
    team_set_id    INTEGER NOT NULL DEFAULT 0 REFERENCES team_sets,
    -- The name of the competition that it is an edition of, and the text of that competition's file
    -- if it is not built in. A slug such as wc-1950 needs neither.
    edition_of     TEXT,
    own_file       TEXT,
    season         TEXT,
    -- JSON. NULL stands for the bands of its edition.
    bands          TEXT,
    -- The organiser's line for every page, and whether viewers are kept from its tables.
    notice         TEXT,
    hides_tables   INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO new_tournaments SELECT *, 0, NULL, NULL, NULL, NULL, NULL, 0 FROM tournaments;
DROP TABLE tournaments;
ALTER TABLE new_tournaments RENAME TO tournaments;
CREATE INDEX tournaments_by_team_set ON tournaments (team_set_id) WHERE team_set_id != 0;

-- An alias is looked up in its team's set.
CREATE TABLE new_team_aliases (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    key     TEXT NOT NULL,
    alias   TEXT NOT NULL,
    team_id INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,
    UNIQUE (key, team_id)
) STRICT;
INSERT INTO new_team_aliases SELECT NULL, * FROM team_aliases;
DROP TABLE team_aliases;
ALTER TABLE new_team_aliases RENAME TO team_aliases;

CREATE TABLE new_player_aliases (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    team_id    INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,
    key        TEXT NOT NULL,
    source_key TEXT
) STRICT;
INSERT INTO new_player_aliases SELECT rowid, * FROM player_aliases;
DROP TABLE player_aliases;
ALTER TABLE new_player_aliases RENAME TO player_aliases;
CREATE INDEX player_aliases_by_player ON player_aliases (player_id);

CREATE TABLE new_rule_sets (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    text TEXT NOT NULL
) STRICT;
INSERT INTO new_rule_sets SELECT rowid, * FROM rule_sets;
DROP TABLE rule_sets;
ALTER TABLE new_rule_sets RENAME TO rule_sets;

CREATE TABLE new_squads (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    team_id       INTEGER NOT NULL REFERENCES teams,
    position      TEXT,
    UNIQUE (player_id, tournament_id)
) STRICT;
INSERT INTO new_squads SELECT NULL, * FROM squads;
DROP TABLE squads;
ALTER TABLE new_squads RENAME TO squads;

CREATE TABLE new_deductions (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    team_id       INTEGER NOT NULL REFERENCES teams,
    points        INTEGER NOT NULL CHECK (points > 0),
    reason        TEXT NOT NULL,
    stage         TEXT,
    date          TEXT,
    stage_id      INTEGER REFERENCES stages ON DELETE SET NULL
) STRICT;
INSERT INTO new_deductions SELECT *, NULL FROM deductions;
DROP TABLE deductions;
ALTER TABLE new_deductions RENAME TO deductions;

CREATE TABLE new_lots (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    draw          INTEGER NOT NULL,
    place         INTEGER NOT NULL,
    team_id       INTEGER NOT NULL REFERENCES teams,
    UNIQUE (tournament_id, draw, place)
) STRICT;
INSERT INTO new_lots SELECT NULL, * FROM lots;
DROP TABLE lots;
ALTER TABLE new_lots RENAME TO lots;

CREATE TABLE new_withdrawals (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id   INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    team_id         INTEGER NOT NULL REFERENCES teams,
    results         TEXT NOT NULL,
    tables_standing INTEGER NOT NULL
) STRICT;
INSERT INTO new_withdrawals SELECT rowid, * FROM withdrawals;
DROP TABLE withdrawals;
ALTER TABLE new_withdrawals RENAME TO withdrawals;

CREATE TABLE new_claims (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id   INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    source_id  INTEGER NOT NULL REFERENCES sources,
    source_row INTEGER NOT NULL,
    body       TEXT NOT NULL,
    UNIQUE (match_id, source_id)
) STRICT;
INSERT INTO new_claims SELECT rowid, * FROM claims;
DROP TABLE claims;
ALTER TABLE new_claims RENAME TO claims;

CREATE TABLE new_removed_matches (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    claims        TEXT NOT NULL
) STRICT;
INSERT INTO new_removed_matches SELECT rowid, * FROM removed_matches;
DROP TABLE removed_matches;
ALTER TABLE new_removed_matches RENAME TO removed_matches;

CREATE TABLE new_loyalties (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    team_id    INTEGER NOT NULL REFERENCES teams,
    style      TEXT NOT NULL,
    player_id  INTEGER REFERENCES players,
    fanaticism INTEGER,
    rival_id   INTEGER REFERENCES teams
) STRICT;
INSERT INTO new_loyalties SELECT * FROM loyalties;
DROP TABLE loyalties;
ALTER TABLE new_loyalties RENAME TO loyalties;

CREATE TABLE new_fan_names (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    key  TEXT NOT NULL UNIQUE
) STRICT;
INSERT INTO new_fan_names SELECT * FROM fan_names;
DROP TABLE fan_names;
ALTER TABLE new_fan_names RENAME TO fan_names;

CREATE TABLE new_fan_moments (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    fan_id      INTEGER NOT NULL REFERENCES fan_names ON DELETE CASCADE,
    after_event INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    loyalty_id  INTEGER NOT NULL REFERENCES loyalties,
    amount      INTEGER,
    reason      TEXT
) STRICT;
INSERT INTO new_fan_moments SELECT * FROM fan_moments;
DROP TABLE fan_moments;
ALTER TABLE new_fan_moments RENAME TO fan_moments;
CREATE INDEX fan_moments_by_fan ON fan_moments (fan_id);

-- Tournaments that are planned and shared as one event. `apart` is JSON: the lists of teams that
-- never play at once.
CREATE TABLE festivals (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    slug   TEXT NOT NULL UNIQUE,
    name   TEXT NOT NULL,
    apart  TEXT NOT NULL,
    notice TEXT
) STRICT;

-- A festival lists its tournaments in the order of these ids.
CREATE TABLE festival_members (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    festival_id   INTEGER NOT NULL REFERENCES festivals ON DELETE CASCADE,
    tournament_id INTEGER NOT NULL UNIQUE REFERENCES tournaments ON DELETE CASCADE
) STRICT;

-- Links are outside the log, so that no undo brings a revoked one back. They outlast their
-- tournament or festival, and work again if its removal is undone.
CREATE TABLE new_links (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER,
    hash          TEXT NOT NULL UNIQUE,
    role          TEXT NOT NULL,
    pitch         TEXT,
    label         TEXT NOT NULL,
    made_at       INTEGER NOT NULL,
    revoked       INTEGER NOT NULL DEFAULT 0,
    festival_id   INTEGER,
    CHECK ((tournament_id IS NULL) != (festival_id IS NULL))
) STRICT;
INSERT INTO new_links SELECT *, NULL FROM links;
DROP TABLE links;
ALTER TABLE new_links RENAME TO links;

-- `revision` goes up by one whenever a change is made, undone or redone. `deed`, `tournament_ids`
-- and the footprints are JSON. A change with no footprint cannot be undone.
CREATE TABLE new_changes (
    id               INTEGER PRIMARY KEY AUTOINCREMENT,
    made_at          INTEGER NOT NULL,
    made_by          TEXT NOT NULL,
    -- Set if it changed exactly one tournament.
    slug             TEXT,
    tournament_ids   TEXT NOT NULL,
    -- Set if it changed a festival, or the links to one.
    festival_id      INTEGER,
    needs_owner      INTEGER NOT NULL,
    made_in_revision INTEGER NOT NULL,
    revision         INTEGER NOT NULL UNIQUE,
    -- How many rows this and all earlier changes have copied, by which the log is kept bounded.
    rows_so_far      INTEGER NOT NULL,
    undone           INTEGER NOT NULL DEFAULT 0,
    undone_by        TEXT,
    -- It was undone while later changes stood.
    out_of_turn      INTEGER NOT NULL DEFAULT 0,
    deed             TEXT NOT NULL,
    footprint        TEXT,
    undo_footprint   TEXT
) STRICT;
INSERT INTO new_changes (id, made_at, made_by, slug, tournament_ids, needs_owner, made_in_revision,
                         revision, rows_so_far, undone, deed)
SELECT c.id, made_at, label, slug, json_array(t.id), 0, c.id, c.id, 0, undone,
       json_object('kind', 'format-2', 'facts', json_object('sentence', what))
FROM changes c JOIN tournaments t ON t.id = tournament_id;
DROP TABLE changes;
ALTER TABLE new_changes RENAME TO changes;

-- The rows that a change, or with `of_undo` its undo, altered or removed, as they were before.
-- `old` is a JSON array of their values. `altered` lists the columns that differ, and is NULL for
-- a row that was removed.
CREATE TABLE change_rows (
    change_id  INTEGER NOT NULL,
    of_undo    INTEGER NOT NULL,
    table_name TEXT NOT NULL,
    row_id     INTEGER NOT NULL,
    old        TEXT,
    altered    TEXT,
    PRIMARY KEY (change_id, of_undo, table_name, row_id)
) STRICT, WITHOUT ROWID;

CREATE VIEW fans AS
SELECT id, name, key, loyalty_id, happiness FROM moods JOIN fan_names ON id = fan_id;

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
