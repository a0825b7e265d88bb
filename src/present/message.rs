//! A sentence with the way on from it, which differs between a terminal and the site.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    pub terminal: String,
    /// It names no command or flag.
    pub site: String,
    pub next: OnSite,
    /// Without the way on, for a reader who cannot take it.
    pub plain: String,
}

/// A remedy in words.
#[derive(Clone, Debug)]
pub struct Help {
    pub terminal: String,
    pub site: OnSite,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum OnSite {
    #[default]
    Nothing,
    Text(String),
    /// Its label, and its path.
    Link(&'static str, String),
}

impl Help {
    pub fn new(terminal: impl Into<String>, site: OnSite) -> Self {
        Self { terminal: terminal.into(), site }
    }

    pub fn anywhere(advice: impl Into<String>) -> Self {
        let advice = advice.into();
        Self::new(advice.clone(), OnSite::Text(advice))
    }

    pub fn in_terminal(advice: impl Into<String>) -> Self {
        Self::new(advice, OnSite::Nothing)
    }
}

impl Message {
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        Self { terminal: text.clone(), site: text.clone(), plain: text, next: OnSite::Nothing }
    }

    /// Goes on, after `joint`, with what can be done.
    pub fn with(mut self, joint: &str, help: Help) -> Self {
        self.terminal = format!("{}{joint}{}", self.terminal, help.terminal);
        match help.site {
            OnSite::Text(advice) => self.site = format!("{}{joint}{advice}", self.site),
            other => self.next = other,
        }
        self
    }

    /// Goes on with words that hold anywhere.
    pub fn then(mut self, text: &str) -> Self {
        self.terminal += text;
        self.site += text;
        self.plain += text;
        self
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

impl From<&String> for Message {
    fn from(text: &String) -> Self {
        Self::new(text)
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}
