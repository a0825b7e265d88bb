use super::Name;

/// One team of a list that is to be drawn, with what the list says of where it may go.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub team: Name,
    pub group: Option<Name>,
    pub pot: Option<Name>,
    pub club: Option<Name>,
}

impl From<Name> for Entry {
    fn from(team: Name) -> Self {
        Self { team, ..Self::default() }
    }
}
