//! Text, areas and lines on a canvas that grows to hold them, so that nothing is cut off.

use askama::Template;
use unicode_width::UnicodeWidthChar;

use crate::error::{Error, Result};
use crate::present::text::on_one_line;

pub type Point = (f64, f64);

#[derive(Clone, Copy, PartialEq)]
pub struct Paint {
    pub colour: &'static str,
    pub opacity: f64,
}

impl Paint {
    pub const GREEN: Self = Self::solid("#1f8a5b");
    pub const RED: Self = Self::solid("#d63f55");
    pub const GOLD: Self = Self::solid("#e9b000");
    pub const GREY: Self = Self::ink(0.25);
    pub const RULE: Self = Self::ink(0.14);
    /// Each can be told from its neighbours, on white and on black.
    pub const SERIES: [Self; 8] = [
        Self::GREEN,
        Self::solid("#d2571e"),
        Self::solid("#3b7ddd"),
        Self::solid("#b8489b"),
        Self::solid("#a07c00"),
        Self::solid("#0e93a5"),
        Self::solid("#8767d6"),
        Self::RED,
    ];

    const fn solid(colour: &'static str) -> Self {
        Self { colour, opacity: 1.0 }
    }

    /// The colour of the text, which follows a page's theme.
    pub const fn ink(opacity: f64) -> Self {
        Self { colour: "currentColor", opacity }
    }

    /// For behind text.
    pub const fn tint(self) -> Self {
        Self { opacity: 0.16, ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub is_bold: bool,
    pub is_faint: bool,
}

impl Font {
    pub const BODY: Self = Self::of(13.0);
    pub const SMALL: Self = Self::of(11.0).faint_if(true);
    pub const HEADING: Self = Self::of(14.0).bold_if(true);

    pub const fn of(size: f64) -> Self {
        Self { size, is_bold: false, is_faint: false }
    }

    pub const fn bold_if(self, is_bold: bool) -> Self {
        Self { is_bold, ..self }
    }

    pub const fn faint_if(self, is_faint: bool) -> Self {
        Self { is_faint, ..self }
    }

    /// The reader's machine chooses the typeface, so this errs on the wide side.
    pub fn width(self, text: &str) -> f64 {
        let em = |letter: char| match letter {
            ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '!' | '/' => 0.3,
            'f' | 'r' | 't' | '-' | '(' | ')' => 0.38,
            'm' | 'w' | '%' => 0.9,
            'M' | 'W' | '@' => 1.0,
            'a'..='z' | '0'..='9' => 0.58,
            'A'..='Z' => 0.75,
            '\u{c0}'..='\u{24f}' => 0.78,
            _ => letter.width().map_or(0.0, |columns| [0.0, 0.9, 1.25][columns.min(2)]),
        };
        on_one_line(text).chars().map(em).sum::<f64>()
            * self.size
            * if self.is_bold { 1.1 } else { 1.0 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    fn as_str(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Middle => "middle",
            Self::End => "end",
        }
    }
}

enum Shape {
    Text {
        at: Point,
        text: String,
        font: Font,
        anchor: Anchor,
    },
    Area {
        at: Point,
        size: Point,
        paint: Paint,
    },
    Line {
        points: String,
        thickness: f64,
        paint: Paint,
    },
    /// These two hold the shapes up to the next `End`.
    Moved(Point),
    Series(String),
    End,
}

#[derive(Default)]
pub struct Drawing {
    pub width: f64,
    pub height: f64,
    shapes: Vec<Shape>,
}

#[derive(Template)]
#[template(path = "picture/drawing.svg", escape = "html")]
struct Svg<'a> {
    drawing: &'a Drawing,
    title: String,
    /// It stands by itself, and so brings its own size and colours.
    is_file: bool,
}

/// XML has no way to write these two, and `on_one_line` sees to the control characters.
fn writable(text: &str) -> String {
    on_one_line(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

impl Drawing {
    /// Makes room up to a point.
    pub fn reach(&mut self, (x, y): Point) {
        (self.width, self.height) = (self.width.max(x), self.height.max(y));
    }

    /// `at` is on the middle of the line's height.
    pub fn text(&mut self, (x, y): Point, anchor: Anchor, font: Font, text: impl AsRef<str>) {
        let text = writable(text.as_ref());
        let share_to_the_right = match anchor {
            Anchor::Start => 1.0,
            Anchor::Middle => 0.5,
            Anchor::End => 0.0,
        };
        self.reach((x + font.width(&text) * share_to_the_right, y + font.size * 0.7));
        if !text.is_empty() {
            self.shapes.push(Shape::Text { at: (x, y + font.size * 0.35), text, font, anchor });
        }
    }

    pub fn area(&mut self, at: Point, size: Point, paint: Paint) {
        self.reach((at.0 + size.0, at.1 + size.1));
        self.shapes.push(Shape::Area { at, size, paint });
    }

    pub fn line(&mut self, points: &[Point], thickness: f64, paint: Paint) {
        points.iter().for_each(|&point| self.reach(point));
        let points: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.shapes.push(Shape::Line { points: points.join(" "), thickness, paint });
    }

    /// Shapes that belong to one team, which a page can pick out under the pointer.
    pub fn series(&mut self, name: &str, draw: impl FnOnce(&mut Self)) {
        self.shapes.push(Shape::Series(writable(name)));
        draw(self);
        self.shapes.push(Shape::End);
    }

    pub fn place(&mut self, at: Point, part: Self) {
        self.reach((at.0 + part.width, at.1 + part.height));
        self.shapes.push(Shape::Moved(at));
        self.shapes.extend(part.shapes);
        self.shapes.push(Shape::End);
    }

    /// Adds a part at the foot, with a gap above it unless it is the first. An empty one takes no room.
    pub fn below(&mut self, gap: f64, part: Self) {
        if !part.shapes.is_empty() {
            self.place((0.0, if self.shapes.is_empty() { 0.0 } else { self.height + gap }), part);
        }
    }

    /// Parts in rows of so many, each column as wide as the widest of all.
    pub fn grid(parts: Vec<Self>, columns: usize, gap: f64) -> Self {
        let step = parts.iter().map(|part| part.width).fold(0.0, f64::max) + gap;
        let (mut all, mut row) = (Self::default(), Self::default());
        for (index, part) in parts.into_iter().enumerate() {
            if index % columns == 0 {
                all.below(gap, std::mem::take(&mut row));
            }
            row.place(((index % columns) as f64 * step, 0.0), part);
        }
        all.below(gap, row);
        all
    }

    /// Text broken into lines at its spaces. A word that is longer than `width` makes the drawing wider.
    pub fn paragraph(text: &str, font: Font, width: f64) -> Self {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if font.width(&format!("{line} {word}")) <= width => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.into()),
            }
        }
        let mut drawing = Self::default();
        for (index, line) in lines.iter().enumerate() {
            drawing.text((0.0, (index as f64 * 1.4 + 0.7) * font.size), Anchor::Start, font, line);
        }
        drawing
    }

    /// For inside a page, whose colours it takes.
    pub fn inline(&self, title: &str) -> Result<String> {
        Svg { drawing: self, title: writable(title), is_file: false }
            .render()
            .map_err(Error::internal)
    }

    pub(super) fn file(&self, title: &str) -> Result<String> {
        let svg = Svg { drawing: self, title: writable(title), is_file: true }.render();
        Ok(svg.map_err(Error::internal)? + "\n")
    }
}
