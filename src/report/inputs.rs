//! What a model's inputs do, in words and in a table.

use super::{Cell, Table, forecast};
use crate::models::inputs::{Assumption, Event, Scenario, Source};
use crate::models::transfer::{Influence, Response};
use crate::models::{Forecast, Level, Summary};
use crate::notation::{fixed, list, signed_percent, significant};
use crate::series::{Frequency, Transform};

/// A change on the target's modelled scale, in percent if that is logs.
pub(crate) fn shown(change: f64, transform: Transform) -> f64 {
    if transform == Transform::Log { 100.0 * change.exp_m1() } else { change }
}

/// "a 10% rise", or "a rise of 100".
pub(crate) fn rise(response: &Response) -> String {
    if response.transform == Transform::Log {
        "10% rise".into()
    } else {
        format!("rise of {}", significant(response.change, 1))
    }
}

/// One input's effect on `target`, in a sentence.
pub fn effect(influence: &Influence, target: &str, transform: Transform, frequency: Frequency) -> String {
    let name = influence.input.name();
    if let Some(importance) = influence.importance {
        return match 100.0 * importance {
            ..3.0 => format!("{name} has almost no effect in this model."),
            share => format!("In this model, {name} accounts for about {share:.0}% of the movement in {target}."),
        };
    }
    let Some(response) = &influence.response else {
        return match &influence.input.source {
            Source::Event(..) => format!(
                "{name} was left out: its size cannot be measured without fitted values both before it and from then on."
            ),
            _ if influence.share == 0.0 => format!("{name} was left out: the data show no effect of it."),
            _ => format!("The evidence for {name} is weak, so it has only a small say in the forecast."),
        };
    };
    let size = response.gain.unwrap_or_else(|| response.impulse.iter().sum());
    let direction = if size < 0.0 { "fall" } else { "rise" };
    let outcome = match transform {
        Transform::Log => format!("a {}% {direction} in {target}", fixed(shown(size, transform).abs(), 1)),
        Transform::Plain => format!("a {direction} of {} in {target}", significant(size.abs(), 3)),
    };
    let start = if response.lags.delay == 0 {
        "at once".into()
    } else {
        format!("after {}", frequency.count(response.lags.delay))
    };
    let pace = match response.gain {
        None => format!(" within {}", frequency.count(response.impulse.len() - 1)),
        Some(_) if response.lags.denominator > 0 => " in the end".into(),
        Some(_) => String::new(),
    };
    match influence.input.source {
        _ if !response.is_clear => {
            format!("{name} shows no clear effect. The best guess is {outcome}, which could be chance.")
        }
        Source::Series(_) => {
            format!("A lasting {} in {name} goes with {outcome}{pace}, starting {start}.", rise(response))
        }
        Source::Event(Event::Pulse, _) => format!("{name} goes with {outcome}, which then passes."),
        Source::Event(Event::Step, _) => format!("{name} goes with {outcome}{pace}, which stays."),
        Source::Event(Event::Ramp, _) => format!("{name} goes with {outcome} each {}, from then on.", frequency.noun()),
    }
}

/// What a scenario assumes, in a sentence.
pub fn assumptions(scenario: &Scenario, frequency: Frequency) -> String {
    let clause = |(input, assumption): &(String, Assumption)| match assumption {
        Assumption::Growth(percent) => format!("{input} changes by {} a year", signed_percent(*percent)),
        Assumption::Shock(percent, wait) => format!(
            "{input} shifts by {} for good, {} after its last known value",
            signed_percent(*percent),
            frequency.count(wait + 1)
        ),
        Assumption::Values(values) => format!(
            "{input} next takes the values {}",
            values.iter().map(f64::to_string).collect::<Vec<_>>().join(", ")
        ),
    };
    let clauses: Vec<String> = scenario.assumptions.iter().map(clause).collect();
    format!(
        "The scenario “{}” assumes that {}.",
        scenario.name,
        if clauses.is_empty() { "nothing differs".into() } else { list(&clauses) }
    )
}

/// Each input's lags, and the test for anything of it that is left in the residuals.
pub fn checks(summary: &Summary) -> Option<Table> {
    let row = |influence: &Influence| {
        let Response { lags, portmanteau, .. } = influence.response.as_ref()?;
        let test = [
            Cell::fixed(portmanteau.map(|test| test.statistic), 3),
            portmanteau.map_or(Cell::Absent, |test| Cell::count(test.degrees_of_freedom)),
            Cell::maybe(portmanteau.map(|test| test.p), Cell::Probability),
            Cell::text(portmanteau.map_or("", |test| {
                if test.p < 0.05 { "Something is left: try other lags" } else { "Nothing is left" }
            })),
        ];
        Some(
            [Cell::text(influence.input.name())]
                .into_iter()
                .chain(lags.to_array().map(Cell::count))
                .chain(test)
                .collect(),
        )
    };
    let table = Table::new(
        "Input checks",
        &["Input", "b", "r", "s", "Portmanteau", "df", "p", "In the residuals"],
        summary.influences.iter().filter_map(row),
    );
    (!table.rows.is_empty()).then_some(table)
}

/// Where each scenario ends, beside the plain forecast.
pub fn scenarios(base: &Forecast, scenarios: &[(&str, &Forecast)], level: Level) -> Option<Table> {
    let (last, decimals) = (base.horizon() - 1, forecast::decimals(base));
    let row = |&(name, own): &(&str, &Forecast)| {
        let (low, high) = own.interval(last, level);
        let change = forecast::change(Some(base.median(last)), own.median(last));
        let figures = [own.median(last), low, high].map(|value| Cell::Fixed(value, decimals));
        [Cell::text(name)].into_iter().chain(figures).chain([Cell::maybe(change, Cell::Change)]).collect()
    };
    let headings = [
        "Scenario".into(),
        base.period(last).to_string(),
        format!("{level} low"),
        format!("{level} high"),
        "Against the forecast".into(),
    ];
    (!scenarios.is_empty())
        .then(|| Table::new("Scenarios", &headings, [("Forecast", base)].iter().chain(scenarios).map(row)))
}

/// A forecast's table with a column for each scenario.
pub fn with_scenarios(mut table: Table, scenarios: &[(&str, &Forecast)]) -> Table {
    for (name, own) in scenarios {
        table.headings.push((*name).to_owned());
        table
            .rows
            .iter_mut()
            .zip(own.medians())
            .for_each(|(row, median)| row.push(Cell::Fixed(median, forecast::decimals(own))));
    }
    table
}
