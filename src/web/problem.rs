//! An error as a page words it, with the ways on from it.

use axum::http::StatusCode;

use super::reply::Line;
use crate::app::sharing::{Right, Visitor};
use crate::error::{Error, ErrorKind};
use crate::present::message::OnSite;
use crate::present::remedies;
use crate::remedy::Remedy;
use crate::text::prose::capitalised;

/// A button that sends a refused form again with one more field.
#[derive(Clone, Copy)]
pub struct ConfirmButton {
    pub name: &'static str,
    pub value: &'static str,
    pub label: &'static str,
}

impl ConfirmButton {
    fn on(remedy: &Remedy) -> Option<Self> {
        let (name, value, label) = match remedy {
            Remedy::FloorHappiness => ("on_negative", "floor", "Record it, and leave them at 0"),
            Remedy::ConfirmNewTeam | Remedy::ConfirmNewPlayer => {
                ("new", "yes", "It really is a new name")
            }
            Remedy::ConfirmLoss => ("confirm", "yes", "Yes, go ahead"),
            Remedy::ReplaceRuleSet => ("replace", "yes", "Save over it"),
            _ => return None,
        };
        Some(Self { name, value, label })
    }
}

/// An error as a page words it. Its file is left out, since that may be a path on this machine.
#[derive(Clone)]
pub struct Problem {
    pub status: StatusCode,
    pub message: String,
    pub hints: Vec<Line>,
    /// The box that it is about.
    pub field: Option<&'static str>,
    pub insisting: Option<ConfirmButton>,
}

impl Problem {
    /// A viewer is told no more than the kind of fault, and nor is any guest of the server's own.
    pub fn new(error: &Error, visitor: &Visitor) -> Self {
        let (status, in_short) = match error.kind {
            ErrorKind::NotFound => (StatusCode::NOT_FOUND, "there is nothing like that here"),
            ErrorKind::Forbidden => (StatusCode::FORBIDDEN, error.message.as_str()),
            ErrorKind::Conflict => (StatusCode::CONFLICT, "that cannot be done now"),
            ErrorKind::Usage | ErrorKind::Refused => {
                (StatusCode::BAD_REQUEST, "that cannot be answered as it was asked")
            }
            ErrorKind::Storage | ErrorKind::Internal => {
                (StatusCode::INTERNAL_SERVER_ERROR, "the server cannot answer just now")
            }
        };
        if !visitor.has(if status.is_server_error() { Right::Own } else { Right::Score }) {
            // What is wrong with a box whatever is stored gives nothing away.
            let is_of_a_box = error.kind == ErrorKind::Usage && error.field.is_some();
            return Self {
                status,
                message: if is_of_a_box { error.message.clone() } else { in_short.into() },
                hints: Vec::new(),
                field: error.field,
                insisting: None,
            };
        }
        let offers = error.remedies.iter().map(|remedy| remedies::help(remedy).site);
        let offers = offers.filter(|offer| *offer != OnSite::Nothing);
        let placed = |error: &Error| match error.place.as_ref().and_then(|place| place.line) {
            Some(line) => format!("line {line}: {}", error.message),
            None => error.message.clone(),
        };
        let others = error
            .others
            .iter()
            .map(|other| Line::new(capitalised(&placed(other)), OnSite::Nothing));
        Self {
            status,
            message: placed(error),
            hints: others.chain(offers.map(|offer| Line::new(String::new(), offer))).collect(),
            field: error.field,
            insisting: error.remedies.iter().find_map(ConfirmButton::on),
        }
    }
}
