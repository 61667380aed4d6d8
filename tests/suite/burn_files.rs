//! Lists of burns, as people save and type them.

use itertools::Itertools;
use ludex::input::burns::read;
use proptest::prelude::*;

use crate::{assert_snapshot, seeded};

fn turns(text: &str) -> String {
    match read(text) {
        Ok(list) => list.turns.iter().map(|turn| turn.squares.iter().join("")).join("/"),
        Err(flaw) => flaw.to_string(),
    }
}

#[test]
fn every_spelling_reads_like_the_clean_one() {
    let spellings = [
        "0,2\npass\n1,-5 2,5",
        "0 2 / - / 1 -5 2 5 /",
        "My game 3\r\n\r\n(0, 2)  # a bump\r\nPASS\r\n(1, −5), (2, 5)\r\n",
        "0;2\rnone\r;;\r1;-5;2;5",
        "turn,x,y\n1,0,2\n3,1,-5\n3,2,5",
        "Turn 1: (0,2)\nTurn 3: (1,–5) (2,5)",
        "1. 0,2\n2. pass\n3. 1,-5 2,5",
        "name,turn,x,y # mine\n# none yet\nGame #1,1,0,2\n\"a, #2\",3,1,-5 # far, far\n#3,3,2,5",
        "Burns, 2 January\n\n\"Y\";\"Note\";\" X \";\"Turn\"\n-5;\"a; \
         b\";1;3\n2.0;;0;1\n;;;\n5;;2;3\n",
        "| Turn | x | y |\n| --- | --: | --: |\n| 1 | 0 | 2 |\n| 2 | pass | |\n| 3 | 1 | -5 |\n| \
         3 | 2 | 5 |",
        "turn  x  y\n1  0  2\n2\n3  1  -5\n3  2  5",
        "turn\tx\ty\t\n1\t0\t2\t\n2\t\t\t\n3\t1\t-5\t\n3\t2\t5\t",
    ];
    for text in spellings {
        assert_eq!(turns(text), "(0,2)//(1,-5)(2,5)", "{text:?}");
    }
    assert_eq!(turns("x,y\n0,2\npass\n1,5"), "(0,2)//(1,5)");
}

#[test]
fn doubtful_lists_get_a_message() {
    let long = "pass\n".repeat(1001);
    let texts = [
        "",
        "A title",
        "1,0,2",
        "0,2\nburn",
        "burn 0,2\n1,5",
        "0.5,2",
        "0,99999999999",
        "x,y\n0",
        "x,y\n1,0,2",
        "x,x,y\n1,2,3",
        "turn,x,y\n0,0,2",
        "turn,x,y\n,0,2",
        "turn,x,y\n1001,0,2",
        "0,2\nx,y",
        "O,2\n1,5",
        "NaN,2\n1,5",
        "turn,x,y\n#REF!,0,2",
        &long,
    ];
    let messages = texts.iter().map(|text| {
        assert!(read(text).is_err(), "{text:?}");
        format!("{:?}: {}\n", &text[..text.len().min(30)], turns(text))
    });
    assert_snapshot("burn-files", &String::from_iter(messages));
}

#[test]
fn what_could_hide_a_slip_is_noted() {
    let notes = |text| read(text).unwrap().notes.join("; ");
    assert_eq!(notes("skip\npasse\n0,5"), "the words as far as line 2 are taken as a title");
    assert_eq!(notes("tour;x;y\n3;0;2"), "no column is named turn, so each row is a turn");
    assert_eq!(notes("My game\nturn;x;y;note\n3;0;2"), "");
}

proptest! {
    #![proptest_config(seeded(2000))]


    #[test]
    fn no_text_makes_too_many_turns(text in "(turn|x|y|pass|[-0-9]{1,4}|[,;|/\"#\t\n é]){0,24}") {
        prop_assert!(read(&text).map_or(true, |list| (1..=1000).contains(&list.turns.len())));
    }
}
