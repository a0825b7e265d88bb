//! Carrying out a form once, however often it is sent.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::app::App;
use crate::app::sharing::links::Token;
use crate::error::Result;
use crate::store::receipts;

/// Carries out a request unless that has been done, and gives its answer either way.
/// The receipt is in the request's own transaction, so neither is without the other. An undo leaves
/// the receipt, so a form that comes again does not bring back what was undone.
pub fn once<T: Serialize + DeserializeOwned>(
    app: &mut App,
    request: &Token,
    operation: impl FnOnce(&mut App) -> Result<T>,
) -> Result<T> {
    if let Some(answer) = receipt(app, request)? {
        return Ok(answer);
    }
    let answer = operation(app)?;
    receipts::save(&mut app.db, request.as_str(), &answer)?;
    Ok(answer)
}

pub fn receipt<T: DeserializeOwned>(app: &mut App, request: &Token) -> Result<Option<T>> {
    receipts::find(&mut app.db, request.as_str())
}
