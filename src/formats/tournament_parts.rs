//! What a match file says of its tournament, beside its stages and matches.

use std::str::FromStr;

use super::{Header, OfficialRules, stage_list};
use crate::error::{Error, Result};
use crate::limits::{MATCH_MINUTES, PAUSE_MINUTES, POINTS};
use crate::model::competition::{Competition, catalogue};
use crate::model::*;
use crate::notice::Notices;
use crate::text::json::{Node, Object};

pub(super) fn read_header(node: Node, notices: &mut Notices) -> Result<Header> {
    let header = node.object()?;
    header.allow_only(&[
        "slug",
        "name",
        "rules",
        "advance",
        "best_next",
        "carry",
        "category",
        "match_minutes",
        "timing",
        "ban_after",
        "partial",
        "own",
        "separate_teams",
        "teams_of",
        "competition",
        "season",
        "bands",
    ])?;
    let name = header.parse("name", Name::from_str)?;
    let slug = match (header.parse("slug", Slug::from_str)?, &name) {
        (None, Some(name)) => Slug::from_title(name).ok(),
        (slug, _) => slug,
    };
    let rules = header.read("rules", |rules| {
        if !rules.is_list() && !rules.is_object() {
            return rules.parse(Name::from_str).map(OfficialRules::Named);
        }
        let name = crate::rules::read_node(rules, notices)?.name;
        Ok(OfficialRules::Inline(name, rules.raw().into()))
    })?;
    Ok(Header {
        slug,
        name,
        rules,
        edition: header.read("competition", |node| read_edition(node, header))?,
        bands: header.read("bands", Band::read_list)?,
        qualification: stage_list::read_places(header)?,
        carry: header.parse("carry", Carry::from_str)?,
        category: header.parse("category", Category::from_str)?,
        minutes: header.read("match_minutes", |node| node.integer(2, MATCH_MINUTES))?,
        timing: header.read("timing", read_timing)?,
        ban_after: header.read("ban_after", |node| node.integer(1, u8::MAX))?,
        partial: header.read("partial", Node::boolean)?.unwrap_or(false),
        own: header.read("own", Node::boolean)?.unwrap_or(false),
        separate_teams: header.read("separate_teams", Node::boolean)?.unwrap_or(false),
        teams_of: header.parse("teams_of", Slug::from_str)?,
        ..Header::default()
    })
}

/// `node` is a competition's name, or the whole of its file.
fn read_edition(node: Node, header: Object) -> Result<Edition> {
    let competition = match node.is_object() {
        true => Competition::own_at(node)?.into(),
        false => node.parse(catalogue::find)?.clone(),
    };
    Ok(Edition::new(competition, header.require("season", "\"2024-25\"")?.parse(Season::from_str)?))
}

pub(super) fn read_deduction(node: Node) -> Result<Deduction> {
    let fields = node.object()?;
    fields.allow_only(&["team", "points", "reason", "stage", "date"])?;
    Ok(Deduction {
        team: fields.require("team", "\"Lions\"")?.parse(Name::from_str)?,
        points: fields.require("points", "3")?.integer(1, POINTS as u16)?,
        reason: fields.require("reason", "\"ineligible player\"")?.parse(Name::from_str)?,
        stage: fields.parse("stage", Name::from_str)?.as_ref().map(stage::stage_name),
        stage_id: None,
        date: fields.parse("date", parse_date)?,
    })
}

fn read_timing(node: Node) -> Result<Timing> {
    let fields = node.object()?;
    fields.allow_only(&["interval", "gap", "rest", "zone", "skip", "last_plan", "wishes"])?;
    let pause = |key| {
        fields.read(key, |node| node.integer(0, PAUSE_MINUTES)).map(Option::unwrap_or_default)
    };
    let zone = fields.parse("zone", str::parse)?;
    let days = |node: Node| node.list()?.into_iter().map(|day| day.parse(parse_date)).collect();
    let skip = fields.read("skip", days)?.unwrap_or_default();
    Ok(Timing {
        interval: pause("interval")?,
        gap: pause("gap")?,
        rest: pause("rest")?,
        zone,
        skip,
        last_plan: fields.read("last_plan", read_availability)?,
        wishes: fields.read("wishes", read_wishes)?.unwrap_or_default(),
    })
}

fn each<T: FromStr<Err = Error>>(list: Node) -> Result<Vec<T>> {
    list.list()?.into_iter().map(|item| item.parse(T::from_str)).collect()
}

fn read_wishes(node: Node) -> Result<Wishes> {
    let fields = node.object()?;
    fields.allow_only(&["breaks", "late", "apart", "together", "referees", "only"])?;
    let late_arrival = |node: Node| {
        let fields = node.object()?;
        fields.allow_only(&["team", "time"])?;
        Ok(LateArrival {
            team: fields.require("team", "\"Lions\"")?.parse(Name::from_str)?,
            time: fields.require("time", "\"10:30\"")?.parse(str::parse)?,
        })
    };
    let items = |key| fields.read(key, Node::list).map(Option::unwrap_or_default);
    Ok(Wishes {
        breaks: fields.read("breaks", each)?.unwrap_or_default(),
        late: items("late")?.into_iter().map(late_arrival).collect::<Result<_>>()?,
        apart: items("apart")?.into_iter().map(each).collect::<Result<_>>()?,
        together: fields.read("together", Node::boolean)?.unwrap_or(false),
        referees: fields.read("referees", each)?.unwrap_or_default(),
        only: fields.read("only", each)?.unwrap_or_default(),
    })
}

fn read_availability(node: Node) -> Result<Availability> {
    let fields = node.object()?;
    fields.allow_only(&["first_day", "first_kick_off", "every", "pitches", "until", "days"])?;
    let days = |key| fields.read(key, |node| node.integer(1, 366));
    Ok(Availability {
        first_day: fields.require("first_day", "\"2026-06-13\"")?.parse(parse_date)?,
        first_kick_off: fields.parse("first_kick_off", str::parse)?,
        every: days("every")?,
        pitches: fields.read("pitches", each)?.unwrap_or_default(),
        until: fields.parse("until", str::parse)?,
        days: days("days")?,
    })
}

pub(super) fn read_withdrawal(node: Node) -> Result<Withdrawal> {
    let fields = node.object()?;
    fields.allow_only(&["team", "results", "tables_standing"])?;
    let tables = fields.read("tables_standing", |node| node.integer(0, u16::MAX))?;
    Ok(Withdrawal {
        team: fields.require("team", "\"Lions\"")?.parse(Name::from_str)?,
        results: fields.require("results", "\"void\"")?.parse(ItsResults::from_str)?,
        tables_standing: tables.unwrap_or(0),
    })
}
