//! Checks the examples in `--help`, and keeps `docs/reference.md` in step with it.

use std::fs;
use std::path::Path;

use clap::Command;
use clap::builder::Resettable;

const WIDTH: usize = 100;

const INTRODUCTION: &str = "# Command reference

Every command's usage, options and examples, as `--help` gives them. The global options, listed once
under `tracker`, go with any command. [Commands](commands.md) has the conventions they share.

This page is generated: `UPDATE_DOCS=1 cargo test --lib cli` rewrites it.
";

/// Every command with the words that call it, each group before its members.
fn commands() -> Vec<(String, Command)> {
    fn walk(path: String, command: &Command, all: &mut Vec<(String, Command)>) {
        all.push((path.clone(), command.clone()));
        for member in command.get_subcommands() {
            walk(format!("{path} {}", member.get_name()), member, all);
        }
    }
    let mut all = Vec::new();
    walk("tracker".into(), &super::command(), &mut all);
    all
}

fn examples(command: &Command) -> Vec<String> {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let lines = text.lines().skip_while(|line| !line.starts_with("Example")).skip(1);
    lines.map(|line| line.trim().to_owned()).take_while(|line| !line.is_empty()).collect()
}

/// The arguments that a shell would pass: without quotes, and up to any redirection or comment.
fn arguments(line: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for c in line.chars() {
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (None, '"' | '\'') => {
                quote = Some(c);
                word.get_or_insert_default();
            }
            (None, ' ') => words.extend(word.take()),
            (None, '>' | '|') => break,
            (None, '#') if word.is_none() => break,
            _ => word.get_or_insert_default().push(c),
        }
    }
    assert_eq!(quote, None, "a quote is left open in `{line}`");
    words.extend(word);
    words
}

fn section(path: &str, command: Command) -> String {
    let level = if path.split(' ').count() > 2 { "###" } else { "##" };
    let examples = examples(&command).join("\n");
    let help = command
        .bin_name(path)
        .term_width(WIDTH)
        .disable_help_subcommand(true)
        .after_help(Resettable::Reset)
        .render_help()
        .to_string();
    let help = help.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    format!("\n{level} {path}\n\n```text\n{help}\n```\n\n```sh\n{examples}\n```\n")
}

#[test]
fn examples_are_split_as_a_shell_would() {
    assert_eq!(arguments(r#"a  "b > c" '#1' "" > file"#), ["a", "b > c", "#1", ""]);
}

#[test]
fn every_command_has_examples_of_itself_that_parse() {
    for (path, command) in commands() {
        let examples = examples(&command);
        assert!(!examples.is_empty(), "`{path}` has no example");
        for example in examples {
            assert!(example.starts_with(&path), "`{example}` is no example of `{path}`");
            if let Err(error) = super::command().try_get_matches_from(arguments(&example)) {
                panic!("`{example}` does not parse: {error}");
            }
        }
    }
}

#[test]
fn goal_edit_accepts_the_flags_of_goal_add() {
    let line = "tracker goal edit 3 --minute 9 --amend --on-negative floor -t my-cup";
    assert!(super::command().try_get_matches_from(arguments(line)).is_ok());
}

#[test]
fn the_reference_is_current() {
    let sections = commands().into_iter().map(|(path, command)| section(&path, command));
    let expected = INTRODUCTION.to_owned() + &sections.collect::<String>();
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference.md");
    if std::env::var_os("UPDATE_DOCS").is_some_and(|value| value == "1") {
        fs::write(&page, &expected).unwrap();
    }
    assert!(
        fs::read_to_string(&page).unwrap_or_default().replace("\r\n", "\n") == expected,
        "docs/reference.md is out of date: run `UPDATE_DOCS=1 cargo test --lib cli`"
    );
}
