//! What goes wrong: a cause, its place, and the remedies.

use std::fmt;

use crate::remedy::Remedy;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A cause, the place of it if it lies in a file, and what to do about it.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
pub struct Details {
    pub kind: ErrorKind,
    pub message: String,
    pub place: Option<Place>,
    pub remedies: Vec<Remedy>,
    /// The box of a form that it is about.
    pub field: Option<&'static str>,
    /// Further faults in the same input.
    pub others: Vec<Error>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Refused,
    /// The request makes no sense whatever is stored.
    Usage,
    NotFound,
    /// It clashes with what is stored, and a remedy would force it through.
    Conflict,
    /// Whoever asks is not allowed to.
    Forbidden,
    /// The database cannot be used, whatever is asked of it.
    Storage,
    /// A fault in this program.
    Internal,
}

#[derive(Clone, Debug, Default)]
pub struct Place {
    pub file: String,
    pub line: Option<usize>,
    pub excerpt: Option<Excerpt>,
}

/// The text around one place in a line. The whole line may be a whole file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// Counted in characters from 1.
    pub column: usize,
    pub before: String,
    pub after: String,
}

impl Excerpt {
    const MOST_BEFORE: usize = 59;
    const MOST_CHARS: usize = 100;

    /// `before` goes back to the start of the line, and `after` may go on past its end.
    pub fn between(before: &str, after: &str) -> Self {
        let column = before.chars().count() + 1;
        let start = before.char_indices().nth_back(Self::MOST_BEFORE - 1).map_or(0, |(at, _)| at);
        let room = Self::MOST_CHARS - Self::MOST_BEFORE.min(column - 1);
        let after = after.chars().take_while(|&c| c != '\n').take(room).collect();
        Self { column, before: before[start..].into(), after }
    }
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details {
            kind: ErrorKind::Refused,
            message,
            place: None,
            field: None,
            remedies: vec![],
            others: vec![],
        }))
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(message).of_kind(ErrorKind::Usage)
    }

    pub fn not_found(message: impl Into<String>) -> Self {
        Self::new(message).of_kind(ErrorKind::NotFound)
    }

    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::new(format!("internal error: {cause}"))
            .of_kind(ErrorKind::Internal)
            .hint(Remedy::CheckOrReport)
    }

    pub fn and(mut self, other: Self) -> Self {
        self.0.others.push(other);
        self
    }

    pub fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub fn hint(mut self, remedy: impl Into<Remedy>) -> Self {
        self.0.remedies.push(remedy.into());
        self
    }

    /// Puts "did you mean" ahead of the other remedies, if there is a candidate.
    pub fn suggest(mut self, candidate: Option<impl fmt::Display>) -> Self {
        if let Some(candidate) = candidate {
            self.0.remedies.insert(0, Remedy::DidYouMean(candidate.to_string()));
        }
        self
    }

    /// Sets the place, unless a more exact one is already known.
    pub fn at(mut self, place: Place) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    pub fn in_field(mut self, field: &'static str) -> Self {
        self.0.field.get_or_insert(field);
        self
    }

    pub fn in_file(self, file: &str) -> Self {
        self.at(Place { file: file.into(), ..Place::default() })
    }

    /// Says which part of the input the message is about.
    pub fn about(mut self, subject: impl fmt::Display) -> Self {
        self.0.message = format!("{subject}: {}", self.0.message);
        self
    }
}

impl std::ops::Deref for Error {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}

impl Place {
    pub fn line(file: &str, line: usize) -> Self {
        Self { file: file.into(), line: Some(line), excerpt: None }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        if let Some(Excerpt { column, .. }) = self.excerpt {
            write!(f, ", column {column}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_keeps_only_the_text_near_its_place() {
        let long = Excerpt::between(&"é".repeat(5000), &"ø".repeat(5000));
        assert_eq!(long, Excerpt { column: 5001, before: "é".repeat(59), after: "ø".repeat(41) });
        let short = Excerpt::between("[1", " 2]\nmore");
        assert_eq!(short, Excerpt { column: 3, before: "[1".into(), after: " 2]".into() });
    }
}
