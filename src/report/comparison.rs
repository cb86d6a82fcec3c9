//! A back-test's tables, and its verdict.

use super::{Cell, Table};
use crate::evaluate::{Comparison, Gap, Measure};
use crate::notation::{fixed, list, significant};

fn score_cell(score: Option<f64>, measure: Measure) -> Cell {
    match measure {
        Measure::Rmse | Measure::Mae => Cell::measure(score),
        Measure::Mape => Cell::maybe(score, Cell::Percent),
        Measure::Mase => Cell::fixed(score, 3),
    }
}

/// Who won, if anyone did: a headline and a sentence.
pub fn verdict(comparison: &Comparison, measure: Measure, step: Option<usize>) -> [String; 2] {
    let ranking = comparison.ranking(measure, step);
    let Some((leader, rest)) = ranking.split_first() else {
        let reason = match measure {
            _ if comparison.origins.is_empty() || comparison.contenders.is_empty() => {
                "There is no origin from which every model could forecast. Remove a model."
            }
            Measure::Mape => "MAPE does not exist where a value is zero. Choose another measure.",
            Measure::Mase => "MASE does not exist where the training data repeat exactly. Choose another measure.",
            Measure::Rmse | Measure::Mae => "The periods forecast have no values. Choose other periods.",
        };
        return ["The models cannot be ranked.".into(), reason.into()];
    };
    let name = &leader.contender.name;
    let names = |is_wanted: fn(Gap) -> bool| {
        let names: Vec<&String> =
            rest.iter().filter(|other| is_wanted(other.gap)).map(|other| &other.contender.name).collect();
        let is_long = names.len() > 1 && names.iter().map(|name| name.len()).sum::<usize>() > 60;
        (!names.is_empty()).then(|| if is_long { format!("{} other models", names.len()) } else { list(&names) })
    };
    let (beaten, erratic) = (names(Gap::is_clear), names(|gap| matches!(gap, Gap::Erratic(_))));
    let Some(close) = names(|gap| !gap.is_clear() && !matches!(gap, Gap::Erratic(_))) else {
        let reason = match erratic {
            None => format!("Its lead on {measure} over every other model is more than luck would explain."),
            Some(_) => format!("Every other model is clearly worse on {measure}, or has over twice its error."),
        };
        return [format!("{name} has been the most accurate."), reason];
    };
    let doubt = if rest.iter().all(|other| other.gap.is_clear() || other.gap == Gap::Level) {
        format!("{close} did just as well")
    } else if rest.iter().any(|other| other.gap == Gap::Untested) {
        "so few forecasts cannot tell skill from luck. Use more rolling origins, or look fewer periods ahead".to_owned()
    } else {
        format!("its lead over {close} could be luck")
    };
    let wins = beaten.map_or(String::new(), |beaten| format!(" It does clearly beat {beaten}."));
    ["Too close to call.".into(), format!("{name} has the lowest {measure}, but {doubt}.{wins}")]
}

/// How one model has done, for someone with no statistics.
pub fn track_record(comparison: &Comparison, name: &str) -> Option<String> {
    let contender = comparison.contenders.iter().find(|contender| contender.name == name)?;
    let (last, frequency) = (comparison.plan.horizon - 1, comparison.series.frequency());
    let miss = |step: usize| match comparison.score(contender, Measure::Mape, Some(step)) {
        Some(percent) => Some(fixed(percent, 1) + "%"),
        None => comparison.score(contender, Measure::Mae, Some(step)).map(|amount| significant(amount, 3)),
    };
    let further = miss(last)
        .filter(|_| last > 0)
        .map_or(String::new(), |miss| format!(", and {miss} at {}", frequency.count(last + 1)));
    let [inner, outer] = comparison.coverage(contender, None);
    let moral = match comparison.origins.len() {
        12.. if outer < 80.0 => ", so its ranges have been too narrow",
        12.. if inner > 95.0 => ", and its ranges have been wider than they needed to be",
        _ => "",
    };
    let held = fixed(outer, 0);
    Some(format!(
        "The forecast's own model was out by {} on average at 1 {} ahead{further}. Its 95% range held {held}% of outcomes{moral}.",
        miss(0)?,
        frequency.noun()
    ))
}

