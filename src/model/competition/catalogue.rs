//! The competitions that are built in: one for each file in `fixtures/competitions/`.

use std::sync::{Arc, LazyLock, OnceLock};

use foldhash::HashMap;

use super::{Competition, Edition, EraRules, read, without_season};
use crate::error::{Error, Result};
use crate::model::{Category, Name, Season, Slug};
use crate::text::json::Document;
use crate::text::prose::quoted;
use crate::text::spelling::nearest;

/// A file of the catalogue. It is named after its competition, and is read when that is first needed,
/// since reading them all would take a third of the time of a small report.
struct File {
    name: &'static str,
    text: &'static str,
    competition: OnceLock<Arc<Competition>>,
}

impl File {
    fn competition(&self) -> &Arc<Competition> {
        self.competition.get_or_init(|| {
            let competition =
                Document::parse(self.name, self.text).and_then(|file| read::read(file.root()));
            Arc::new(competition.expect("the tests read every file of the catalogue"))
        })
    }
}

static FILES: LazyLock<Vec<File>> = LazyLock::new(|| {
    let file = |(name, text): (&'static str, _)| File {
        name: name.trim_end_matches(".json"),
        text,
        competition: OnceLock::new(),
    };
    include!(concat!(env!("OUT_DIR"), "/catalogue.rs")).into_iter().map(file).collect()
});

static ALL: LazyLock<Vec<Arc<Competition>>> =
    LazyLock::new(|| FILES.iter().map(File::competition).cloned().collect());

/// Those that have slugs of their own. Only a file that has the key needs to be read to tell.
static WITH_OWN_STEM: LazyLock<Vec<&Arc<Competition>>> = LazyLock::new(|| {
    FILES.iter().filter(|file| file.text.contains("\"own_stem\"")).map(File::competition).collect()
});

/// Each name and stem, as [`without_season`] has it.
static BY_NAME: LazyLock<HashMap<String, &Arc<Competition>>> = LazyLock::new(|| {
    let names = |competition: &'static Arc<Competition>| {
        let stems = competition.stems.iter().chain(&competition.own_stem).map(Slug::as_str);
        competition.names().chain(stems).map(move |name| (without_season(name), competition))
    };
    ALL.iter().flat_map(names).collect()
});

pub fn all() -> &'static [Arc<Competition>] {
    &ALL
}

/// By any of its names or stems.
pub fn named(name: &str) -> Option<&'static Arc<Competition>> {
    let exact = FILES.iter().find(|file| file.name == name).map(File::competition);
    exact.or_else(|| BY_NAME.get(&without_season(name)).copied())
}

pub fn find(name: &str) -> Result<&'static Arc<Competition>> {
    named(name).ok_or_else(|| {
        let names = || ALL.iter().map(|competition| competition.name.as_str());
        Error::not_found(format!("tracker knows no competition {}", quoted(name)))
            .hint(format!(
                "use {}, or a competition file of your own",
                names().collect::<Vec<_>>().join(", ")
            ))
            .suggest(nearest(name, names()))
    })
}

/// The rule set of an era, by a name such as `la-liga-1995`.
pub fn rule_set(name: &str) -> Option<&'static EraRules> {
    let name_begins = |file: &&File| name.to_ascii_lowercase().starts_with(file.name);
    let mut all = FILES.iter().filter(name_begins).flat_map(|file| file.competition().rule_sets());
    all.find(|rules| rules.text.is_some() && rules.name.eq_ignore_ascii_case(name))
}

/// The competition that a file's titles or its slug name, if its teams bear that out.
pub fn recognise<'a>(
    names: impl IntoIterator<Item = &'a str>,
    category: Option<Category>,
    teams: impl FnOnce() -> Vec<&'a Name>,
) -> Option<&'static Arc<Competition>> {
    // A mirror puts its own name first, as in footballcsv_eng.1.csv.
    let by_ending = |name: &str| {
        let (start, _) = name.rmatch_indices('-').nth(1)?;
        named(&name[start + 1..])
            .filter(|found| found.stems.iter().any(|stem| stem.as_str() == &name[start + 1..]))
    };
    let find = |name| {
        let name = without_season(name);
        BY_NAME.get(&name).copied().or_else(|| by_ending(&name))
    };
    let found = names.into_iter().find_map(find)?;
    let fits =
        category.is_none_or(|category| category == found.category) && found.may_have(&teams());
    fits.then_some(found)
}

impl Slug {
    /// The edition that this slug is kept for, as `wc-1950` is.
    pub fn reserved_for(&self) -> Option<Edition> {
        let stem = self.competition()?;
        let is_it = |competition: &&Arc<Competition>| {
            competition.own_stem.as_ref().is_some_and(|own| own.as_str() == stem)
        };
        Some(Edition::new(
            WITH_OWN_STEM.iter().copied().find(is_it)?.clone(),
            Season::of_year(self.year()?),
        ))
    }

    pub fn is_reserved(&self) -> bool {
        self.reserved_for().is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_means_two_competitions() {
        for competition in all() {
            for name in competition.names().chain(competition.stems.iter().map(Slug::as_str)) {
                assert_eq!(named(name).unwrap().name, competition.name, "{name}");
            }
        }
    }

    #[test]
    fn what_is_found_from_one_file_is_what_all_of_them_say() {
        for (file, competition) in FILES.iter().zip(all()) {
            assert_eq!(file.name, competition.name.as_str());
            let is_listed = WITH_OWN_STEM.iter().any(|listed| listed.name == competition.name);
            assert_eq!(is_listed, competition.own_stem.is_some());
            for rules in competition.rule_sets().filter(|rules| rules.text.is_some()) {
                assert_eq!(rule_set(&rules.name).map(|found| &found.name), Some(&rules.name));
            }
        }
    }

    #[test]
    fn a_name_is_believed_only_if_the_teams_bear_it_out() {
        let of = |name: &str, teams: [&str; 3]| {
            let teams = teams.map(Name::known);
            recognise([name], None, || teams.iter().collect()).map(|found| found.name.to_string())
        };
        let english = ["Arsenal FC", "Everton FC", "Luton Town FC"];
        for name in ["eng-1-2023-24", "2023/24 Premier League", "E0", "mirror-eng-1-2023-24"] {
            assert_eq!(of(name, english).unwrap(), "premier-league", "{name}");
        }
        for name in ["eng-2-2023-24", "Premier League 2", "u18-premier-league"] {
            assert_eq!(of(name, english), None, "{name}");
        }
        assert_eq!(of("Premier League", ["Gor Mahia", "Tusker", "Bandari"]), None);
        assert_eq!(of("euro-2024", ["Spain", "Italy", "Albania"]).unwrap(), "euro");
        assert_eq!(of("euro-2024", ["Otters", "Herons", "Spain"]), None);
    }
}
