//! The options that describe a network.

use clap::Args;
use costcast::models::network::{Activation, Form, NetworkSpec, Split};

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Network")]
pub(super) struct NetworkOptions {
    /// Use the energy paper's form: levels against levels
    #[arg(long)]
    levels: bool,
    /// The units in one or two hidden layers, such as 4 or 3,2 [default: searched]
    #[arg(long, value_name = "N[,N]", value_parser = parse_hidden)]
    hidden: Option<[usize; 2]>,
    /// Use logistic units instead of tanh
    #[arg(long)]
    logistic: bool,
    /// The weight decay [default: searched]
    #[arg(long)]
    decay: Option<f64>,
    /// The seed [default: 1]
    #[arg(long)]
    seed: Option<u32>,
    /// How many networks to average [default: 5]
    #[arg(long, value_name = "N")]
    networks: Option<usize>,
    /// Test on random rows instead of the latest
    #[arg(long)]
    random_split: bool,
}

impl NetworkOptions {
    pub(super) fn spec(&self) -> NetworkSpec {
        let usual = NetworkSpec::default();
        NetworkSpec {
            form: if self.levels { Form::Levels } else { Form::Changes },
            hidden: self.hidden,
            activation: if self.logistic { Activation::Logistic } else { Activation::Tanh },
            decay: self.decay,
            seed: self.seed.unwrap_or(usual.seed),
            count: self.networks.unwrap_or(usual.count),
            split: if self.random_split { Split::Random } else { Split::Chronological },
        }
    }
}

fn parse_hidden(text: &str) -> Result<[usize; 2], &'static str> {
    let (first, second) = text.split_once(',').unwrap_or((text, "0"));
    first
        .parse()
        .and_then(|first| Ok([first, second.parse()?]))
        .map_err(|_| "give one or two numbers of units, such as 4 or 3,2")
}
