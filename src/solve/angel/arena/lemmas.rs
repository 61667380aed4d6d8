//! What has been proved about a board, filed by where it applies.

use super::geometry::Geometry;
use super::set::Set;
use crate::rules::angel::Player;

/// A lemma as some symmetry of the board shows it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Image {
    pub lemma: u32,
    pub symmetry: u8,
}

/// That one player wins with the piece on `square`, when the devil has `burns` left to make before
/// it moves.
pub(super) struct Lemma {
    pub winner: Player,
    pub square: usize,
    pub burns: u32,
    /// The square that the winner lands on or burns, if it is the winner's move.
    pub choice: Option<usize>,
    /// The lemmas that follow the winner's move, or all the loser's.
    pub grounds: Box<[Image]>,
}

/// A lemma, with its *zone*. The angel's holds whenever its zone is all unburnt, and the devil's
/// whenever its zone is all burnt.
#[derive(Clone, Copy)]
pub(super) struct Proved<const WORDS: usize> {
    pub winner: Player,
    pub zone: Set<WORDS>,
    pub image: Image,
}

/// The lemmas of one player for one square and number of burns.
#[derive(Clone, Default)]
struct Shelf<const WORDS: usize> {
    zones: Vec<Set<WORDS>>,
    images: Vec<Image>,
}

pub(super) struct Lemmas<const WORDS: usize> {
    pub all: Vec<Lemma>,
    /// By winner, and then by burns and square.
    shelves: [Vec<Shelf<WORDS>>; 2],
    squares: usize,
    pub bytes: usize,
}

impl<const WORDS: usize> Lemmas<WORDS> {
    pub fn new(squares: usize, burns: u32) -> Self {
        let shelves = vec![Shelf::default(); squares * (burns as usize + 1)];
        Self { all: Vec::new(), shelves: [shelves.clone(), shelves], squares, bytes: 0 }
    }

    /// Forgets the angel's lemmas, which were for a narrower fence.
    pub fn forget_escapes(&mut self) {
        self.shelves[Player::Angel as usize].fill(Shelf::default());
    }

    /// A lemma for `winner` whose zone has nothing `against` it.
    pub fn find(
        &mut self,
        winner: Player,
        square: usize,
        burns: u32,
        against: Set<WORDS>,
    ) -> Option<Proved<WORDS>> {
        let shelf = &mut self.shelves[winner as usize][burns as usize * self.squares + square];
        let place = shelf.zones.iter().position(|zone| !zone.meets(&against))?;
        let proved = Proved { winner, zone: shelf.zones[place], image: shelf.images[place] };
        shelf.zones.swap(place, place / 2);
        shelf.images.swap(place, place / 2);
        Some(proved)
    }

    /// Files a lemma, and its images under all symmetries.
    pub fn add(
        &mut self,
        lemma: Lemma,
        zone: Set<WORDS>,
        geometry: &Geometry<WORDS>,
    ) -> Proved<WORDS> {
        let (winner, number) = (lemma.winner, self.all.len() as u32);
        for (symmetry, map) in (0..).zip(&geometry.symmetries.maps) {
            let place = lemma.burns as usize * self.squares + map[lemma.square];
            let shelf = &mut self.shelves[winner as usize][place];
            shelf.zones.push(zone.members().map(|square| map[square]).collect());
            shelf.images.push(Image { lemma: number, symmetry });
        }
        let shelved = geometry.symmetries.maps.len() * (size_of_val(&zone) + size_of::<Image>());
        // A list that grows by doubling may be half empty.
        self.bytes += 2 * (size_of::<Lemma>() + shelved) + size_of_val(&*lemma.grounds);
        self.all.push(lemma);
        Proved { winner, zone, image: Image { lemma: number, symmetry: 0 } }
    }
}
