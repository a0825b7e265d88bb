//! The groups of commands whose members are all reports and writes.

use clap::Command;

/// Whether a command is wanted, by the word of its group and its own.
pub type Wanted<'a> = &'a dyn Fn(&str, &str) -> bool;

/// Its place in the help, its word, what it is for, and two examples.
const GROUPS: [(usize, &str, &str, [&str; 2]); 12] = [
    (
        2,
        "report",
        "Tables, scorers, brackets and more",
        [
            "tracker report standings -t 2022 --group C",
            "tracker report top-scorers --competition wc",
        ],
    ),
    (
        4,
        "goal",
        "Record, list and correct goals",
        [
            "tracker goal add --player Messi --team Argentina --against France --minute 23",
            "tracker goal list --player Messi",
        ],
    ),
    (
        5,
        "card",
        "Record, list and remove cards",
        [
            "tracker card add --player Paredes --team Argentina --against France --minute 114",
            "tracker card list --team Argentina",
        ],
    ),
    (
        6,
        "save",
        "Record, list and remove saved penalties",
        [
            "tracker save add --team Mexico --against Poland --minute 58",
            "tracker save list --team Mexico",
        ],
    ),
    (
        7,
        "match",
        "Add, finish, show and correct matches",
        ["tracker match add Lions Tigers --score 2-1", "tracker match list --team Lions"],
    ),
    (
        8,
        "tournament",
        "Set up and run tournaments",
        [
            "tracker tournament add summer-cup",
            "tracker tournament draw summer-cup --teams Lions,Tigers,Bears,Owls --knockout",
        ],
    ),
    (
        9,
        "festival",
        "Run several tournaments as one event, on shared pitches",
        [
            "tracker festival add spring --tournaments u8,u10,u12",
            "tracker festival plan spring --start \"2027-06-12 09:00\" --pitches 5",
        ],
    ),
    (
        10,
        "stage",
        "See and correct how a tournament's stages were understood",
        ["tracker stage list -t 2022", "tracker stage edit semi-finals --legs 2"],
    ),
    (
        11,
        "team",
        "Teams and their other names",
        ["tracker team list", "tracker team alias Lions \"Lions FC\""],
    ),
    (
        12,
        "player",
        "Players and their positions",
        [
            "tracker player list --team Lions",
            "tracker player edit \"Ana Ruiz\" --position defender",
        ],
    ),
    (
        13,
        "fan",
        "Fans and their happiness",
        ["tracker fan add Ana --team Argentina --happiness 3", "tracker fan show Ana"],
    ),
    (
        14,
        "competition",
        "The competitions whose real rules are known",
        ["tracker competition list", "tracker competition show la-liga"],
    ),
];

pub fn all() -> impl Iterator<Item = (usize, Command)> {
    GROUPS.into_iter().map(|(place, word, about, [one, other])| {
        let group =
            Command::new(word).about(about).after_help(format!("Examples:\n  {one}\n  {other}"));
        (place, group.subcommand_required(true).arg_required_else_help(true))
    })
}

/// Adds subcommands, each at its place in the help. The places are in rising order.
pub fn insert(mut group: Command, members: impl IntoIterator<Item = (usize, Command)>) -> Command {
    let mut order: Vec<String> =
        group.get_subcommands().map(|member| member.get_name().into()).collect();
    for (place, member) in members {
        order.insert(place.min(order.len()), member.get_name().into());
        group = group.subcommand(member);
    }
    for (place, name) in order.iter().enumerate() {
        group = group.mut_subcommand(name, |member| member.display_order(place));
    }
    group
}
