use crate::model::{EventKind, Match, Player, Side};

/// One player's cards in one match.
pub struct Offence<'a> {
    pub player: Option<&'a Player>,
    pub yellows: u32,
    /// A straight red card. One beside two bookings is the one that was shown for them.
    pub red: bool,
}

impl Offence<'_> {
    pub fn fair_play(&self) -> i64 {
        match (self.yellows, self.red) {
            (0, _) => -4,
            (1, true) => -5,
            (1, false) => -1,
            (_, _) => -3,
        }
    }

    /// On UEFA's scale, where a straight red card costs no more than two bookings.
    pub fn card_points(&self) -> i64 {
        match (self.yellows, self.red) {
            (1, true) => -4,
            (1, false) => -1,
            (_, _) => -3,
        }
    }
}

/// A card with no name is taken to be a different player's.
pub fn offences(game: &Match, side: Side) -> Vec<Offence<'_>> {
    let mut offences: Vec<Offence> = Vec::new();
    for card in game
        .events
        .iter()
        .filter(|event| event.side == side && EventKind::CARDS.contains(&event.kind))
    {
        let player = card.player.as_ref();
        let place = offences
            .iter()
            .position(|seen| player.is_some() && seen.player == player)
            .unwrap_or_else(|| {
                offences.push(Offence { player, yellows: 0, red: false });
                offences.len() - 1
            });
        offences[place].yellows += u32::from(card.kind == EventKind::Booking);
        offences[place].red |= game.is_straight_red(card);
    }
    offences
}
