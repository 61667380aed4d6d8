//! Fractions, their decimals, and stated figures.

use ludex::exact::{Figure, Fraction};
use num_traits::Signed;
use proptest::prelude::*;

use crate::seeded;

fn fraction(text: &str) -> Fraction {
    text.parse().unwrap()
}

#[test]
fn decimals_and_percentages() {
    let cases = [
        ("2/3", 2, "0.67", "66.67%", "6.7e-1"),
        ("1/8", 2, "0.13", "12.50%", "1.3e-1"),
        ("-1/8", 2, "-0.13", "-12.50%", "-1.3e-1"),
        ("0", 1, "0.0", "0.0%", "0"),
        ("1", 0, "1", "100%", "1.0e0"),
        ("1/100000", 2, "0.00", "<0.01%", "1.0e-5"),
        ("99999/100000", 2, "1.00", ">99.99%", "1.0e0"),
        ("999/1000", 0, "1", ">99%", "1.0e0"),
        ("12345", 1, "12345.0", "1234500.0%", "1.2e4"),
    ];
    for (value, places, decimal, percent, scientific) in cases {
        let value = fraction(value);
        assert_eq!(
            [value.decimal(places), value.percent(places), value.scientific(2)],
            [decimal, percent, scientific]
        );
    }
}

#[test]
fn figures_describe_what_they_round() {
    let win = fraction("434845789256784110537/688747536000000000000");
    let describes = |figure: &str| figure.parse::<Figure>().unwrap().describes(&win);
    for right in [
        "63%",
        "63.14%",
        " 63,1 %",
        "0.6314",
        ".63",
        "869691578513568221074/1377495072000000000000",
    ] {
        assert!(describes(right), "{right}");
    }
    for wrong in ["64%", "63.13%", "63.0%", "0.630", "63/100", "63", "1"] {
        assert!(!describes(wrong), "{wrong}");
    }
    for unreadable in
        ["", "%", ".", "1.", "-1", "-0.5", "1/0", "1/2%", "1e-3", "0.6.3", "1_0%", "+1", "½"]
    {
        assert!(unreadable.parse::<Figure>().is_err(), "{unreadable}");
    }
}

fn fractions() -> impl Strategy<Value = Fraction> {
    let whole = || prop_oneof![-50..50i64, any::<i64>()];
    (whole(), whole())
        .prop_filter_map("divides by 0", |(a, b)| (b != 0).then(|| Fraction::new(a, b)))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_decimal_is_within_half_a_place(value in fractions(), places in 1..25usize) {
        let value = Fraction::from(value.abs());
        let figure: Figure = value.decimal(places).parse().unwrap();
        let half_a_place = fraction(&format!("1/2{}", "0".repeat(places)));
        prop_assert!((&**figure.value() - &*value).abs() <= *half_a_place);
        prop_assert!(figure.describes(&value));
        prop_assert_eq!(figure.to_string(), value.decimal(places));
    }

    #[test]
    fn scientific_notation_matches_a_floats(above in 1..1u64 << 53, halvings in 0..900usize) {
        let value = Fraction::new(above, num_bigint::BigInt::from(1) << halvings);
        prop_assert_eq!(value.scientific(9), format!("{:.8e}", value.approximate()));
    }

    #[test]
    fn arithmetic_matches_big_rationals(a in fractions(), b in fractions()) {
        prop_assert_eq!(a.times(&b).to_string(), (&*a * &*b).to_string());
        prop_assert_eq!(a.complement().to_string(), (&*fraction("1") - &*a).to_string());
        prop_assert_eq!(a.cmp(&b), (*a).cmp(&b));
        prop_assert_eq!(fraction(&a.to_string()), a);
    }
}
