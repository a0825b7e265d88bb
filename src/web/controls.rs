//! The boxes of a form, made from the arguments of a report or a write.

use std::collections::BTreeMap;

use clap::{Arg, Command, ValueHint};

use super::parameters::{self, Parameters};
use super::{labels, tournament_box};
use crate::app::App;
use crate::app::scope::Covering;
use crate::error::Result;
use crate::model::{Status, TournamentInfo};
use crate::present::display_names::rule_set_title;
use crate::present::page::or_blank;

/// Values, each with its label.
pub type Options = Vec<(String, String)>;

pub enum Input {
    Switch,
    /// For the text of a file.
    Area,
    /// With its type, and an example.
    Text(&'static str, &'static str),
    /// With what a blank stands for.
    List(&'static str, Options),
    /// For a tournament, with a few names to suggest.
    Search(Vec<String>),
}

pub struct Control {
    pub name: String,
    pub label: String,
    /// What the box is for, in a sentence.
    pub help: String,
    pub value: String,
    pub input: Input,
    pub is_required: bool,
}

impl Control {
    pub fn is_on(&self) -> bool {
        parameters::is_on(&self.value).unwrap_or(false)
    }
}

fn worded(word: &str) -> (String, String) {
    (word.to_owned(), labels::worded(word))
}

/// What the lists of a form offer.
pub struct Offers {
    tournaments: Vec<TournamentInfo>,
    festivals: Options,
    rule_sets: Vec<String>,
}

impl Offers {
    pub fn of(app: &mut App) -> Result<Self> {
        let festivals = app.festivals()?.into_iter().rev();
        Ok(Self {
            festivals: festivals.map(|one| (one.slug.to_string(), one.name.to_string())).collect(),
            tournaments: app.scope(&Covering::Everything)?.by_interest(),
            rule_sets: app.rulebook()?.choices(),
        })
    }

    fn tournaments(&self, blank: &'static str) -> Input {
        tournament_box::input(&self.tournaments, blank, Vec::new())
    }

    fn rule_sets(&self, blank: &'static str) -> Input {
        let option = |name: &String| (name.clone(), rule_set_title(name));
        Input::List(blank, self.rule_sets.iter().map(option).collect())
    }

    /// A write's arguments say what they hold by the names of their values.
    pub fn input_of_write(&self, name: &str, argument: &Arg) -> Input {
        let holds =
            argument.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str());
        match (name, holds) {
            _ if !argument.get_action().takes_values() => Input::Switch,
            _ if argument.get_value_hint() != ValueHint::Unknown => Input::Area,
            (_, "SLUG") => self.tournaments(""),
            ("festival", _) => Input::List("", self.festivals.clone()),
            ("rules", _) => self.rule_sets(""),
            ("status", _) => {
                Input::List("", Status::ALL.iter().map(|status| worded(status.as_str())).collect())
            }
            _ if holds.contains('|') && !holds.contains(char::is_uppercase) => {
                Input::List("", holds.split('|').map(worded).collect())
            }
            ("date", _) => Input::Text("date", ""),
            (_, "TIME") => Input::Text("time", ""),
            _ => Input::Text("text", ""),
        }
    }

    pub fn input_of_report(&self, name: &str, argument: &Arg) -> Input {
        let listed: Options =
            argument.get_possible_values().iter().map(|value| worded(value.get_name())).collect();
        match name {
            _ if !argument.get_action().takes_values() => Input::Switch,
            "tournament" => tournament_box::input(&self.tournaments, "Any", self.festivals.clone()),
            "festival" => Input::List("", self.festivals.clone()),
            "competition" => {
                let series = self
                    .tournaments
                    .iter()
                    .filter_map(|info| Some((info.competition_name(), info.competition_key()?)));
                let by_name: BTreeMap<_, _> = series.collect();
                Input::List(
                    "Any",
                    by_name.into_iter().map(|(name, key)| (key.into(), name.into())).collect(),
                )
            }
            "rules" => self.rule_sets("The official rules"),
            "status" => Input::List(
                "Any",
                Status::ALL.iter().map(|status| worded(status.as_str())).collect(),
            ),
            "assume" => {
                Input::List("Do not meet a rule", vec![("yes".into(), "Meet a rule".into())])
            }
            "by" => Input::List("Minute", listed[1..].to_vec()),
            _ if !listed.is_empty() => Input::List("All", listed),
            "as_of" | "date" => Input::Text("date", ""),
            "group" => Input::Text("text", "C"),
            "last" => Input::Text("text", "5"),
            "suppose" => Input::Text("text", "Lions 2-0 Bears"),
            "disallow" => Input::Text("text", "Maradona 51 v England"),
            "allow" => Input::Text("text", "England 38 v Germany"),
            _ => Input::Text("text", ""),
        }
    }

    pub fn controls(
        &self,
        command: &Command,
        query: &Parameters,
        input_of: fn(&Self, &str, &Arg) -> Input,
    ) -> Vec<Control> {
        let control = |argument: &Arg| {
            let name = parameters::name_of(argument);
            let mut value = query
                .iter()
                .find(|(key, _)| *key == name)
                .map(|(_, value)| value.clone())
                .unwrap_or_default();
            let mut input = input_of(self, &name, argument);
            // Such as a year for a tournament, which must not be lost when the form is sent again.
            if let Input::List(_, options) = &mut input
                && !value.is_empty()
                && options.iter().all(|(known, _)| *known != value)
            {
                options.insert(0, (value.clone(), value.clone()));
            }
            if matches!(input, Input::Search(_)) {
                value = tournament_box::shown(&self.tournaments, &value);
            }
            Control {
                label: labels::of(command, argument),
                help: labels::for_site(&or_blank(argument.get_help())),
                is_required: argument.is_required_set(),
                name,
                value,
                input,
            }
        };
        command.get_arguments().filter(|argument| !argument.is_hide_set()).map(control).collect()
    }
}
