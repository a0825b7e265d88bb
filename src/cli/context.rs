use super::args::AmongArg;
use super::output::Output;
use crate::app::{Access, App, Database};
use crate::error::Result;

/// What every command has at hand.
pub struct Context {
    pub database: Database,
    pub out: Output,
    /// The demo says once, for all its reports, that the samples are only a part.
    pub is_demo: bool,
}

impl Context {
    pub fn run<T>(
        &mut self,
        access: Access,
        operation: impl FnOnce(&mut App) -> Result<T>,
    ) -> Result<T> {
        self.database.run(access, &mut self.out.notices, operation)
    }

    /// The same, with names looked up among the teams of the tournament that is given, if one is.
    pub fn run_among<T>(
        &mut self,
        among: AmongArg,
        access: Access,
        operation: impl FnOnce(&mut App) -> Result<T>,
    ) -> Result<T> {
        self.run(access, |app| {
            app.among_teams_of(among.tournament.as_deref())?;
            operation(app)
        })
    }
}
