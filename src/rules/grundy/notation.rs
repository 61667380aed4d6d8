//! Reading and writing a [`Rule`]. Letter case and the spaces around each part are ignored.
//!
//! ```text
//! rule   = name | "sub:" (name | ["{"] member {"," member} ["}"]) | ["0" | "4"] "." {digit}
//! member = number [".." number]
//! ```

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;

use super::{Code, FiniteSet, Rule, Set};

const NAMED_CODES: [(&str, &str); 3] =
    [("kayles", "0.77"), ("dawson", "0.137"), ("officers", "0.6")];

/// Why some text is not a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each is")]
pub enum NotARule {
    #[error(
        "expected nim, a set such as sub:1,3,4 or sub:squares, an octal code such as 0.137, \
         kayles, dawson, officers or grundy"
    )]
    Unknown,
    #[error("the set is empty; list the amounts that may be taken, as in sub:1,3,4")]
    EmptySet,
    #[error(
        "{0:?} is not plain digits up to 10^18, a range such as 1..3, or the whole of \
         sub:squares, sub:primes or sub:fibonacci"
    )]
    Member(String),
    #[error("the set holds 0, and a move that takes nothing would let a game go on for ever")]
    TakesNothing,
    #[error("the range {first}..{last} runs backwards")]
    Backwards { first: u64, last: u64 },
    #[error("{0:?} is not an octal digit, from 0 to 7")]
    Digit(char),
    #[error("an octal code has 0 or 4 before its point")]
    BeforePoint,
    #[error("an octal code has at most {} digits after its point", Code::MAX_PLACES)]
    LongCode,
}

impl FromStr for Rule {
    type Err = NotARule;

    fn from_str(text: &str) -> Result<Self, NotARule> {
        let text = text.trim().to_lowercase();
        if let Some(set) = text.strip_prefix("sub:") {
            return parse_set(set.trim()).map(Self::Subtraction);
        }
        let named = NAMED_CODES.iter().find(|(name, _)| *name == text);
        match named.map_or(text.as_str(), |(_, code)| code) {
            "nim" => Ok(Self::Nim),
            "grundy" => Ok(Self::Grundy),
            code => parse_code(code).map(Self::Octal),
        }
    }
}

fn parse_set(text: &str) -> Result<Set, NotARule> {
    Ok(match text {
        "squares" => Set::Squares,
        "primes" => Set::Primes,
        "fibonacci" => Set::Fibonacci,
        _ => {
            let list =
                text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(text);
            let members = list.split(',').map(str::trim).filter(|member| !member.is_empty());
            Set::Finite(FiniteSet::new(members.map(parse_member).collect::<Result<Vec<_>, _>>()?)?)
        }
    })
}

fn parse_member(text: &str) -> Result<RangeInclusive<u64>, NotARule> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let number = |digits: &str| digits.trim().parse().map_err(|_| NotARule::Member(text.into()));
    Ok(number(first)?..=number(last)?)
}

fn parse_code(text: &str) -> Result<Code, NotARule> {
    let (whole, places) = text.split_once('.').filter(|_| text != ".").ok_or(NotARule::Unknown)?;
    let mut digits = vec![match whole {
        "" | "0" => 0,
        "4" => 4,
        _ if whole.parse::<u64>().is_ok() => return Err(NotARule::BeforePoint),
        _ => return Err(NotARule::Unknown),
    }];
    for digit in places.trim_end_matches('0').chars() {
        digits.push(digit.to_digit(8).ok_or(NotARule::Digit(digit))? as u8);
    }
    if digits.len() > Code::MAX_PLACES + 1 { Err(NotARule::LongCode) } else { Ok(Code { digits }) }
}

impl Rule {
    /// The name that an octal game also goes by, if any.
    pub fn alias(&self) -> Option<&'static str> {
        NAMED_CODES
            .iter()
            .find(|(_, code)| code.parse().as_ref() == Ok(self))
            .map(|(name, _)| *name)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nim => f.write_str("nim"),
            Self::Grundy => f.write_str("grundy"),
            Self::Subtraction(Set::Squares) => f.write_str("sub:squares"),
            Self::Subtraction(Set::Primes) => f.write_str("sub:primes"),
            Self::Subtraction(Set::Fibonacci) => f.write_str("sub:fibonacci"),
            Self::Subtraction(Set::Finite(set)) => {
                let runs = set.runs().iter().map(|run| match run.end() - run.start() {
                    0 | 1 => run.clone().join(","),
                    _ => format!("{}..{}", run.start(), run.end()),
                });
                write!(f, "sub:{}", runs.format(","))
            }
            Self::Octal(Code { digits }) => {
                write!(f, "{}.{:0<1}", digits[0], digits[1..].iter().join(""))
            }
        }
    }
}

impl TryFrom<String> for Rule {
    type Error = NotARule;

    fn try_from(text: String) -> Result<Self, NotARule> {
        text.parse()
    }
}

impl From<Rule> for String {
    fn from(rule: Rule) -> Self {
        rule.to_string()
    }
}
