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
    /// The text of the line, and the column in it counted in characters from 1.
    pub excerpt: Option<(String, usize)>,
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
        if let Some((_, column)) = self.excerpt {
            write!(f, ", column {column}")?;
        }
        Ok(())
    }
}
