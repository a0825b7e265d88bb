//! `rules show` and `rules check`.

use clap::Subcommand;

use super::context::Context;
use crate::app::Access;
use crate::app::rules::rulebook::RuleSource;
use crate::error::Result;

#[derive(Subcommand)]
pub enum Command {
    /// Show a rule set in plain English, and as its file
    #[command(after_help = "Example:\n  tracker rules show two-points")]
    Show {
        /// A name from `rules list`
        name: String,
    },
    /// Check a rule file, and restate each rule in plain English
    #[command(after_help = "Example:\n  tracker rules check rules.json")]
    Check {
        /// The rule file
        file: String,
    },
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let (Self::Show { name } | Self::Check { file: name }) = &self;
        let source = RuleSource::NameOrFile(name.clone());
        let set =
            context.run(Access::Browse, |app| app.rulebook()?.find(&source, &mut app.notices))?;
        match self {
            Self::Show { .. } => {
                let title = format!("{}: {}", set.label, set.summary());
                let page = || set.page(title).gap().lines(set.text.lines());
                context.out.with_rows(&set.to_json()?, || set.restated(), page)
            }
            Self::Check { .. } => {
                let page = || set.verdict_page(&format!("{} is valid", set.label));
                context.out.with_rows(&set.restatement(&set.label), || set.restated(), page)
            }
        }
    }
}
