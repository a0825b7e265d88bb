//! Making, checking and revoking secret links.

use sha2::{Digest, Sha256};

use super::{Right, Share};
use crate::app::scope::Covering;
use crate::app::{App, changes};
use crate::error::{Error, Result};
use crate::model::{Link, LinkId, LinkRole, Name, Realm};
use crate::notice::deed;
use crate::store::links;
use crate::text::digest::{hex, sha256};

/// 128 bits as hexadecimal digits, which nobody can guess.
#[derive(Clone, PartialEq, Eq)]
pub struct Token(String);

impl Token {
    const BYTES: usize = 16;

    pub fn random() -> Result<Self> {
        let mut bytes = [0; Self::BYTES];
        getrandom::fill(&mut bytes).map_err(Error::internal)?;
        Ok(Self(hex(&bytes)))
    }

    /// The same parts give the same token, which tells nothing of them.
    pub fn derived<'a>(parts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut hash = Sha256::new();
        for part in parts {
            hash.update((part.len() as u64).to_be_bytes());
            hash.update(part);
        }
        Self(hex(&hash.finalize()[..Self::BYTES]))
    }

    pub fn read(text: &str) -> Option<Self> {
        let is_one =
            text.len() == 2 * Self::BYTES && text.bytes().all(|digit| digit.is_ascii_hexdigit());
        is_one.then(|| Self(text.to_ascii_lowercase()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn hash(&self) -> String {
        sha256(self.0.as_bytes())
    }
}

/// Opens a tournament or a festival to others, with a new link for its organiser. Earlier links go
/// on working.
pub fn share(app: &mut App, name: &str, names: bool) -> Result<(Share, Token)> {
    let share = app.scope(&Covering::Tournament(name.into()))?.as_share(names)?;
    let (realm, secret) = (app.find_realm(name)?, Token::random()?);
    let label = Name::known("Organiser");
    links::insert(&mut app.db, &realm, &secret.hash(), LinkRole::Organiser, &label, None)?;
    Ok((share, secret))
}

/// The link that a secret is of, unless it has been revoked.
pub fn holder(app: &mut App, share: &Share, secret: &Token) -> Result<Option<Link>> {
    let realm = app.find_realm(share.slug.as_str())?;
    links::with_hash(&mut app.db, &realm, &secret.hash())
}

fn shared(app: &mut App) -> Result<Realm> {
    app.visitor.require(Right::Organise)?;
    app.shared.clone().ok_or_else(|| Error::new("nothing is being shared"))
}

pub fn list(app: &mut App) -> Result<Vec<Link>> {
    let realm = shared(app)?;
    links::list(&mut app.db, &realm)
}

pub fn add_scorer(app: &mut App, secret: &Token, label: Name, pitch: Option<Name>) -> Result<()> {
    let realm = shared(app)?;
    links::insert(&mut app.db, &realm, &secret.hash(), LinkRole::Scorer, &label, pitch.as_ref())?;
    changes::note(
        app,
        &realm,
        deed!("made-link", "made a scorer's link for {label}", label = &label),
    )
}

/// One that is revoked already is no error.
pub fn revoke(app: &mut App, id: LinkId) -> Result<()> {
    let realm = shared(app)?;
    if app.visitor.link().is_some_and(|own| own.id == id) {
        return Err(Error::new("this is the link that you are using"));
    }
    let all = links::list(&mut app.db, &realm)?;
    let Some(link) = all.into_iter().find(|link| link.id == id) else { return Ok(()) };
    links::revoke(&mut app.db, id)?;
    changes::note(
        app,
        &realm,
        deed!("revoked-link", "revoked the link of {label}", label = &link.label),
    )
}
