//! The flags that describe a variant.

use clap::Args;
use ludex::budget::Stopped;
use ludex::rules::orchard::{Die, InvalidVariant, MAX_TREES, Orchard, Strategy, Variant};

use crate::failure::Failure;
use crate::options::one_of;

type Preset = fn() -> Variant;

const PRESETS: [(&str, Preset); 2] = [("first", Variant::first), ("classic", Variant::classic)];

const STRATEGIES: [(&str, Strategy); 5] = [
    ("optimal", Strategy::Optimal),
    ("worst", Strategy::Worst),
    ("fullest", Strategy::Fullest),
    ("emptiest", Strategy::Emptiest),
    ("random", Strategy::Random),
];

/// One game.
#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct Game {
    /// Fruit on every tree, or on each, as in 3,0,2,4 for a game in progress
    #[arg(long, value_name = "N[,N...]", allow_hyphen_values = true, value_parser = per_tree)]
    fruit: Option<PerTree>,

    /// Raven rolls that lose the game
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count)]
    raven: Option<u32>,

    #[command(flatten)]
    rules: Rules,
}

/// Everything but the fruit and the raven.
#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct Rules {
    /// The rules that other flags override. first: 4 trees of 4, raven 5, basket 1; classic: 4
    /// trees of 10, raven 9, basket 2
    #[arg(long, default_value = "first", ignore_case = true, value_parser = one_of(&PRESETS))]
    pub preset: Preset,

    /// Number of trees
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count)]
    trees: Option<u32>,

    /// Fruit taken by a basket roll, chosen one after another; 0 makes the face do nothing
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count)]
    basket: Option<u32>,

    /// Faces of the die for every colour, or for each, as in 2,1,1,1
    #[arg(long, alias = "color-faces", value_name = "N[,N...]", default_value = "1")]
    #[arg(allow_hyphen_values = true, value_parser = per_tree)]
    colour_faces: PerTree,

    /// Faces that show the basket
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    #[arg(value_parser = count)]
    basket_faces: u32,

    /// Faces that show the raven
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    #[arg(value_parser = count)]
    raven_faces: u32,

    /// Faces that do nothing
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    #[arg(value_parser = count)]
    blank_faces: u32,

    /// Which tree the basket takes from; ties go to the first
    #[arg(long, default_value = "optimal", ignore_case = true, value_parser = one_of(&STRATEGIES))]
    strategy: Strategy,
}

/// One number for all trees, or one for each.
#[derive(Clone)]
struct PerTree(Vec<u32>);

impl Game {
    pub fn orchard(&self) -> Result<Orchard, Failure> {
        let preset = (self.rules.preset)();
        let fruit = self.fruit.as_ref().map_or(&preset.fruit[..1], |fruit| &fruit.0);
        self.rules.orchard(fruit, self.raven.unwrap_or(preset.raven))
    }
}

impl Rules {
    /// The game with `fruit` on every tree or on each, and `raven` steps.
    pub fn orchard(&self, fruit: &[u32], raven: u32) -> Result<Orchard, Failure> {
        let preset = (self.preset)();
        let (trees, source) = match (self.trees, fruit.len()) {
            (Some(0), _) => return Err(Failure::flag("--trees", "a game needs at least one tree")),
            (Some(trees), _) => (trees as usize, "--trees is"),
            (None, 1) => (preset.fruit.len(), "--trees is by default"),
            (None, listed) => (listed, "--fruit lists"),
        };
        if trees > MAX_TREES {
            let job = format!("an orchard of {trees} trees");
            return Err(Stopped::TooLarge { job, limit: MAX_TREES.to_string() }.into());
        }
        let for_each_tree = |flag, numbers: &[u32]| match *numbers {
            [all] => Ok(vec![all; trees]),
            _ if numbers.len() == trees => Ok(numbers.to_vec()),
            _ => Err(Failure::flag(
                flag,
                format!("it lists {} trees, but {source} {trees}", numbers.len()),
            )),
        };
        let variant = Variant {
            fruit: for_each_tree("--fruit", fruit)?,
            raven,
            basket: self.basket.unwrap_or(preset.basket),
            die: Die {
                colour: for_each_tree("--colour-faces", &self.colour_faces.0)?,
                basket: self.basket_faces,
                raven: self.raven_faces,
                blank: self.blank_faces,
            },
            strategy: self.strategy,
        };
        Orchard::new(variant).map_err(|invalid| match invalid {
            InvalidVariant::NoFruit => Failure::flag("--fruit", invalid),
            InvalidVariant::NoRavenStep => Failure::flag("--raven", invalid),
            InvalidVariant::TooManyTrees(_) | InvalidVariant::ColourCount { .. } => {
                unreachable!("both were checked before the lists were made")
            }
            InvalidVariant::Endless { .. } => Failure::BadInput(format!(
                "{invalid}; raise --raven-faces or --colour-faces, or give the game a basket \
                 with --basket-faces and --basket"
            )),
        })
    }
}

pub fn count(text: &str) -> Result<u32, String> {
    text.trim().parse().map_err(|_| format!("expected a whole number from 0 to {}", u32::MAX))
}

fn per_tree(text: &str) -> Result<PerTree, String> {
    let numbers = text.split(',').map(count).collect::<Result<_, _>>();
    numbers
        .map(PerTree)
        .map_err(|expected| format!("{expected}, or one for each tree, as in 3,0,2,4"))
}
