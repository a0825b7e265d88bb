//! Reading the file of a competition, whether it is built in or a user's own.

use std::str::FromStr;

use super::facts::{AwardedMatch, DecidedTie, KnownDeduction};
use super::{Competition, Era, EraRules, Facts, PlayedBy, Regulations, TeamNames};
use crate::error::Result;
use crate::limits::POINTS;
use crate::model::{Band, Category, Name, Score, Season, Slug, parse_date};
use crate::text::json::{Document, Node, Object};

const OF_REGULATIONS: [&str; 9] = [
    "title",
    "rules",
    "bands",
    "second_bands",
    "meetings",
    "thirds",
    "last_matches_together",
    "marks_added_time",
    "golden_goal",
];
const OF_FACTS: [&str; 13] = [
    "name",
    "note",
    "hosts",
    "groups",
    "second_groups",
    "lots",
    "play_offs",
    "deductions",
    "ties",
    "awarded",
    "placed_last",
    "title_revoked",
    "cut_short",
];

impl Competition {
    /// A user's own file. Its rule sets are not checked here.
    pub fn read_own(file: &str, text: &str) -> Result<Self> {
        Self::own_at(Document::parse(file, text)?.root())
    }

    pub fn own_at(node: Node) -> Result<Self> {
        Ok(Self {
            own_text: Some(node.raw().into()),
            own_stem: None,
            download: None,
            ..read(node)?
        })
    }
}

pub(super) fn read(root: Node) -> Result<Competition> {
    let file = root.object()?;
    if file.mentions("rules") || file.mentions("tiebreakers") {
        return Err(root
            .error("this is a rule file, not the file of a competition")
            .hint("give it as the tournament's rules instead"));
    }
    file.allow_only(&[
        "name",
        "title",
        "edition_name",
        "other_names",
        "stems",
        "own_stem",
        "played_by",
        "category",
        "spans_new_year",
        "regulars",
        "download",
        "eras",
        "editions",
    ])?;
    let name = file.require("name", "\"eredivisie\"")?.parse(Slug::from_title)?;
    let title = file.parse("title", Name::from_str)?.unwrap_or_else(|| Name::known(name.as_str()));
    let eras = read_eras(
        file.require("eras", r#"[{"from": 1995, "rules": "standard"}]"#)?,
        &name,
        &title,
    )?;
    let played_by = file.parse("played_by", PlayedBy::from_str)?.unwrap_or(PlayedBy::Clubs);
    let mut competition = Competition {
        edition_name: file
            .parse("edition_name", Name::from_str)?
            .unwrap_or_else(|| Name::known("{title} {season}")),
        other_names: each(file, "other_names", |node| node.parse(Name::from_str))?,
        stems: each(file, "stems", |node| node.parse(Slug::from_title))?,
        own_stem: file.parse("own_stem", Slug::from_str)?,
        played_by,
        spans_new_year: file
            .read("spans_new_year", Node::boolean)?
            .unwrap_or(played_by == PlayedBy::Clubs),
        category: file.parse("category", Category::from_str)?.unwrap_or(Category::Men),
        regulars: each(file, "regulars", read_team)?,
        download: file.parse("download", Name::from_str)?,
        name,
        title,
        eras,
        editions: Default::default(),
        own_text: None,
    };
    for (label, node) in members(file, "editions")? {
        let season = Season::from_str(label).map_err(|error| error.at(node.place()))?;
        let fields = node.object()?;
        fields.allow_only(&[&OF_REGULATIONS[..], &OF_FACTS].concat())?;
        let rules_name = format!("{}-{season}", competition.name);
        let regulations = match competition.era_of(&season) {
            Some(era) => Some(read_regulations(fields, era.regulations.clone(), rules_name)?),
            None => None,
        };
        competition.editions.insert(season, (regulations, read_facts(fields)?));
    }
    Ok(competition)
}

fn each<T>(fields: Object, key: &str, read: impl Fn(Node) -> Result<T>) -> Result<Vec<T>> {
    let all = fields.read(key, |node| node.list()?.into_iter().map(&read).collect())?;
    Ok(all.unwrap_or_default())
}

fn members<'a>(fields: Object<'a>, key: &str) -> Result<Vec<(&'a str, Node<'a>)>> {
    Ok(fields.read(key, Node::object)?.into_iter().flat_map(Object::members).collect())
}

/// An era keeps whatever it does not state from the era before.
fn read_eras(list: Node, competition: &Slug, title: &Name) -> Result<Vec<Era>> {
    let mut eras: Vec<Era> = Vec::new();
    for node in list.list()? {
        let fields = node.object()?;
        fields.allow_only(&[&["from"], &OF_REGULATIONS[..]].concat())?;
        let from = fields.require("from", "1995")?.integer(1850, 2199)?;
        let base = match eras.last() {
            Some(last) if last.from >= from => {
                return Err(node
                    .error(format!("the era from {from} follows the era from {}", last.from))
                    .hint("list the eras from the oldest on"));
            }
            Some(last) => last.regulations.clone(),
            None => Regulations {
                title: title.clone(),
                rules: read_rules(fields.require("rules", "\"two-points\"")?, String::new())?,
                bands: Default::default(),
                meetings: None,
                thirds: None,
                last_matches_together: false,
                marks_added_time: true,
                golden_goal: false,
            },
        };
        let regulations = read_regulations(fields, base, format!("{competition}-{from}"))?;
        eras.push(Era { from, regulations });
    }
    match eras.is_empty() {
        true => Err(list.error("there is no era").hint("give at least one, with its rules")),
        false => Ok(eras),
    }
}

