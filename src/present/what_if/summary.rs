//! A what-if in a few sentences that can be quoted. Missing data is never worded as "no change".

use super::{GroupChange, WhatIf};
use crate::model::{Name, Slug, TournamentInfo, stage};
use crate::notice::Unit;
use crate::rules::{Assume, Effect, RuleStack, Trigger};
use crate::text::prose::{and_list, capitalised, count, first_few, grouped};

/// How many single cases are spelt out before the rest are only counted.
const CASES: usize = 5;

/// `If a win is worth 2 points`, or `Under the rules "x"` where that would run long.
pub fn premise(changes: &RuleStack, name: Option<&str>) -> String {
    // A quota is worded with a gerund, which does not follow "if".
    let mut rules = changes.layers.iter().flat_map(|layer| &layer.rules);
    let has_quota = rules.any(|rule| matches!(rule.effect, Effect::Once { trigger, .. } if trigger != Trigger::CleanSheet));
    match (changes.describe().as_slice(), name) {
        ([only], _) if !has_quota => {
            let mut letters = only.trim_end_matches('.').chars();
            let first = letters.next().into_iter().flat_map(char::to_lowercase);
            format!("If {}", first.chain(letters).collect::<String>())
        }
        (_, Some(name)) => format!("Under the rules \"{name}\""),
        (_, None) => "Under the official rules".into(),
    }
}

/// `scope` is the tournaments that were looked at.
pub fn write(
    report: &WhatIf,
    scope: &[TournamentInfo],
    premise: &str,
    assume: Assume,
) -> Vec<String> {
    let is_single = scope.len() == 1;
    let name = |slug: &Slug| {
        let info = scope.iter().find(|info| info.slug == *slug);
        match info.map(|info| &info.name) {
            Some(name) if name.starts_with(|c: char| c.is_ascii_digit()) => format!("the {name}"),
            name => name.map_or(slug.to_string(), ToString::to_string),
        }
    };
    let subject = match scope {
        [only] if only.partial => format!("the stored part of {}", name(&only.slug)),
        [only] => name(&only.slug),
        all => count(all.len(), "tournament"),
    };
    let mut sentences = vec![headline(report, &subject, is_single, premise, assume)];

    for change in &report.champions {
        let is_only_title =
            scope.iter().any(|info| info.slug == change.tournament && info.name == change.title);
        let title = match is_only_title {
            true => name(&change.tournament),
            false => format!("the {} of {}", change.title, name(&change.tournament)),
        };
        sentences.push(match &change.after {
            Some(team) => format!("{team} win {title} instead of {}.", change.before),
            None => format!(
                "{} ends level, so {} are no longer sure champions.",
                capitalised(&title),
                change.before
            ),
        });
    }
    let place = |change: &GroupChange| {
        let table = stage::label(change.stage.as_ref(), change.group.as_ref());
        match (table.is_empty(), is_single) {
            (true, _) => name(&change.tournament),
            (false, true) => table,
            (false, false) => format!("{table} of {}", name(&change.tournament)),
        }
    };
    let mut cases = Vec::new();
    for tables in
        report.groups.chunk_by(|a, b| (&a.tournament, &a.stage) == (&b.tournament, &b.stage))
    {
        let swap = swap_between_groups(tables, &name(&tables[0].tournament));
        let others = tables.iter().filter(|change| swap.is_none() || !is_one_sided(change));
        cases.extend(others.filter_map(|change| fate(change, &place(change))));
        cases.extend(swap);
    }
    sentences.extend(cases.iter().take(CASES).cloned());
    if cases.len() > CASES {
        sentences.push(format!("The tables below show {} more.", grouped(cases.len() - CASES)));
    }
    match report.bracket_breaks.as_slice() {
        [] => {}
        [only] => sentences.push(format!(
            "The real bracket of {} stops holding after the {}: later matches are rescored as played, and none is invented.",
            name(&only.tournament),
            only.after_stage
        )),
        all => sentences.push(format!(
            "The real bracket stops holding in {}: later matches are rescored as played, and none is invented.",
            first_few(all.iter().map(|broken| &broken.tournament), CASES)
        )),
    }
    let taken = if assume == Assume::Yes {
        "unknown details were assumed to meet it"
    } else {
        "those cases were left as played"
    };
    sentences.extend(report.undecided.totals().into_iter().map(|(gap, tournaments)| {
        let within =
            if is_single { String::new() } else { format!(" in {}", first_few(tournaments, 3)) };
        let taken = if gap.unit == Unit::Match { "it could not be applied there" } else { taken };
        format!("Data is missing for \"{}\": {}{within}, so {taken}.", gap.rule, gap.lack())
    }));
    if report.shapeless > 0 {
        let tournaments = count(report.shapeless, "tournament");
        sentences.push(format!("Groups and rounds are unknown for {tournaments}, so only overall records are compared there."));
    }
    sentences
}

