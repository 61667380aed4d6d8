//! Deals as people type them and club software saves them.

use itertools::Itertools;
use ludex::input::deals::{self, Boards};
use ludex::rules::bridge::Deck;

use crate::assert_snapshot;

const ONE: &str = "N:AT.K.. 54.3.. 32.2.. KJ.A..";
const TWO: &str = "N:.A.A.A .K.K.K .Q.Q.Q .J.J.J";

fn read(text: &str) -> Result<Boards, deals::BadBoard> {
    deals::read(Deck::STANDARD, &text.replace("ONE", ONE).replace("TWO", TWO))
}

fn summary(text: &str) -> String {
    let boards = read(text).unwrap_or_else(|bad| panic!("{text}: {bad}")).boards;
    let each = boards
        .iter()
        .map(|board| format!("{}={}", board.name.as_deref().unwrap_or(""), board.deal));
    each.collect_vec().join(" ").replace(ONE, "ONE").replace(TWO, "TWO")
}

#[test]
fn one_deal_has_many_spellings() {
    let spellings = [
        "w:kj.a.. a10.k.. 45.3.. 32.2..",
        " South : 32.2.-.-, KJ.A..;AT.K..\t54.3.. ",
        "[Deal \"ONE\"]",
    ];
    for text in spellings {
        assert_eq!(
            deals::deal(Deck::STANDARD, &text.replace("ONE", ONE)).unwrap().to_string(),
            ONE
        );
    }
    let rest = deals::deal("2x4".parse().unwrap(), "N:AK. - .AK .QJ").unwrap();
    assert_eq!(rest.to_string(), "N:AK. QJ. .AK .QJ");
}

#[test]
fn files_read_like_clean_ones() {
    let files = [
        ("ONE\nTWO", "=ONE =TWO"),
        ("Board 4\nONE\n\nboard 5:\nTWO", "4=ONE 5=TWO"),
        ("Board;Dealer;Deal\n4;N;ONE", "4=ONE"),
        ("[Deal \"ONE\"]\n1 \"Ann {x [y]\"\n\n[Deal \"TWO\"] {}", "=ONE =TWO"),
        ("Club night...\r\n\r\n# a comment\r\nBoard 7: ONE\r\n;;\r\n#8 TWO\r\n", "7=ONE 8=TWO"),
        ("board,deal,tricks\r1,\"ONE\",6.5\r2,\"TWO\",3", "1=ONE 2=TWO"),
        (
            "% PBN 2.1\n[Board \"1\"]\n[Deal \"ONE\"]\n\n[Board \"2a\"]\n[Deal \"TWO\"]\n",
            "1=ONE 2a=TWO",
        ),
        ("[board \"1\"] [ DEAL \"ONE\" ]\n\n\n[Board \"2\"]\n\n[Deal \"TWO\"]", "1=ONE 2=TWO"),
        ("[Deal \"ONE\"]\n[Board \"5\"]\n[Deal \"TWO\"]\n[Board \"6\"]", "5=ONE 6=TWO"),
        (
            "[Event \"a {b; \"c\"\"]\n{ one\n\n[Deal \"TWO\"]\n} [Deal \"ONE\"] ; [Deal \"TWO\"]",
            "=ONE",
        ),
        (
            "[Board \"\"]\n[Deal \"\"]\n\n[Board \"3\"]\n[Deal \"ONE\"]\n[Auction \"N\"]\n1NT \
             Pass\n[Note \"1:15-17\"]",
            "3=ONE",
        ),
        (
            "[Board \"3\"]\n[Deal \"ONE\"]\n\n[Board \"#\"]\n[Deal \"#\"]\n\n[Board \"3\"]\n[Room \
             \"Closed\"]",
            "3=ONE 3=ONE 3=ONE",
        ),
    ];
    for (text, boards) in files {
        assert_eq!(summary(text), boards, "{text}");
    }
    let noted = [
        ("Tuesday\nONE", "line 1, \"Tuesday\", is taken for a title"),
        ("Pairs\n1,\n2,ONE", "lines 1 to 2 hold no deal, and are skipped"),
        ("[Deal \"ONE\"] {\n[Deal \"TWO\"]\n{}", "the deal on line 2 is in a comment from line 1"),
    ];
    for (text, note) in noted {
        assert_eq!(read(text).unwrap().notes, [note]);
    }
}

#[test]
fn faults_name_the_board_and_line() {
    let texts = [
        "ONE\n\nN:AT.K.. A4.3.. 32.2.. KJ.A..",
        "Board 9 N:AA.K.. 54.3.. 32.2.. KJ.A..",
        "N:AT9.K.. 54.3.. 32.2.. KJ.A..",
        "AT.K.. 54.3.. 32.2.. KJ.A..\nONE",
        "ONE\nthe end",
        "board,deal\n1,\n2,ONE",
        "ONE TWO",
        "Board 1\nBoard 2\nONE",
        "ONE\nBoard 2",
        "[Dael \"ONE\"]",
        "N:AT.K.. 54.3.. 32.2..",
        "N:AT.K. 54.3.. 32.2.. KJ.A..",
        "N:AX.K.. 54.3.. 32.2.. KJ.A..",
        "N:AT.K.. - 32.2.. KJ.A..",
        "N:... ... ... ...",
        "[Board \"4\"]\n[Deal \"ONE",
        "[Board \"4\"]\nDeal \"ONE\"]",
        "[Board \"4\"]\n[Dealer \"N\"]\n\n[Board \"5\"]\n[Deal \"ONE\"]",
        "[Board \"4\"]\n[Deal \"\"]",
        "[Board \"4\"]\n[Deal \"ONE\"]\n{ open\n[Deal \"TWO\"]",
        "[Event \"none\"]",
        "",
    ];
    let fault = |text| format!("{text:?}\n{}\n", read(text).unwrap_err());
    assert_snapshot("bridge-deal-faults", &texts.map(fault).join("\n"));
}
