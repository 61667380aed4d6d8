//! The search for a lemma about one position.

use itertools::Itertools;

use super::geometry::{Fence, Geometry};
use super::lemmas::{Image, Lemma, Lemmas, Proved};
use super::set::Set;
use crate::budget::{Budget, Stopped};
use crate::rules::angel::Player;

/// The deepest that the search goes, in moves and single burns.
const MAX_NESTING: usize = 600;

pub(super) struct Prover<'a, const WORDS: usize> {
    pub geometry: &'a Geometry<WORDS>,
    pub fence: Fence<WORDS>,
    pub lemmas: &'a mut Lemmas<WORDS>,
    pub burns: u32,
    pub nesting: usize,
    pub budget: &'a Budget,
}

type Proving<const WORDS: usize> = Result<Proved<WORDS>, Stopped>;

impl<const WORDS: usize> Prover<'_, WORDS> {
    /// Who wins with the piece on `square`, if the devil has `burns` left to make before it moves.
    pub fn prove(&mut self, square: usize, burnt: Set<WORDS>, burns: u32) -> Proving<WORDS> {
        if let Some(proved) = self.recall(square, burnt, burns) {
            return Ok(proved);
        }
        if self.nesting == MAX_NESTING {
            let job = "a line of play that long".to_owned();
            return Err(Stopped::TooLarge { job, limit: format!("{MAX_NESTING} moves and burns") });
        }
        self.nesting += 1;
        let proved = match burns {
            0 => self.fly(square, burnt),
            _ => self.burn(square, burnt, burns),
        };
        self.nesting -= 1;
        proved
    }

    fn recall(&mut self, square: usize, burnt: Set<WORDS>, burns: u32) -> Option<Proved<WORDS>> {
        let escape = self.lemmas.find(Player::Angel, square, burns, burnt);
        escape.or_else(|| self.lemmas.find(Player::Devil, square, burns, self.geometry.all - burnt))
    }

    /// The angel's move: to a known escape with a small zone, or else towards the fence.
    fn fly(&mut self, square: usize, burnt: Set<WORDS>) -> Proving<WORDS> {
        let reach = self.geometry.reach[square];
        let (open, spent) = (reach - burnt, self.geometry.spent[square]);
        let lemma = |winner, choice, grounds: &[Image]| Lemma {
            winner,
            square,
            burns: 0,
            choice,
            grounds: grounds.into(),
        };
        if let Some(to) = (open & self.fence.goal).members().next() {
            return self.file(lemma(Player::Angel, Some(to), &[]), Set::of(to));
        }
        let after = |to| (burnt | spent) - Set::of(to);
        let mut moves =
            open.members().map(|to| (to, self.recall(to, after(to), self.burns))).collect_vec();
        moves.sort_by_key(|(to, known)| {
            let escape = known.filter(|proved| proved.winner == Player::Angel);
            (escape.map_or(u32::MAX, |proved| proved.zone.len()), self.fence.distances[*to])
        });
        let (mut needed, mut grounds) = (reach & burnt, Vec::new());
        for (to, known) in moves {
            let proved = known.map_or_else(|| self.prove(to, after(to), self.burns), Ok)?;
            if proved.winner == Player::Angel {
                let escape = lemma(Player::Angel, Some(to), &[proved.image]);
                return self.file(escape, proved.zone.with(to));
            }
            needed = needed | (proved.zone - spent);
            grounds.push(proved.image);
        }
        self.file(lemma(Player::Devil, None, &grounds), needed)
    }

    /// One of the devil's burns. It first tries the angel's likeliest move. After that, only a burn
    /// that spoils every escape found so far can be any better.
    fn burn(&mut self, square: usize, burnt: Set<WORDS>, burns: u32) -> Proving<WORDS> {
        let open = self.geometry.reach[square] - burnt;
        let exits = open & self.fence.goal;
        if exits.len() > burns {
            let (exits, all) = (exits.members().take(burns as usize + 1), self.geometry.all);
            let escapes: Vec<_> =
                exits.map(|to| self.prove(square, all - Set::of(to), 0)).try_collect()?;
            return self.file_escapes(square, burns, &escapes);
        }
        let mut choice = open.members().min_by_key(|&to| self.fence.distances[to]);
        let mut candidates = self.geometry.all;
        let mut escapes: Vec<Proved<WORDS>> = Vec::new();
        loop {
            let fresh = Set::from_iter(choice);
            let proved = self.prove(square, burnt | fresh, burns - 1)?;
            if proved.winner == Player::Devil {
                let choice = choice.filter(|&choice| proved.zone.has(choice));
                let grounds = [proved.image].into();
                let lemma = Lemma { winner: Player::Devil, square, burns, choice, grounds };
                return self.file(lemma, proved.zone - fresh);
            }
            candidates = candidates & proved.zone;
            escapes.push(proved);
            let here = self.geometry.squares[square];
            choice = candidates.members().min_by_key(|&other| {
                (self.geometry.squares[other].distance(here), self.fence.distances[other][0])
            });
            if choice.is_none() {
                break;
            }
        }
        // An escape that the others make needless would only enlarge the zone.
        for place in (0..escapes.len()).rev() {
            let others = escapes.iter().enumerate().filter(|&(other, _)| other != place);
            if others.fold(self.geometry.all, |common, (_, other)| common & other.zone)
                == Set::EMPTY
            {
                escapes.remove(place);
            }
        }
        self.file_escapes(square, burns, &escapes)
    }

    /// Files the lemma that the devil's `burns` cannot spoil all of `escapes`.
    fn file_escapes(
        &mut self,
        square: usize,
        burns: u32,
        escapes: &[Proved<WORDS>],
    ) -> Proving<WORDS> {
        let zone = escapes.iter().fold(Set::EMPTY, |zone, escape| zone | escape.zone);
        let grounds = escapes.iter().map(|escape| escape.image).collect();
        self.file(Lemma { winner: Player::Angel, square, burns, choice: None, grounds }, zone)
    }

    fn file(&mut self, lemma: Lemma, zone: Set<WORDS>) -> Proving<WORDS> {
        let count = self.lemmas.all.len() as u64;
        self.budget.advance("searching", count, None)?;
        self.budget.hold(self.lemmas.bytes as f64, || format!("a search of {count} lemmas"))?;
        Ok(self.lemmas.add(lemma, zone, self.geometry))
    }
}
