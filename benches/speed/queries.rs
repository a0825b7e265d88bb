//! What the sqlite3 shell is asked. Some queries read flat copies of the public files, and those on
//! `results` and `goals` read the views of tracker's own database.

pub const ALL_GROUPS: &str = "
    WITH sides AS (
        SELECT tournament_id, stage_name, group_name, home_team_name AS team,
               home_team_score + 0 AS f, away_team_score + 0 AS a FROM matches WHERE group_stage = '1'
        UNION ALL
        SELECT tournament_id, stage_name, group_name, away_team_name,
               away_team_score + 0, home_team_score + 0 FROM matches WHERE group_stage = '1'),
    totals AS (
        SELECT tournament_id, stage_name, group_name, team, count(*) AS played, sum(f) AS gf,
               sum(a) AS ga, sum(3 * (f > a) + (f = a)) AS points FROM sides GROUP BY 1, 2, 3, 4)
    SELECT *, rank() OVER (PARTITION BY tournament_id, stage_name, group_name
                           ORDER BY points DESC, gf - ga DESC, gf DESC) FROM totals";

pub const ALL_SEASONS: &str = "
    WITH sides AS (
        SELECT season, home AS team, hs + 0 AS f, gs + 0 AS a FROM seasons
        UNION ALL SELECT season, away, gs + 0, hs + 0 FROM seasons),
    totals AS (
        SELECT season, team, sum(f) AS gf, sum(a) AS ga, sum(2 * (f > a) + (f = a)) AS points
        FROM sides GROUP BY 1, 2)
    SELECT *, rank() OVER (PARTITION BY season ORDER BY points DESC, gf - ga DESC, gf DESC) FROM totals";

pub const TOP_SCORERS: &str = "
    SELECT scorer, team, count(*) AS goals, sum(penalty = 'TRUE') FROM goalscorers
    WHERE own_goal = 'FALSE' AND scorer != 'NA' GROUP BY scorer, team ORDER BY goals DESC LIMIT 10";

pub const ALL_TIME: &str = "
    SELECT team, count(*), sum(f > a), sum(f = a), sum(f < a), sum(f), sum(a),
           sum(3 * (f > a) + (f = a)) AS points
    FROM (SELECT home_team AS team, home_score + 0 AS f, away_score + 0 AS a FROM results
          UNION ALL SELECT away_team, away_score + 0, home_score + 0 FROM results)
    GROUP BY team ORDER BY points DESC LIMIT 10";

pub const MOVE_FANS: &str = "UPDATE fans SET happiness = happiness + 1";

pub const SHELL_FANS: [&str; 3] = [
    "PRAGMA journal_mode = WAL",
    "CREATE TABLE fans (id INTEGER PRIMARY KEY, loyalty INTEGER, happiness INTEGER)",
    "INSERT INTO fans SELECT value, value % 4, 1000000 FROM generate_series(1, 100000)",
];

/// Each team's best and worst place on points, over every win, draw and loss left in its group.
pub fn places_in_groups(tournament: &str, as_of: &str) -> String {
    format!(
        "WITH games AS (
            SELECT *, date > '{as_of}' AS is_left,
                   sum(date > '{as_of}') OVER (PARTITION BY group_name ORDER BY id) - 1 AS digit
            FROM results WHERE tournament = '{tournament}' AND group_name IS NOT NULL),
        ways AS (SELECT group_name, CAST(pow(3, sum(is_left)) AS int) AS n FROM games GROUP BY 1),
        played AS (
            SELECT group_name, value AS way, home, away, iif(is_left,
                value / CAST(pow(3, digit) AS int) % 3 - 1, sign(home_goals - away_goals)) AS lead
            FROM ways JOIN games USING (group_name), generate_series(0, n - 1)),
        sides AS (
            SELECT group_name, way, home AS team, lead FROM played
            UNION ALL SELECT group_name, way, away, -lead FROM played),
        places AS (
            SELECT team, rank() OVER (PARTITION BY group_name, way
                                      ORDER BY sum(3 * (lead > 0) + (lead = 0)) DESC) AS place
            FROM sides GROUP BY group_name, way, team)
        SELECT team, min(place), max(place) FROM places GROUP BY team"
    )
}

