//! The most that tracker accepts. Each is far above real use; docs/limits.md lists them.

pub const MEBIBYTE: u64 = 1024 * 1024;

pub const TABLE_BYTES: u64 = 256 * MEBIBYTE;
/// Its matches are parsed one at a time. Each of them, and the rest, is within the limits for JSON.
pub const MATCH_FILE_BYTES: u64 = 2048 * MEBIBYTE;
pub const JSON_BYTES: u64 = 64 * MEBIBYTE;
/// Parsed, a value takes some 100 bytes and an object 500, however short their text.
pub const JSON_VALUES: usize = 5_000_000;
pub const JSON_OBJECTS: usize = 1_000_000;
pub const RULE_FILE_BYTES: u64 = MEBIBYTE;
/// Of a table, and of the matches in a match file. Under a cap on memory, `memory.rs` allows fewer.
pub const ROWS: usize = 2_000_000;
pub const COLUMNS: usize = 1_000;
pub const RULES: usize = 1_000;
pub const RULES_WITH_BASES: usize = 2_000;
pub const EXTENDS_DEPTH: usize = 16;
pub const NAME_CHARS: usize = 200;
pub const NOTE_CHARS: usize = 2_000;
pub const EVENTS_PER_MATCH: usize = 2_000;
pub const GOALS_PER_TEAM: u16 = 999;
pub const MATCH_MINUTES: u8 = 90;
pub const POINTS: i64 = 1_000;
/// Of `value_factor` and of `bonus_goals`.
pub const GOAL_FACTOR: i64 = 100;
pub const SCHEDULE_TEAMS: usize = 200;
pub const DRAW_TEAMS: usize = 1_000;
pub const DRAW_GROUPS: u16 = 99;
pub const RUNS: u32 = 1_000_000;
/// For a guest of a shared tournament, whose question holds up those of the other guests.
pub const GUEST_RUNS: u32 = 20_000;
pub const PITCHES: usize = 500;
pub const FESTIVAL_TOURNAMENTS: usize = 50;
pub const REFEREES: usize = 500;
/// Of breaks, of late arrivals, and of teams to keep apart.
pub const WISHES: usize = 200;
/// Of an interval, a gap or a rest.
pub const PAUSE_MINUTES: u16 = 24 * 60;
pub const REQUEST_BYTES: usize = 64 * 1024;
pub const UPLOAD_BYTES: usize = 32 * MEBIBYTE as usize;
/// The log forgets its oldest changes past either of these, but always keeps the newest.
pub const LOGGED_CHANGES: i64 = 10_000;
pub const LOGGED_ROWS: i64 = 1_000_000;
