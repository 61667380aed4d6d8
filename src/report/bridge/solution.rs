//! The pages of `ludex bridge solve`.

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::budget::Stopped;
use crate::report::document::{cell, heading};
use crate::report::numbers::counted;
use crate::report::{Block, Document, Page, Precision, Sheet, Span, Table, Text, text};
use crate::rules::bridge::{Card, Deal, Deck, Seat, Trick};
use crate::solve::bridge::{Analysis, Question};

/// What is known of one deal, with its cards named.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Answer {
    tricks: Option<usize>,
    #[serde(serialize_with = "as_map")]
    table: Option<Vec<(String, [usize; 4])>>,
    leads: Option<Vec<Lead>>,
    line: Option<Vec<Played>>,
    board: Option<String>,
    deal: Deal,
    trump: String,
    leader: Seat,
    #[serde(skip)]
    question: Question,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Lead {
    card: String,
    tricks: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Played {
    leader: Seat,
    cards: Vec<String>,
    winner: Seat,
}

/// One deal.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DealPage {
    /// What is known of it.
    #[serde(flatten)]
    pub answer: Answer,
    /// The limit that left some of it unknown.
    pub undecided: Option<Stopped>,
}

/// The deals of a file.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FilePage {
    /// What is known of each.
    pub deals: Vec<Answer>,
    /// The limit that left some of it unknown.
    pub undecided: Option<Stopped>,
}

fn as_map<S: Serializer>(
    rows: &Option<Vec<(String, [usize; 4])>>,
    to: S,
) -> Result<S::Ok, S::Error> {
    match rows {
        Some(rows) => to.collect_map(rows.iter().map(|(strain, tricks)| (strain, tricks))),
        None => to.serialize_none(),
    }
}

fn strain_name(deck: Deck, trump: Option<u8>) -> String {
    trump.map_or("NT".to_owned(), |suit| deck.suit_name(suit).into())
}

impl Answer {
    /// The `analysis` that `question` got for `deal`, which a file may call `board`.
    pub fn new(board: Option<String>, deal: Deal, question: Question, analysis: Analysis) -> Self {
        let (deck, Analysis { tricks, leads, line, table }) = (deal.deck(), analysis);
        let lead = |(card, tricks): (Card, usize)| Lead { card: deck.card_name(card), tricks };
        let played = |trick: &Trick| Played {
            leader: trick.leader,
            cards: trick.cards.iter().map(|&card| deck.card_name(card)).collect(),
            winner: trick.winner(question.trump).map_or(trick.leader, |(seat, _)| seat),
        };
        let by_suit = |leads: Vec<(Card, usize)>| {
            leads.into_iter().sorted_by_key(|(card, _)| card.suit).rev().map(lead).collect()
        };
        Self {
            tricks,
            table: table.map(|rows| {
                rows.iter().map(|row| (strain_name(deck, row.trump), row.tricks)).collect()
            }),
            leads: leads.map(by_suit),
            line: line.map(|tricks| tricks.iter().map(played).collect()),
            board,
            trump: strain_name(deck, question.trump),
            leader: question.leader,
            deal,
            question,
        }
    }

    fn contract(&self) -> String {
        let strain = match self.question.trump {
            None => "at no trumps".to_owned(),
            Some(_) => format!("with {} as trumps", self.trump),
        };
        format!("{strain}, with {} on lead", self.leader)
    }

    fn sentence(&self) -> Text {
        let Some(tricks) = self.tricks else { return "Undecided.".into() };
        let rest = format!(" of {} {}.", self.deal.tricks(), self.contract());
        text!["North-South take ", Span::Strong(counted(tricks as u64, "trick")), rest]
    }

    fn details(&self) -> Vec<Block> {
        let table = self.table.as_ref().map(|rows| {
            let row = |(strain, tricks): &(String, [usize; 4])| {
                [strain.clone()]
                    .into_iter()
                    .chain(tricks.map(|n| n.to_string()))
                    .map_into()
                    .collect()
            };
            let header = ["Strain", "North", "East", "South", "West"];
            Table::new("Each declarer's tricks", &header, rows.iter().map(row))
        });
        let leads = self.leads.as_ref().map(|leads| {
            let mut groups = leads
                .iter()
                .map(|lead| (lead.tricks, &lead.card))
                .into_group_map()
                .into_iter()
                .sorted()
                .collect_vec();
            if self.leader.is_declaring() {
                groups.reverse();
            }
            let row = |(tricks, cards): &(usize, Vec<&String>)| {
                vec![cards.iter().join(" ").into(), tricks.to_string().into()]
            };
            let caption = format!("{}'s leads, from the best", self.leader);
            Table::new(&caption, &["Leads", "North-South's tricks"], groups.iter().map(row))
        });
        let line = self.line.as_ref().map(|line| {
            let row = |(number, trick): (usize, &Played)| {
                let cells = [number.to_string(), trick.leader.to_string()].into_iter();
                cells
                    .chain(trick.cards.clone())
                    .chain([trick.winner.to_string()])
                    .map_into()
                    .collect()
            };
            let header = ["Trick", "Leader", "Lead", "2nd", "3rd", "4th", "Winner"];
            Table::new("A line of best play", &header, (1..).zip(line).map(row))
        });
        let tables = [table, leads, line].into_iter().flatten().map(Block::Table);
        [diagram(&self.deal)].into_iter().chain(tables).collect()
    }
}

