//! Bridge card play on any deck: dealing, following suit, and rules for choosing a card.
//!
//! Four seats get equal hands, and any cards left over stay unseen. A seat that holds the suit led
//! must play it. The highest trump wins the trick, or else the highest card of the suit led, and
//! its player leads next. There is no bidding: South declares, and North is the dummy.

mod deal;
mod deck;
mod play;
pub mod playbook;
mod view;

pub use deal::{BadDeal, Deal};
pub use deck::{BadDeck, Card, Deck, MAX_CARDS};
pub use play::{IllegalCard, Play, Seat, Trick};
pub use playbook::Playbook;
pub use view::View;
