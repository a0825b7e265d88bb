-- Facts only: tables, rankings and qualifiers are always computed. NULL means "not known".
-- A `key` is a name in lower case without accents. `typed` marks what a user created, which
-- stays when nothing refers to it any more. docs/database.md describes every table.

PRAGMA application_id = 1414677323; -- "TRCK"

CREATE TABLE teams (
    id    INTEGER PRIMARY KEY,
    name  TEXT NOT NULL,
    key   TEXT NOT NULL UNIQUE,
    typed INTEGER NOT NULL
) STRICT;

CREATE TABLE team_aliases (
    key     TEXT PRIMARY KEY,
    alias   TEXT NOT NULL,
    team_id INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE players (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL,
    key        TEXT NOT NULL,
    team_id    INTEGER NOT NULL REFERENCES teams,
    position   TEXT,
    source_key TEXT,
    first_year INTEGER,
    last_year  INTEGER,
    typed      INTEGER NOT NULL
) STRICT;
CREATE INDEX players_by_team ON players (team_id);

-- What a renamed or merged player was called, so that an import does not bring that name back.
CREATE TABLE player_aliases (
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    team_id    INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,
    key        TEXT NOT NULL,
    source_key TEXT
) STRICT;
CREATE INDEX player_aliases_by_player ON player_aliases (player_id);

CREATE TABLE rule_sets (
    name TEXT PRIMARY KEY COLLATE NOCASE,
    text TEXT NOT NULL
) STRICT;

CREATE TABLE tournaments (
    id             INTEGER PRIMARY KEY,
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
    -- A JSON list of the settings that the user chose, which imports leave alone.
    chosen         TEXT NOT NULL DEFAULT '[]'
) STRICT;

CREATE TABLE squads (
    player_id     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    team_id       INTEGER NOT NULL REFERENCES teams,
    position      TEXT,
    PRIMARY KEY (player_id, tournament_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE deductions (
    id            INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    team_id       INTEGER NOT NULL REFERENCES teams,
    points        INTEGER NOT NULL CHECK (points > 0),
    reason        TEXT NOT NULL,
    stage         TEXT,
    date          TEXT
) STRICT;

CREATE TABLE lots (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    draw          INTEGER NOT NULL,
    place         INTEGER NOT NULL,
    team_id       INTEGER NOT NULL REFERENCES teams,
    PRIMARY KEY (tournament_id, draw, place)
) STRICT, WITHOUT ROWID;

CREATE TABLE sources (
    id     INTEGER PRIMARY KEY,
    format TEXT NOT NULL,
    origin TEXT NOT NULL,
    UNIQUE (format, origin)
) STRICT;

CREATE TABLE matches (
    id               INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id    INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    date             TEXT,
    kind             TEXT NOT NULL,
    stage            TEXT,
    group_name       TEXT,
    home_id          INTEGER NOT NULL REFERENCES teams,
    away_id          INTEGER NOT NULL REFERENCES teams CHECK (away_id != home_id),
    status           TEXT NOT NULL,
    home_goals       INTEGER,
    away_goals       INTEGER,
    extra_time       INTEGER,
    home_goals_at_90 INTEGER,
    away_goals_at_90 INTEGER,
    shootout_winner  TEXT,
    home_kicks       INTEGER,
    away_kicks       INTEGER,
    cards_recorded   INTEGER NOT NULL,
    saves_recorded   INTEGER NOT NULL,
    typed            INTEGER NOT NULL,
    -- Set while the match is exactly what one source says. After that, see `claims`.
    source_id        INTEGER,
    source_row       INTEGER
) STRICT;
CREATE INDEX matches_by_tournament ON matches (tournament_id);
CREATE INDEX matches_not_counted ON matches (status) WHERE status != 'finished';

-- Ids are never used again, so they also give the order in which goals reached the fans.
CREATE TABLE events (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id   INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    -- The team it counts for, which for an own goal is not the player's.
    team_id    INTEGER NOT NULL REFERENCES teams,
    player_id  INTEGER REFERENCES players,
    minute     INTEGER,
    added      INTEGER,
    penalty    INTEGER,
    own_goal   INTEGER,
    distance_m REAL,
    zone       TEXT,
    position   TEXT,
    note       TEXT,
    live       INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX events_by_match ON events (match_id);
-- Holds all that the list of scorers needs.
CREATE INDEX events_by_player ON events (player_id, kind, own_goal, penalty, team_id, match_id);
CREATE INDEX events_live ON events (id) WHERE live;

-- Each source's own version of a match, as JSON, once a second source or the user has had a say.
CREATE TABLE claims (
    match_id   INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    source_id  INTEGER NOT NULL REFERENCES sources,
    source_row INTEGER NOT NULL,
    body       TEXT NOT NULL,
    UNIQUE (match_id, source_id)
) STRICT;

-- A match as its sources had it. Whatever differs from the stored match is the user's doing.
CREATE TABLE baselines (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    body     TEXT NOT NULL
) STRICT;

-- Imported matches that the user removed, so that the next import leaves them out.
CREATE TABLE removed_matches (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    claims        TEXT NOT NULL
) STRICT;

CREATE TABLE loyalties (
    id         INTEGER PRIMARY KEY,
    team_id    INTEGER NOT NULL REFERENCES teams,
    style      TEXT NOT NULL,
    player_id  INTEGER REFERENCES players,
    fanaticism INTEGER,
    rival_id   INTEGER REFERENCES teams
) STRICT;

CREATE TABLE fans (
    id         INTEGER PRIMARY KEY,
    name       TEXT NOT NULL,
    key        TEXT NOT NULL UNIQUE,
    loyalty_id INTEGER NOT NULL REFERENCES loyalties,
    happiness  INTEGER NOT NULL CHECK (happiness BETWEEN 0 AND 9007199254740991)
) STRICT;
CREATE INDEX fans_by_loyalty ON fans (loyalty_id);

-- With the live goals, this is enough to work out any fan's happiness and history again.
CREATE TABLE fan_moments (
    id          INTEGER PRIMARY KEY,
    fan_id      INTEGER NOT NULL REFERENCES fans ON DELETE CASCADE,
    after_event INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    loyalty_id  INTEGER NOT NULL REFERENCES loyalties,
    amount      INTEGER,
    reason      TEXT
) STRICT;
CREATE INDEX fan_moments_by_fan ON fan_moments (fan_id);

-- For people who query the database.
CREATE VIEW results AS
SELECT m.id, t.slug AS tournament, m.date, m.stage, m.group_name, home.name AS home,
       away.name AS away, m.home_goals, m.away_goals, m.status
FROM matches m
JOIN tournaments t ON t.id = m.tournament_id
JOIN teams home ON home.id = m.home_id
JOIN teams away ON away.id = m.away_id;

CREATE VIEW goals AS
SELECT e.id, e.match_id, t.name AS counts_for, p.name AS player, e.minute, e.added, e.penalty,
       e.own_goal, e.distance_m, e.zone
FROM events e
JOIN teams t ON t.id = e.team_id
LEFT JOIN players p ON p.id = e.player_id
WHERE e.kind = 'score';