/// The four hands round the table.
fn diagram(deal: &Deal) -> Block {
    let deck = deal.deck();
    let [south, west, north, east] = Seat::ALL.map(|seat| {
        let suit = |suit| match deal.holding(seat, suit) {
            ranks if ranks.is_empty() => format!("{} -", deck.suit_name(suit)),
            ranks => format!("{} {ranks}", deck.suit_name(suit)),
        };
        [seat.to_string()].into_iter().chain((0..deck.suits()).rev().map(suit)).collect_vec()
    });
    let width =
        [&south, &west, &north].into_iter().flatten().map(String::len).max().unwrap_or(0) + 2;
    let centred = |line: &String| format!("{:width$}{line}", "");
    let sides = west.iter().zip(&east).map(|(west, east)| format!("{west:0$}{east}", 2 * width));
    Block::Listing(
        north.iter().map(centred).chain(sides).chain(south.iter().map(centred)).join("\n"),
    )
}

fn sheet(answers: &[Answer]) -> Sheet {
    let mut header = ["board", "deal", "trump", "leader", "tricks"].map(String::from).to_vec();
    let Some(Answer { question, deal, .. }) = answers.first() else {
        return Sheet { header, rows: Vec::new() };
    };
    header.extend(question.leads.then(|| "leads".to_owned()));
    header.extend(question.line.then(|| "line".to_owned()));
    let strains = deal.deck().strains();
    for strain in strains.filter(|_| question.table).map(|trump| strain_name(deal.deck(), trump)) {
        header.extend(["N", "E", "S", "W"].map(|declarer| format!("{strain}_{declarer}")));
    }
    let row = |answer: &Answer| {
        let Answer { board, deal, trump, leader, tricks, .. } = answer;
        let mut row = vec![
            cell(board.as_ref()),
            deal.to_string(),
            trump.clone(),
            leader.to_string(),
            cell(*tricks),
        ];
        let mut leads =
            answer.leads.iter().flatten().map(|lead| format!("{}={}", lead.card, lead.tricks));
        row.extend(question.leads.then(|| leads.join(" ")));
        let mut line = answer.line.iter().flatten().flat_map(|trick| &trick.cards);
        row.extend(question.line.then(|| line.join(" ")));
        row.extend(
            answer.table.iter().flatten().flat_map(|(_, tricks)| tricks.map(|n| n.to_string())),
        );
        row.resize(header.len(), String::new());
        row
    };
    Sheet { rows: answers.iter().map(row).collect(), header }
}

impl Page for DealPage {
    fn document(&self, _precision: Precision) -> Document {
        let blocks = [vec![Block::Answer(self.answer.sentence())], self.answer.details()].concat();
        Document { title: "Bridge: double dummy".to_owned(), blocks }
    }

    fn sheet(&self, _precision: Precision) -> Sheet {
        sheet(std::slice::from_ref(&self.answer))
    }
}

impl Page for FilePage {
    fn document(&self, _precision: Precision) -> Document {
        let (all, solved) =
            (self.deals.len(), self.deals.iter().flat_map(|deal| deal.tricks).count());
        let some = if solved < all { format!("{solved} of ") } else { String::new() };
        let contract = self.deals.first().map(Answer::contract).unwrap_or_default();
        let answer = format!("Solved {some}{} {contract}.", counted(all as u64, "deal"));
        let name =
            |number: usize, answer: &Answer| answer.board.clone().unwrap_or(number.to_string());
        let row = |(number, answer): (usize, &Answer)| {
            let tricks = answer.tricks.map_or("undecided".to_owned(), |tricks| tricks.to_string());
            vec![name(number, answer).into(), tricks.into()]
        };
        let table = Table::new(
            "North-South's tricks",
            &["Board", "Tricks"],
            (1..).zip(&self.deals).map(row),
        );
        let mut blocks = vec![Block::Answer(answer.into()), Block::Table(table)];
        for (number, answer) in (1..).zip(&self.deals) {
            if answer.table.is_some() || answer.leads.is_some() || answer.line.is_some() {
                blocks.push(heading(&format!("Board {}", name(number, answer))));
                blocks.extend(answer.details());
            }
        }
        Document { title: "Bridge: double dummy".to_owned(), blocks }
    }

    fn sheet(&self, _precision: Precision) -> Sheet {
        sheet(&self.deals)
    }
}