fn read_rules(node: Node, own_name: String) -> Result<EraRules> {
    Ok(match node.is_object() || node.is_list() {
        true => EraRules { name: Name::known(own_name), text: Some(node.raw().into()) },
        false => EraRules { name: node.parse(Name::from_str)?, text: None },
    })
}

fn read_regulations(fields: Object, base: Regulations, rules_name: String) -> Result<Regulations> {
    let bands = |key| fields.read(key, Band::read_list);
    let [first, second] = base.bands;
    Ok(Regulations {
        title: fields.parse("title", Name::from_str)?.unwrap_or(base.title),
        rules: fields.read("rules", |node| read_rules(node, rules_name))?.unwrap_or(base.rules),
        bands: [bands("bands")?.unwrap_or(first), bands("second_bands")?.unwrap_or(second)],
        meetings: fields
            .read("meetings", |node| node.integer(1u16, 8))?
            .map(usize::from)
            .or(base.meetings),
        thirds: fields.parse("thirds", str::parse)?.or(base.thirds),
        last_matches_together: fields
            .read("last_matches_together", Node::boolean)?
            .unwrap_or(base.last_matches_together),
        marks_added_time: fields
            .read("marks_added_time", Node::boolean)?
            .unwrap_or(base.marks_added_time),
        golden_goal: fields.read("golden_goal", Node::boolean)?.unwrap_or(base.golden_goal),
    })
}

impl Band {
    /// `["Europe=1-4", "Relegation=18-20"]`.
    pub fn read_list(list: Node) -> Result<Vec<Self>> {
        let in_file = |error: crate::error::Error| {
            error.of_kind(crate::error::ErrorKind::Refused).at(list.place())
        };
        let bands = list.list()?.into_iter().map(|node| node.parse(Self::from_str));
        bands.collect::<Result<_>>().and_then(Self::in_order).map_err(in_file)
    }
}

fn read_team(node: Node) -> Result<TeamNames> {
    let names = node.one_or_many().into_iter().map(|name| name.parse(Name::from_str));
    match names.collect::<Result<Vec<Name>>>()? {
        names if names.is_empty() => {
            Err(node.error("this names no team").hint("give a name, or a list of its spellings"))
        }
        names => Ok(TeamNames(names)),
    }
}

fn read_facts(fields: Object) -> Result<Facts> {
    let order = |node: Node| node.list()?.into_iter().map(read_team).collect();
    let letters = |key| -> Result<_> {
        let letter = |(letter, team): (&str, Node)| {
            let letter = Name::from_str(letter).map_err(|error| error.at(team.place()))?;
            Ok((letter, read_team(team)?))
        };
        members(fields, key)?.into_iter().map(letter).collect()
    };
    Ok(Facts {
        name: fields.parse("name", Name::from_str)?,
        note: fields.parse("note", |text| Ok(text.to_owned()))?,
        hosts: each(fields, "hosts", read_team)?,
        group_letters: [letters("groups")?, letters("second_groups")?],
        lots: each(fields, "lots", order)?,
        play_offs: each(fields, "play_offs", order)?,
        deductions: each(fields, "deductions", read_deduction)?,
        ties: each(fields, "ties", read_tie)?,
        awarded: each(fields, "awarded", read_awarded)?,
        placed_last: fields.read("placed_last", read_team)?,
        is_title_revoked: fields.read("title_revoked", Node::boolean)?.unwrap_or(false),
        is_cut_short: fields.read("cut_short", Node::boolean)?.unwrap_or(false),
    })
}

fn read_deduction(node: Node) -> Result<KnownDeduction> {
    let fields = node.object()?;
    fields.allow_only(&["team", "points", "reason", "date"])?;
    Ok(KnownDeduction {
        team: read_team(fields.require("team", "\"Lions\"")?)?,
        points: fields.require("points", "3")?.integer(1, POINTS as u16)?,
        reason: fields.require("reason", "\"ineligible player\"")?.parse(Name::from_str)?,
        date: fields.parse("date", parse_date)?,
    })
}

fn read_tie(node: Node) -> Result<DecidedTie> {
    let fields = node.object()?;
    fields.allow_only(&["winner", "loser", "reason"])?;
    Ok(DecidedTie {
        winner: read_team(fields.require("winner", "\"Lions\"")?)?,
        loser: read_team(fields.require("loser", "\"Bears\"")?)?,
        reason: fields.require("reason", "\"coin toss\"")?.parse(Name::from_str)?,
    })
}

fn read_awarded(node: Node) -> Result<AwardedMatch> {
    let fields = node.object()?;
    fields.allow_only(&["date", "team", "against", "score"])?;
    Ok(AwardedMatch {
        date: fields.require("date", "\"2020-09-19\"")?.parse(parse_date)?,
        teams: [
            read_team(fields.require("team", "\"Lions\"")?)?,
            read_team(fields.require("against", "\"Bears\"")?)?,
        ],
        score: fields.require("score", "\"3-0\"")?.parse(Score::from_str)?,
    })
}
