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
}