/// The errors of a [ladder](crate::evaluate::ladder) of models, with each one's gain on the first.
pub fn gains(comparison: &Comparison) -> Option<Table> {
    let (title, note) = match comparison.plan.has_actual_inputs {
        false => ("What the inputs add", "The inputs were themselves forecast from each origin."),
        true => (
            "With the inputs' actual future values",
            "No real forecast could know these, so this flatters the inputs and is not ranked.",
        ),
    };
    let base = comparison.score(comparison.contenders.first()?, Measure::Rmse, None)?;
    let rows = comparison.contenders.iter().enumerate().map(|(place, contender)| {
        let scores = [Measure::Rmse, Measure::Mape, Measure::Mae]
            .map(|measure| score_cell(comparison.score(contender, measure, None), measure));
        let reduction = comparison
            .score(contender, Measure::Rmse, None)
            .filter(|_| place > 0)
            .map(|rmse| 100.0 * (1.0 - rmse / base));
        [Cell::text(&contender.name)].into_iter().chain(scores).chain([Cell::maybe(reduction, Cell::Share)]).collect()
    });
    (comparison.contenders.len() > 1)
        .then(|| Table::new(title, &["Model", "RMSE", "MAPE", "MAE", "Reduction in RMSE"], rows).with_note(note))
}

/// Which forecasts were made.
pub fn scope(comparison: &Comparison) -> String {
    let Comparison { series, plan, origins, .. } = comparison;
    let period =
        |place: Option<&(usize, f64)>| series.start.after(plan.origins.start + place.map_or(0, |origin| origin.0) - 1);
    let (ahead, first, last) =
        (series.frequency().count(plan.horizon), period(origins.first()), period(origins.last()));
    let mut dropped = match plan.origins.len() - origins.len() {
        0 => String::new(),
        count => format!(" Origins left out, for want of a forecast or an outcome: {count}."),
    };
    if !comparison.unscored.is_empty() {
        let periods: Vec<String> = comparison.unscored.iter().map(|anomaly| anomaly.period.to_string()).collect();
        dropped += &format!(" Forecasts of a slip, or across a break, are not scored: {}.", list(&periods));
    }
    match origins.len() {
        1 => format!("Each model was fitted to the data up to {first}, and forecast the next {ahead}.{dropped}"),
        count => format!(
            "From each of {count} origins, {first} to {last}, each model was chosen and fitted afresh on the data known then, and forecast the next {ahead}.{dropped}"
        ),
    }
}

/// The models from best to worst, on every measure.
pub fn ranking(comparison: &Comparison, measure: Measure, step: Option<usize>) -> Table {
    let rows = comparison.ranking(measure, step).into_iter().map(|standing| {
        let contender = standing.contender;
        let scores = Measure::ALL.map(|measure| score_cell(comparison.score(contender, measure, step), measure));
        let coverage = comparison.coverage(contender, step).map(Cell::Share);
        let (p, words) = match standing.gap {
            Gap::Leads => (None, "Lowest error"),
            Gap::Level => (None, "Just as good"),
            Gap::Tested(p) => (Some(p), if standing.gap.is_clear() { "Clearly worse" } else { "Too close to call" }),
            Gap::Erratic(p) => (Some(p), "Far worse at times"),
            Gap::Untested => (None, "Too few to test"),
        };
        [Cell::text(&contender.name)]
            .into_iter()
            .chain(scores)
            .chain(coverage)
            .chain([Cell::maybe(p, Cell::Probability), Cell::text(words)])
            .collect()
    });
    let headings =
        ["Model", "RMSE", "MAE", "MAPE", "MASE", "In 80% range", "In 95% range", "DM p", "Against the leader"];
    Table::new("Ranking", &headings, rows).with_note(scope(comparison))
}

/// The ranking without its tests, for a reader with no statistics.
pub fn record(comparison: &Comparison, measure: Measure) -> Table {
    let Table { headings, rows, note, .. } = ranking(comparison, measure, None);
    let (kept, names) = ([0, 2, 3, 5, 6], ["Method", "Average miss", "As a share", &headings[5], &headings[6]]);
    let rows = rows.into_iter().map(|row| kept.iter().map(|&column| row[column].clone()).collect());
    Table::new("Beside simpler methods", &names, rows).with_note(note)
}

/// Each model's score at each step ahead.
pub fn by_horizon(comparison: &Comparison, measure: Measure) -> Table {
    let ranking = comparison.ranking(measure, None);
    let names = ranking.iter().map(|standing| standing.contender.name.as_str());
    let headings: Vec<&str> = std::iter::once("Ahead").chain(names).collect();
    let row = |step: usize| {
        let scores = ranking
            .iter()
            .map(|standing| score_cell(comparison.score(standing.contender, measure, Some(step)), measure));
        std::iter::once(Cell::Text(fixed(step as f64 + 1.0, 0))).chain(scores).collect()
    };
    Table::new(&format!("{measure} by horizon"), &headings, (0..comparison.plan.horizon).map(row))
}
