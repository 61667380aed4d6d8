//! Tables of values as people save and type them.

use itertools::Itertools;
use ludex::input::values::{Hints, ValuesError, read};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{assert_snapshot, seeded};

/// The values of sub:2,5,7.
const VALUES: [u64; 12] = [0, 0, 1, 1, 0, 2, 1, 3, 2, 2, 0, 3];

fn entries(text: &str) -> Result<Vec<(u64, u64)>, ValuesError> {
    read(text, &Hints::default()).map(|claims| claims.entries)
}

/// A line for each heap, with `{n}` and `{g}` filled in.
fn lines(form: &str) -> String {
    let line = |(heap, value): (usize, &u64)| {
        form.replace("{n}", &heap.to_string()).replace("{g}", &value.to_string())
    };
    VALUES.iter().enumerate().map(line).collect()
}

fn list(separator: &str) -> String {
    VALUES.iter().join(separator)
}

#[test]
fn every_ordinary_form_reads_the_same() {
    let wrapped = |width: usize, separator: &str| {
        VALUES.chunks(width).map(|row| row.iter().join(separator)).join("\n")
    };
    let forms = [
        list(" "),
        list(","),
        list(", ") + ", ...\n",
        list(";"),
        list("\t"),
        list("\n"),
        list(",\n") + ",\n",
        list("\r\n\r\n"),
        list("\r"),
        wrapped(5, " "),
        wrapped(4, ", ").replace('\n', ",\n"),
        format!("Grundy values for S = {{2, 5, 7}}\n\n{}\n", list(" ")),
        format!("# 2, 5, 7\n% and\n// more\n{} # the values\n", list(" ")),
        format!("Grundy values\n{}", list("\n")),
        format!("values: {}", list(" ")),
        format!("[{}]", list(", ")),
        format!("[{}]", list(" ")),
        format!("{{{}}}", list(", ")),
        format!("g = [{},];\n", list(", ")),
        format!("[\"{}\"]", list("\", \"")),
        format!("[{}.0]", list(".0, ")),
        format!("[{}]", lines("[{n},{g}],").trim_end_matches(',')),
        format!("[{}]", lines("{\"value\":{g},\"heap\":{n}},").trim_end_matches(',')),
        format!("{{{}}}", lines("\"{n}\":{g},").trim_end_matches(',')),
        format!("{{\"rule\":\"sub:2,5,7\",\"to\":11,\"values\":[{}]}}", list(",")),
        format!("{{\"set\":[2,5,7],\"values\":[{}]}}", list(",")),
        format!("{{\"grundy\":[{}],\"n\":[{}]}}", list(","), (0..12).join(",")),
        lines("{\"n\":{n},\"g\":{g}}\n"),
        lines("{n} {g}\n"),
        lines("{n}: {g}\n"),
        lines("  {n}\t{g}\t\n"),
        lines("G({n}) = {g}\n"),
        lines("heap {n} -> nimber {g}\n"),
        lines("({n}, {g})\n"),
        lines("{g}.000000000000000000e+00\n"),
        lines("{g}.000\n"),
        lines("\"{g}\"\n"),
        lines("{n},{g}\n").lines().rev().join("\n"),
        "# n a(n)\n".to_owned() + &lines("{n} {g}\n"),
        "heap size   Grundy value\n---------   ----\n".to_owned() + &lines("{n}   {g}\n"),
        "heap,value\n".to_owned() + &lines("{n},{g}\n"),
        "value,heap\n".to_owned() + &lines("{g},{n}\n"),
        "heap,value\ncounters,nimber\n".to_owned() + &lines("{n},{g}\n"),
        format!("// mine\n```json\n{{\"values\": [{}]}}\n```\n", list(",")),
        format!("Grundy values: {}", list(", ")),
        format!("Values for S={{2,5,7}}: {}", wrapped(5, " ")),
        format!("G(n) = {}", wrapped(4, ", ")),
        format!("Moves: [2, 5, 7]\nGrundy: {}", list(" ")),
        format!("S = [2, 5, 7]\ng = [{}]", wrapped(5, ", ")),
        format!("n = [{}]\ng = [{}]", (0..12).join(", "), list(", ")),
        format!("Heap size : {} ...\nNim heap  : {} ...", (0..12).join(" "), list(" ")),
        format!("$n$ & {} \\\\\n$G(n)$ & {} \\\\\n", (0..12).join(" & "), list(" & ")),
        format!("array([{}])", list(", ")),
        format!("{{{}}}", lines("{n}: {g}, ").trim_end_matches([',', ' '])),
        format!("[{}]", lines("({n}, {g}), ").trim_end_matches([',', ' '])),
        lines("g({n})={g}, "),
        lines("G({n}) = {g}\n").replace("= 3", "= 3 (new maximum)"),
        lines("{n} *{g}\n"),
        " [1] 0 0 1 1 0 2 1 3\n [9] 2 2 0 3".to_owned(),
        ",0\n".to_owned() + &lines("{n},{g}\n"),
        "n 0 1 2 3\n0 0 0 1 1\n4 0 2 1 3\n8 2 2 0 3".to_owned(),
        format!("{{\"moves\":[2,5,7],\"grundy\":[{}]}}", list(",")),
        "Zug,Wert\n".to_owned() + &lines("{n},{g}\n"),
        ",heap,nimber\n".to_owned() + &lines("{n},{n},{g}\n"),
        "\"N\",\"G(n)\"\n".to_owned() + &lines("\"{n}\",\"{g}\"\n"),
        "\u{feff}Heap;Grundy\r\n".to_owned() + &lines("{n};{g},0\r\n"),
        "sep=;\nTake 2, 5 or 7;\n;\nHEAP;VALUE\n".to_owned() + &lines("{n};{g}\n;\n"),
        ",,\n,My table,\n,Pile,\"Grundy\nnumber\"\n".to_owned()
            + &lines(",{n},{g}\n")
            + ",Total,15\n",
        "game,heap,outcome,value,note\n".to_owned()
            + &lines("\"sub:2,5,7\",{n},N,{g},\"seen, 2 times\"\n"),
        ("heap\tvalue\n".to_owned() + &lines("{n}\t{g}\n")).repeat(2),
        "| n | G(n) |\n|---|--:|\n".to_owned() + &lines("| {n} | {g} |\n"),
        format!("n,{}\nG(n),{}\n", (0..12).join(","), list(",")),
        format!("{}\n{}\n", (0..12).join("\t"), list("\t")),
        "Heap 0 1 2 3 4 5\nValue 0 0 1 1 0 2\n\nHeap 6 7 8 9 10 11\nValue 1 3 2 2 0 3".to_owned(),
        "Heap +0 +1 +2 +3 +4\n0: 0 0 1 1 0\n5: 2 1 3 2 2\n10: 0 3".to_owned(),
    ];
    let expected = Ok((0..).zip(VALUES).collect_vec());
    let wrong = forms.iter().filter(|form| entries(form) != expected);
    let wrong = wrong.map(|form| format!("{form}\n=> {:?}", entries(form))).collect_vec();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn heaps_may_start_anywhere_and_leave_gaps() {
    assert_eq!(entries("1 0\n2 1\n3 1\n"), Ok(vec![(1, 0), (2, 1), (3, 1)]));
    assert_eq!(
        entries("heap,value\n1000000000000000000,1"),
        Ok(vec![(1_000_000_000_000_000_000, 1)])
    );
    assert_eq!(entries("n;g\n999;2\n1.000;0\n1.001;3"), Ok(vec![(999, 2), (1000, 0), (1001, 3)]));
    assert_eq!(entries("n,g\n\"1,024\",2\n1 000 000,0"), Ok(vec![(1024, 2), (1_000_000, 0)]));
    assert_eq!(entries("0"), Ok(vec![(0, 0)]));
}

#[test]
fn hints_settle_what_the_file_leaves_open() {
    let with = |text, hints: Hints| read(text, &hints).map(|claims| claims.entries);
    let column = |name: &str| Hints { column: Some(name.to_owned()), ..Hints::default() };
    assert_eq!(with("n,mine,Theirs\n1,5,6\n2,7,8", column("theirs")), Ok(vec![(1, 6), (2, 8)]));
    assert_eq!(with("1 5 6\n2 7 8\n3 7 9", column("2")), Ok(vec![(1, 5), (2, 7), (3, 7)]));
    assert_eq!(with("0 4\n0 5\n1 6", column("1")), Ok(vec![(4, 0), (5, 0), (6, 1)]));
    assert_eq!(with("5 6", Hints { start: Some(1), ..Hints::default() }), Ok(vec![(1, 5), (2, 6)]));
    let from_zero = Hints { start: Some(0), ..Hints::default() };
    assert_eq!(
        with(
            "\"\",\"x\"
\"1\",5
\"2\",6",
            from_zero
        ),
        Ok(vec![(0, 5), (1, 6)])
    );
    let second = Hints { heap_column: Some("3".to_owned()), ..column("4") };
    assert_eq!(
        with(
            "n,g,n,g
0,0,2,5
1,1,3,6",
            second
        ),
        Ok(vec![(2, 5), (3, 6)])
    );
    let outcomes = || Hints { outcomes: true, ..Hints::default() };
    for text in ["P P N", "0,0,1", "loss\nLose\nWIN", "n,value,outcome\n0,0,P\n1,0,P\n2,1,N"] {
        assert_eq!(with(text, outcomes()), Ok(vec![(0, 0), (1, 0), (2, 1)]), "{text}");
    }
}

#[test]
fn doubtful_files_get_a_message() {
    let files = [
        "",
        "heap,value\n",
        "just some words",
        "0 1 x 3",
        "0 1 -2 3",
        "0\n1\n1.5\n",
        "0\n1\n#N/A\n2\n",
        "0\n1\n2\n#REF!\n",
        "0,1,,2",
        "0 1 ... 3",
        "0 1 99999999999999999999",
        "0011021322",
        "O 0 1 1 0\n2 1 3 2 2\n",
        "0 0\n1 0\n2 1\nS 1\n",
        "value\nNaN\n0\n1\n",
        "value\nabout 0\n0\n1\n",
        "heap,value\nzero,0\n1,0\n2,1\n",
        "heap,value\n0,\n1,\n",
        "mine = [0, 9, 9]\ntheirs = [0, 0, 1]\n",
        "Grundy: 0 0 1 1\nP-positions: [0, 1, 4]\n",
        "Mine\n0\n9\nGrundy\n0\n0\n1\n",
        "0 0 1 1 0\nthen 2 1 9\n",
        "heap,value\n0,0\n1,0\nheap 2,9\n",
        "G(0) = 0\nG(1) = 0\nG(2) = 1\nG(10^6) = 9\n",
        "2,5,7\n0,0,1,1,0,2,1,3\n",
        "Values 7,0,0,1\n",
        "g(0) = mex[] = 0 for sure\n",
        "\"\",\"grundy\"\n\"1\",0\n\"2\",0\n",
        "N°;Allumettes;Grundy\n1;0;0\n2;1;0\n3;2;1\n",
        "G(0) = 5 (case 1)\nG(1) = 0\nG(2) = 1\nG(3) = 1\n",
        "P N P N",
        "n,outcome\n0,P\n1,N\n",
        "0 0\n1 0\n2\n3 1\n",
        "heap,value\n0,0\n1,\n2,1\n",
        "heap,value\n999,0\n1,000,2\n",
        "heap,value\n0,0\n1,1\n1,2\n",
        "0 0\n1 1\n0 2\n",
        "heap;value\n1.000;2\n",
        "n,mine,theirs\n0,0,0\n1,0,0\n",
        "0 0 0\n1 0 0\n2 1 1\n3 1 1\n",
        "0 1 2 3\n1 4 3 2\n",
        "7 3",
        "n 0 1 2\nvalue 0 0\n",
        "[0, 1, 2",
        "[0, null, 2]",
        "[[0, 0], [1, 0, 5]]",
        "{\"values\": [0, 1,, 2]}",
        "{\"a\": [0, 0, 1], \"b\": [0, 1, 1]}",
    ];
    let message = |file| {
        format!(
            "{file:?}\n  {}\n",
            entries(file)
                .map(|read| panic!("{file:?} reads as {read:?}"))
                .unwrap_or_else(|error| error.to_string())
        )
    };
    assert_snapshot("doubtful-value-files", &files.map(message).concat());
}

proptest! {
    #![proptest_config(seeded(3000))]


    #[test]
    fn any_text_gives_an_error_or_heaps_in_order(
        parts in vec(select("0|1|2|12|1,000| |,|;|\t|\n|\n|\"|[|]|{|}|:|#|-|.|é|heap|value|N|...".split('|').collect_vec()), 0..24),
        outcomes in any::<bool>(),
        column in proptest::option::of(select(&["1", "2", "value"])),
    ) {
        let hints = Hints { column: column.map(String::from), outcomes, ..Hints::default() };
        if let Ok(claims) = read(&parts.concat(), &hints) {
            prop_assert!(
                !claims.entries.is_empty() && claims.entries.is_sorted_by(|a, b| a.0 < b.0)
            );
        }
    }
}
