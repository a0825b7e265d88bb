//! An answer as a picture that reads by itself: a title, what it is about, the drawing, a key, any
//! caveat, and the credit for the data.

pub mod bars;
pub mod bracket;
pub mod drawing;
pub mod standings;
pub mod text_table;
pub mod what_if;

use self::drawing::{Anchor, Drawing, Font, Paint};
use crate::error::{Error, Result};
use crate::model::Name;
use crate::notice::Gaps;
use crate::text::digest::sha256;
use crate::text::prose::capitalised;
use crate::text::spelling::words;

const MARGIN: f64 = 28.0;
/// Sentences are broken to the drawing's width, within these limits.
const TEXT_WIDTHS: (f64, f64) = (620.0, 1000.0);
const FILE_NAME_CHARS: usize = 90;

#[derive(Default)]
pub struct Picture {
    pub title: String,
    /// The tournament, or the competition.
    pub subject: String,
    /// Sentences above the drawing.
    pub lead: Vec<String>,
    pub drawing: Drawing,
    pub key: Vec<(Paint, String)>,
    /// Sentences below it.
    pub caveats: Vec<String>,
    pub credits: Vec<&'static str>,
}

impl Picture {
    /// `premise` is what the question changes: `With two points for a win`.
    pub fn titled(title: impl Into<String>, premise: Option<&String>) -> Self {
        let lead = premise.map(|premise| format!("{premise}.")).into_iter().collect();
        Self { title: title.into(), lead, ..Self::default() }
    }

    pub fn lacking(mut self, gaps: &Gaps) -> Self {
        self.caveats.extend(gaps.totals().iter().map(|(gap, _)| gap.sentence()));
        self
    }

    pub fn svg(self) -> Result<String> {
        let width = self.drawing.width.clamp(TEXT_WIDTHS.0, TEXT_WIDTHS.1);
        let paragraph = |text: &str, font| Drawing::paragraph(text, font, width);
        let mut all = paragraph(&self.title, Font::of(22.0).bold_if(true));
        all.below(2.0, paragraph(&self.subject, Font::of(15.0).faint_if(true)));
        self.lead.iter().for_each(|sentence| all.below(8.0, paragraph(sentence, Font::of(15.0))));
        all.below(22.0, self.drawing);
        all.below(18.0, key(&self.key, width));
        let mut foot = Drawing::default();
        let credits = self.credits.iter().map(|credit| format!("Data: {credit}"));
        for sentence in self.caveats.iter().map(|caveat| capitalised(caveat)).chain(credits) {
            foot.below(3.0, paragraph(&sentence, Font::SMALL));
        }
        all.below(14.0, foot);
        let mut framed = Drawing::default();
        framed.reach((all.width + 2.0 * MARGIN, all.height + 2.0 * MARGIN));
        framed.place((MARGIN, MARGIN), all);
        framed.file(&format!("{}: {}", self.title, self.subject))
    }

    /// The name says what the picture is of, and ends in a mark of its content, so that no two
    /// pictures share one.
    pub fn file(self) -> Result<PictureFile> {
        let said = deunicode::deunicode(&format!(
            "{} {} {}",
            self.subject,
            self.title,
            self.lead.join(" ")
        ))
        .to_lowercase()
        .replace('\'', "");
        let mut name = String::new();
        for word in words(&said) {
            if name.len() + word.len() > FILE_NAME_CHARS {
                break;
            }
            name += &format!("{word}-");
        }
        let svg = self.svg()?;
        Ok(PictureFile { name: format!("{name}{}.svg", &sha256(svg.as_bytes())[..6]), svg })
    }
}

pub struct PictureFile {
    pub name: String,
    pub svg: String,
}

fn key(entries: &[(Paint, String)], width: f64) -> Drawing {
    let (mut drawing, mut x, mut y) = (Drawing::default(), 0.0, 7.0);
    for (paint, words) in entries {
        let length = 20.0 + Font::BODY.width(words);
        if x > 0.0 && x + length > width {
            (x, y) = (0.0, y + 20.0);
        }
        drawing.area((x, y - 6.0), (14.0, 12.0), *paint);
        drawing.text((x + 20.0, y), Anchor::Start, Font::BODY, words);
        x += length + 16.0;
    }
    drawing
}

/// The team that a picture picks out, if any.
#[derive(Clone, Copy, Default)]
pub struct Highlight<'a>(pub Option<&'a Name>);

impl Highlight<'_> {
    pub const PAINT: Paint = Paint { opacity: 0.3, ..Paint::GOLD };

    /// Refuses a team that is not among those of the picture, in which nothing would then stand out.
    pub fn among<'t>(self, teams: impl IntoIterator<Item = &'t Name>) -> Result<Self> {
        match self.0 {
            Some(team) if teams.into_iter().all(|other| other != team) => {
                Err(Error::not_found(format!("{team} is not in this picture"))
                    .hint("highlight a team that it shows"))
            }
            _ => Ok(self),
        }
    }

    pub fn picks(self, team: &Name) -> bool {
        self.0 == Some(team)
    }

    /// Whether another team is picked out.
    pub fn dims(self, team: &Name) -> bool {
        self.0.is_some() && !self.picks(team)
    }

    pub fn key(self) -> Option<(Paint, String)> {
        self.0.map(|team| (Self::PAINT, team.to_string()))
    }
}
