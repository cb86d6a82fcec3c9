//! A transfer function in symbols and in words.

use serde::{Deserialize, Serialize};

use super::TransferSpec;
use super::model::Transfer;
use super::prewhiten::reach;
use super::problem::Choice;
use super::variant::{Link, Variant};
use crate::models::arima::{Arima, Lags, Order};
use crate::models::family::Model;
use crate::models::inputs::{Driver, Input};
use crate::models::{Candidate, Equation, Estimate, Method, Summary, Verdict};
use crate::notation::{addend, fixed, list, power, significant, subscript};
use crate::series::{Series, Transform};
use crate::stats::{Correlogram, CrossCorrelogram, LjungBox};

const MOST_CANDIDATES: usize = 30;

/// What one input does in a model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Influence {
    /// Its settings, with its lags filled in if it was kept.
    pub input: Input,
    /// The share of the forecast that comes from models which use it. It is 0 if it was left out.
    pub share: f64,
    /// Its effect in the best model, if it is in that.
    pub response: Option<Response>,
    /// In a network, the share of the output's variance that it moves.
    pub importance: Option<f64>,
}

/// How the target answers a change in an input.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Response {
    /// The shape of its transfer function.
    pub lags: Lags,
    /// The input's scale.
    pub transform: Transform,
    /// The size of change described, on that scale.
    pub change: f64,
    /// What that change, lasting one period, does to the target's level at each lag, on the target's scale.
    pub impulse: Vec<f64>,
    /// Whether any of its ωs is at least twice its standard error.
    pub is_clear: bool,
    /// Where the effect of a lasting change settles, if it does.
    pub gain: Option<f64>,
    /// The CCF of the prewhitened input and the residuals, which should show nothing.
    pub residual_ccf: Option<CrossCorrelogram>,
    /// The test of that.
    pub portmanteau: Option<LjungBox>,
}

pub(super) fn summary(transfer: &Transfer) -> Summary {
    let model = transfer.best();
    let (noise, problem) = (model.fitted.summary(), &model.problem);
    let mut estimates = noise.estimates;
    let mut terms = Vec::new();
    for link in model.links() {
        for (i, estimate) in estimates[link.block.clone()].iter_mut().enumerate() {
            let (symbol, factor) = match i.checked_sub(link.lags.numerator + 1) {
                None => (format!("ω{}", subscript(i)), problem.sample.unit / link.driver.spread),
                Some(lag) => (format!("δ{}", subscript(lag + 1)), 1.0),
            };
            *estimate = Estimate::new(
                format!("{symbol}: {}", link.driver.name),
                estimate.value * factor,
                estimate.standard_error.map(|error| error * factor),
            );
        }
        terms.push(term(link.lags, &estimates[link.block], terms.len() + 1));
    }
    let names: Vec<&String> = model.links().map(|link| &link.driver.name).collect();
    let order = model.fitted.order();
    let rivals = (transfer.variants.len() > 1).then(|| {
        format!(
            "This is the best of the candidates. It has {:.0}% of the forecast, and its closest rivals share the rest. To forecast with it alone, type its lags and its noise model.",
            100.0 * transfer.variants[0].0
        )
    });
    let changes = model.fitted.noise();
    Summary {
        name: format!("Transfer function with {}", noise_name(order)),
        description: match names.is_empty() {
            true => noise.description,
            false => format!("Follows {}, and forecasts the rest from the series' own past.", list(&names)),
        },
        chosen: Some(Method::Transfer(TransferSpec { noise: order.spec(), ..transfer.spec })),
        equation: equation(model, &terms, &estimates),
        influences: (0..problem.drivers.len()).map(|index| influence(transfer, index, &estimates)).collect(),
        noise_correlogram: Correlogram::new(&changes, Correlogram::default_lags(changes.len(), problem.sample.season)),
        candidates: candidates(transfer),
        criterion: "Penalised BIC".into(),
        notes: rivals.into_iter().collect(),
        warnings: noise.warnings.into_iter().chain(transfer.warnings()).collect(),
        estimates,
        ..noise
    }
}

fn term(lags: Lags, estimates: &[Estimate], number: usize) -> String {
    let (numerator, denominator) = estimates.split_at(lags.numerator + 1);
    let lagged = |terms: &[Estimate]| -> String {
        terms
            .iter()
            .zip(1..)
            .map(|(term, lag)| addend(-term.value, format!("{}B{}", significant(term.value.abs(), 3), power(lag))))
            .collect()
    };
    let top = significant(numerator[0].value, 3) + &lagged(&numerator[1..]);
    let bottom = if denominator.is_empty() { String::new() } else { format!(" / (1{})", lagged(denominator)) };
    let delay = if lags.delay == 0 { String::new() } else { format!("B{} ", power(lags.delay)) };
    format!(" + ({top}){bottom} × {delay}x{}ₜ", subscript(number))
}