fn headline(report: &WhatIf, subject: &str, single: bool, premise: &str, assume: Assume) -> String {
    let tables = |wanted: fn(&GroupChange) -> bool| {
        report.groups.iter().filter(|change| wanted(change)).count()
    };
    let qualifiers = tables(|change| {
        !change.after.crowns_champion
            && change.now_advance.len() + change.now_out.len() + change.now_open.len() > 0
    });
    let reordered = tables(|change| change.order_changed);
    let share = |part: usize, whole: usize, noun: &str| match whole {
        1 => count(part, noun),
        _ => format!("{} of {}", grouped(part), count(whole, noun)),
    };
    let ties = report.knockouts.len();
    let changes = [
        (reordered, share(reordered, report.tables_compared, "table"), "a new order"),
        (qualifiers, count(qualifiers, "group"), "different qualifiers"),
        (ties, share(ties, report.knockouts_compared, "knockout tie"), "another outcome"),
    ];
    let clause = |(number, things, change)| match number {
        0 => None,
        1 => Some(format!("{things} has {change}")),
        _ => Some(format!("{things} have {change}")),
    };
    let changes: Vec<String> = changes.into_iter().filter_map(clause).collect();
    let within = if single { "in" } else { "across" };
    match (changes.is_empty(), report.undecided.is_empty()) {
        _ if report.tables_compared + report.knockouts_compared == 0 => {
            format!("There are no results to recalculate in {subject}.")
        }
        (false, true) => format!("{premise}, {} {within} {subject}.", and_list(changes)),
        (false, false) if assume == Assume::Yes => format!(
            "{premise}, and assuming that every unknown detail meets the rules, {} {within} {subject}.",
            and_list(changes)
        ),
        (false, false) => format!(
            "{premise}, {} {within} {subject}. That is on the facts known, and missing data may hide more.",
            and_list(changes)
        ),
        (true, false) => {
            format!("{premise}, the outcome of {subject} cannot be told, because data is missing.")
        }
        (true, true) if report.groups.is_empty() => {
            format!("{premise}, no place, qualifier or winner changes in {subject}.")
        }
        (true, true) => format!(
            "{premise}, the numbers move in {} of {subject}, but no place, qualifier or winner changes.",
            count(report.groups.len(), "table")
        ),
    }
}

/// Whether a group only gains a qualifier or only loses one, as when the best thirds change.
fn is_one_sided(change: &GroupChange) -> bool {
    change.group.is_some()
        && change.now_open.is_empty()
        && change.now_advance.is_empty() != change.now_out.is_empty()
}

/// One sentence for the teams of a stage that take the places of teams in other groups.
fn swap_between_groups(tables: &[GroupChange], tournament: &str) -> Option<String> {
    let teams = |of: fn(&GroupChange) -> &[Name]| {
        let groups = tables.iter().filter(|change| is_one_sided(change));
        let named = groups.flat_map(|change| {
            let group = stage::label(change.stage.as_ref(), change.group.as_ref());
            of(change).iter().map(move |team| format!("{team} ({group})"))
        });
        Some(and_list(named)).filter(|list| !list.is_empty())
    };
    let (through, out) = (teams(|change| &change.now_advance)?, teams(|change| &change.now_out)?);
    Some(format!("In {tournament}, {through} go through instead of {out}."))
}

/// What becomes of the teams of one table, if more than its lower order changes.
fn fate(change: &GroupChange, place: &str) -> Option<String> {
    let (through, out, open) = (&change.now_advance, &change.now_out, &change.now_open);
    let mut parts = Vec::new();
    let mut newcomers = change.after.rows.iter().filter(|row| through.contains(&row.team));
    let consolation = newcomers
        .next()
        .and_then(|row| row.consolation.as_ref())
        .filter(|_| newcomers.next().is_none());
    let go_through = consolation.map_or("go through".into(), |stage| format!("reach the {stage}"));
    match (through.is_empty(), out.is_empty()) {
        _ if change.after.crowns_champion || change.after.overall_record => return None,
        (false, false) => {
            parts.push(format!("{} {go_through} instead of {}", and_list(through), and_list(out)))
        }
        (false, true) => parts.push(format!("{} now {go_through}", and_list(through))),
        (true, false) => parts.push(format!("{} now go out", and_list(out))),
        (true, true) => {}
    }
    if !open.is_empty() {
        parts.push(format!(
            "a tie that nothing on record splits leaves it open for {}",
            and_list(open)
        ));
    }
    if let (true, [was, ..], [now, ..]) =
        (parts.is_empty(), change.before.rows.as_slice(), change.after.rows.as_slice())
        && was.team != now.team
        && !now.level
    {
        parts.push(format!("{} finish top instead of {}", now.team, was.team));
    }
    (!parts.is_empty()).then(|| format!("In {place}, {}.", and_list(parts)))
}
