//! What the margin of a team's own win or defeat settles.

use crate::standings::Fate;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Margin {
    pub is_win: bool,
    /// The narrowest win, or the heaviest defeat, that is certain to be enough.
    pub safe: Option<usize>,
    /// The narrowest win, or the heaviest defeat, that may be enough. `None` if any may.
    pub hopeful: Option<usize>,
}

impl Margin {
    /// `fates` are for a margin of 1, of 2 and so on; the last holds for all larger ones, and `None`
    /// marks one that cannot happen. Returns `None` if no margin settles anything.
    pub fn of(is_win: bool, fates: &[Option<Fate>]) -> Option<Self> {
        let is = |wanted: Fate| move |fate: &&Option<Fate>| fate.is_none_or(|fate| fate == wanted);
        let narrow = |wanted| Some(fates.iter().take_while(is(wanted)).count());
        let before_wide =
            |wanted| Some(fates.len() - fates.iter().rev().take_while(is(wanted)).count());
        let is_a_turn = |margins: &usize| (1..fates.len()).contains(margins);
        let (safe, hopeful) = match is_win {
            true => (
                before_wide(Fate::Through).filter(is_a_turn).map(|margins| margins + 1),
                narrow(Fate::Out).filter(is_a_turn).map(|margins| margins + 1),
            ),
            false => {
                (narrow(Fate::Through).filter(is_a_turn), before_wide(Fate::Out).filter(is_a_turn))
            }
        };
        (safe.is_some() || hopeful.is_some()).then_some(Self { is_win, safe, hopeful })
    }

    /// What holds whichever of the two applies, if anything is then certain.
    pub fn or(self, other: Self) -> Option<Self> {
        let (own, theirs) = self.safe.zip(other.safe)?;
        let safe = if self.is_win { own.max(theirs) } else { own.min(theirs) };
        Some(Self {
            safe: Some(safe),
            hopeful: self.hopeful.filter(|_| self.hopeful == other.hopeful),
            ..self
        })
    }

    /// `through` is what to call making it.
    pub fn words(self, through: &str) -> String {
        match (self.is_win, self.safe, self.hopeful) {
            (true, Some(safe), hopeful) if hopeful == Some(safe) => {
                format!("must win by {safe} to be {through}")
            }
            (true, Some(safe), Some(hopeful)) => format!(
                "must win by {safe} to be {through} for certain, and by {hopeful} to have a chance"
            ),
            (true, Some(safe), None) => {
                format!("must win by {safe} to be {through} for certain, though less may do")
            }
            (true, None, hopeful) => {
                format!("must win by {} to have a chance", hopeful.unwrap_or(1))
            }
            (false, Some(safe), hopeful) if hopeful == Some(safe) => {
                format!("can lose by {safe} and be {through}, but not by more")
            }
            (false, Some(safe), Some(hopeful)) => format!(
                "can lose by {safe} and be {through} for certain, or by {hopeful} and have a chance"
            ),
            (false, Some(safe), None) => {
                format!("can lose by {safe} and be {through} for certain, and perhaps by more")
            }
            (false, None, hopeful) => {
                format!("can lose by {} and have a chance, but not by more", hopeful.unwrap_or(1))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_margin_is_the_least_from_which_on_every_larger_one_is_enough() {
        let margin = |is_win, fates: &str| {
            let fate = |letter| match letter {
                'T' => Some(Fate::Through),
                'O' => Some(Fate::Out),
                _ => Some(Fate::Open),
            };
            let fates: Vec<_> = fates.chars().map(fate).collect();
            Margin::of(is_win, &fates).map(|margin| (margin.safe, margin.hopeful))
        };
        assert_eq!(margin(true, "OO?TT"), Some((Some(4), Some(3))));
        // In a tie of three, one goal more can undo a margin that was enough.
        assert_eq!(margin(true, "?T?TT"), Some((Some(4), None)));
        assert_eq!(margin(true, "O???"), Some((None, Some(2))));
        assert_eq!(margin(false, "TT?OO"), Some((Some(2), Some(3))));
        assert_eq!([margin(true, "???"), margin(true, ""), margin(false, "??")], [None; 3]);
    }
}