fn equation(model: &Variant, terms: &[String], estimates: &[Estimate]) -> Equation {
    let order = model.fitted.order();
    let [autoregression, differences, moving_average] = order.factors(estimates);
    let constant = estimates
        .get(order.serial_terms())
        .filter(|_| order.constant)
        .map_or("0".into(), |constant| significant(constant.value, 4));
    let input = |(link, number): (Link, usize)| {
        let driver = link.driver;
        let steps = [
            (driver.transform == Transform::Log, "in logs".to_owned()),
            (driver.input.is_adjusted && order.season > 1, "without its seasons".into()),
            (driver.differencing.lost(order.season) > 0, "differenced".into()),
            (driver.input.is_centred, format!("less its mean of {}", significant(driver.centre, 3))),
        ];
        let steps: String = steps.into_iter().filter(|step| step.0).map(|step| format!(", {}", step.1)).collect();
        format!(" x{} is {}{steps}.", subscript(number), driver.name)
    };
    Equation {
        lines: vec![
            format!("{differences}yₜ = {constant}{} + nₜ", terms.concat()),
            format!("{autoregression}nₜ = {moving_average}aₜ"),
        ],
        legend: format!(
            "y is the series, n the noise and a a random shock. B steps back one period, and signs are SPSS's.{}",
            model.links().zip(1..).map(input).collect::<String>()
        ),
    }
}

fn influence(transfer: &Transfer, index: usize, estimates: &[Estimate]) -> Influence {
    let model = transfer.best();
    let share = transfer
        .variants
        .iter()
        .filter(|(_, variant)| variant.choice[index].is_some())
        .fold(0.0, |sum, (weight, _)| sum + weight);
    let mut input = model.problem.drivers[index].input.clone();
    let response = model.links().find(|link| link.index == index).map(|link| response(model, &link, estimates));
    input.lags = response.as_ref().map_or(input.lags, |response| response.lags.to_array().map(Some));
    Influence { input, share, response, importance: None }
}

fn response(model: &Variant, link: &Link, estimates: &[Estimate]) -> Response {
    /// Long enough for any effect that settles to have done so.
    const EVENTUALLY: usize = 400;
    let (driver, season) = (link.driver, model.problem.sample.season);
    let change = match driver.transform {
        Transform::Log => 1.1_f64.ln(),
        Transform::Plain => 10_f64.powf(driver.spread.log10().round()),
    };
    let mut impulse: Vec<f64> =
        model.impulse_response(link, EVENTUALLY).iter().map(|response| response * change).collect();
    let gain = (driver.differencing == model.problem.differencing).then(|| impulse.iter().sum());
    impulse.truncate(link.lags.delay + link.lags.numerator + season.max(12) + 1);

    let correlate = |(own, _): &(Arima, f64)| {
        let (shocks, residuals) = Series::new("", driver.start, &own.residuals()).overlap(&Series::new(
            "",
            model.problem.start,
            &model.residuals(),
        ));
        CrossCorrelogram::new(&shocks, &residuals, reach(shocks.len(), season))
    };
    let residual_ccf = driver.model.as_ref().and_then(correlate);
    let portmanteau = residual_ccf.as_ref().and_then(|ccf| ccf.portmanteau(link.lags.terms()));
    let is_clear = estimates[link.block.clone()][..=link.lags.numerator]
        .iter()
        .any(|omega| omega.t().is_none_or(|t| t.abs() >= 2.0));
    Response {
        is_clear,
        lags: link.lags,
        transform: driver.transform,
        change,
        impulse,
        gain,
        residual_ccf,
        portmanteau,
    }
}

fn candidates(transfer: &Transfer) -> Vec<Candidate> {
    let model = transfer.best();
    let spell = |choice: &Choice| {
        let part = |(lags, driver): (&Option<Lags>, &Driver)| {
            lags.map(|lags| {
                format!("{} (b,r,s = {})", driver.name, lags.to_array().map(|order| fixed(order as f64, 0)).join(","))
            })
        };
        let parts: Vec<String> = choice.iter().zip(&model.problem.drivers).filter_map(part).collect();
        if parts.is_empty() { "No input".into() } else { parts.join(" + ") }
    };
    let describe = |(place, (choice, order, score)): (usize, &(Choice, Order, f64))| Candidate {
        name: format!("{}; {}", spell(choice), noise_name(*order)),
        score: Some(*score),
        method: None,
        verdict: if place == 0 { Verdict::Chosen } else { Verdict::Beaten },
    };
    transfer
        .candidates
        .iter()
        .filter(|_| transfer.candidates.len() > 1)
        .take(MOST_CANDIDATES)
        .enumerate()
        .map(describe)
        .collect()
}

fn noise_name(order: Order) -> String {
    format!("{} noise", Order { constant: false, ..order })
}