/// Each team's best and worst place in a league, from the fewest and the most points left to it.
pub fn places_in_league(as_of: &str) -> String {
    format!(
        "WITH sides AS (
            SELECT home AS team, home_goals - away_goals AS lead, date > '{as_of}' AS is_left FROM results
            UNION ALL SELECT away, away_goals - home_goals, date > '{as_of}' FROM results),
        totals AS (
            SELECT team, sum(iif(is_left, 0, 3 * (lead > 0) + (lead = 0))) AS least,
                   sum(iif(is_left, 3, 3 * (lead > 0) + (lead = 0))) AS most FROM sides GROUP BY 1)
        SELECT a.team, 1 + sum(b.least > a.most), sum(b.most >= a.least)
        FROM totals a, totals b GROUP BY 1"
    )
}

/// For each team below second in a group: the fewest extra goals in one match, up to five, that
/// would have lifted it above the second.
pub const GOALS_SHORT: &str = "
    WITH games AS (SELECT tournament || stage || group_name AS pool, * FROM results WHERE group_name IS NOT NULL),
    sides AS (
        SELECT pool, home AS team, home_goals AS f, away_goals AS a FROM games
        UNION ALL SELECT pool, away, away_goals, home_goals FROM games),
    totals AS (
        SELECT pool, team, sum(3 * (f > a) + (f = a)) AS points, sum(f - a) AS gd, sum(f) AS gf
        FROM sides GROUP BY 1, 2),
    ranked AS (
        SELECT *, row_number() OVER (PARTITION BY pool ORDER BY points DESC, gd DESC, gf DESC) AS place
        FROM totals)
    SELECT pool, own.team, min(value)
    FROM ranked own JOIN ranked second USING (pool) JOIN sides USING (pool, team), generate_series(1, 5)
    WHERE own.place > 2 AND second.place = 2
      AND (own.points - 3 * (f > a) - (f = a) + 3 * (f + value > a) + (f + value = a),
           own.gd + value, own.gf + value) > (second.points, second.gd, second.gf)
    GROUP BY 1, 2";

/// The top five of each kind of record, but for comebacks.
pub const RECORDS: [&str; 6] = [
    "SELECT * FROM results ORDER BY abs(home_goals - away_goals) DESC LIMIT 5",
    "SELECT * FROM results ORDER BY home_goals + away_goals DESC LIMIT 5",
    "SELECT match_id, player, count(*) AS n FROM goals WHERE player IS NOT NULL AND own_goal IS NOT 1
     GROUP BY 1, 2 ORDER BY n DESC LIMIT 5",
    "SELECT * FROM goals WHERE minute IS NOT NULL ORDER BY minute, added LIMIT 5;
     SELECT * FROM goals ORDER BY minute DESC, added DESC LIMIT 5",
    "WITH sides AS (
        SELECT date, home AS team, home_goals - away_goals AS lead FROM results
        UNION ALL SELECT date, away, away_goals - home_goals FROM results),
    spells AS MATERIALIZED (
        SELECT team, lead, sum(lead <= 0) OVER so_far AS slips, sum(lead < 0) OVER so_far AS losses
        FROM sides WINDOW so_far AS (PARTITION BY team ORDER BY date))
    SELECT * FROM (SELECT team, sum(lead > 0) AS n FROM spells GROUP BY team, slips ORDER BY n DESC LIMIT 5)
    UNION ALL
    SELECT * FROM (SELECT team, sum(lead >= 0) AS n FROM spells GROUP BY team, losses ORDER BY n DESC LIMIT 5)",
    "SELECT tournament, player, count(*) AS n FROM goals JOIN results ON results.id = match_id
     WHERE player IS NOT NULL AND own_goal IS NOT 1 GROUP BY 1, 2 ORDER BY n DESC LIMIT 5",
];

/// How often each team of 2026 ends in the top two, in 10,000 runs of the groups on random scores.
pub const GROUPS_PLAYED_OUT: &str = "
    WITH games AS MATERIALIZED (
        SELECT group_name, home, away FROM results WHERE tournament = 'wc-2026' AND group_name IS NOT NULL),
    played AS MATERIALIZED (
        SELECT value AS run, group_name, home, away, random() & 3 AS f, random() & 3 AS a
        FROM generate_series(1, 10000), games),
    sides AS (
        SELECT run, group_name, home AS team, f, a FROM played
        UNION ALL SELECT run, group_name, away, a, f FROM played),
    places AS (
        SELECT team, row_number() OVER (PARTITION BY run, group_name
            ORDER BY sum(3 * (f > a) + (f = a)) DESC, sum(f - a) DESC, sum(f) DESC) AS place
        FROM sides GROUP BY run, group_name, team)
    SELECT team, avg(place <= 2) FROM places GROUP BY team";
