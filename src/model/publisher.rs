//! Those whose data tracker reads, and what each asks for.

keywords! {
    Publisher, "publisher" {
        Fjelstul = "fjelstul",
        Openfootball = "openfootball",
        International = "international_results",
        FootballData = "football_data",
        StatsBomb = "statsbomb",
    }
}

impl Publisher {
    /// For the foot of whatever is published from its data.
    pub fn credit(self) -> &'static str {
        match self {
            Self::Fjelstul => {
                "The Fjelstul World Cup Database, © 2023 Joshua C. Fjelstul, Ph.D., \
                 https://www.github.com/jfjelstul/worldcup, under CC BY-SA 4.0 \
                 (https://creativecommons.org/licenses/by-sa/4.0/legalcode), restructured on import."
            }
            Self::Openfootball => "openfootball, https://github.com/openfootball, under CC0.",
            Self::International => {
                "International football results, https://github.com/martj42/international_results, \
                 under CC0."
            }
            Self::FootballData => "football-data.co.uk, https://www.football-data.co.uk.",
            Self::StatsBomb => "StatsBomb open data, https://github.com/hudl/open-data.",
        }
    }

    /// The credit, with what whoever imports the data must know.
    pub fn terms(self) -> String {
        let duty = match self {
            Self::Fjelstul | Self::FootballData => " Give this credit when you publish from it.",
            Self::StatsBomb => {
                " Its terms forbid passing the data on, in exports and backups too, and ask that \
                 published work names StatsBomb and shows its logo."
            }
            Self::Openfootball | Self::International => "",
        };
        format!("{}{duty}", self.credit())
    }
}
