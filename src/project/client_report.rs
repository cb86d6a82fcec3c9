//! The report on one series, for the person who has to act on it.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Archive, Entry, Origin, Project};
use crate::budget::{Escalate, Outturn, spell};
use crate::charts::{self, catalogue};
use crate::document::{Document, Section};
use crate::evaluate::Comparison;
use crate::jobs::{Analysis, Job};
use crate::notation::{list, tidy};
use crate::report::{Cell, Table, combination, comparison, decimals_of, forecast, inputs, model};
use crate::series::Series;
use crate::{Error, Result};

/// What heads a report. Any of it may be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Letterhead {
    /// The project's name.
    pub project: String,
    /// Who it is for.
    pub client: String,
    /// Who it is from.
    pub author: String,
    /// The date that it bears.
    pub date: Option<Date>,
}

/// The results that a report rests on.
pub struct Evidence<'a> {
    /// The forecast. With a budget it is the one that reaches the end of the build.
    pub analysis: &'a Analysis,
    /// Its back-test, unless the series is too short for one.
    pub comparison: Option<&'a Comparison>,
    /// The budget, if there is one.
    pub outturn: Option<&'a Outturn>,
}

impl Project {
    /// A series' report, from the results that are kept and any others that it needs.
    pub fn work_out_report(&self, entry: &Entry, archive: &mut Archive) -> Result<Document> {
        let job = entry.budget_forecast().transpose()?.or_else(|| entry.forecast(entry.chosen));
        let job = job.ok_or_else(|| Error::Unfit("The series has no model.".into()))?;
        let (analysis, replays) = (archive.answer(&job)?, entry.track_record());
        let comparison = entry.compare(replays.iter().map(|job| (job, archive.answer(job).map(Into::into))));
        let outturn = entry.budget.clone().map(|budget| Escalate::new(budget, &analysis).run(&|_| ())).transpose()?;
        Ok(self.report(
            entry,
            &Evidence { analysis: &analysis, comparison: comparison.as_ref(), outturn: outturn.as_ref() },
        ))
    }

    /// A series' report.
    pub fn report(&self, entry: &Entry, evidence: &Evidence) -> Document {
        let Letterhead { project, client, author, date } = &self.letterhead;
        let kind = if evidence.outturn.is_some() { "Cost escalation report" } else { "Forecast report" };
        let credit = |words: &str, name: &str| {
            Some(tidy(name)).filter(|name| !name.is_empty()).map(|name| format!("{words} {name}"))
        };
        let (title, subject) = match tidy(project) {
            name if name.is_empty() => (kind.to_owned(), entry.series.name.clone()),
            name => (name, kind.to_owned()),
        };
        let subtitle = [Some(subject), credit("Prepared for", client), credit("By", author), date.map(spell)];
        let sections = [
            self.findings(entry, evidence),
            self.outlook(entry, evidence.analysis),
            evidence.outturn.map(Section::budget_details).unwrap_or_default(),
            track_record(entry, evidence.comparison),
            method(evidence.analysis),
            self.data_sources(entry),
        ];
        Document::new(&title, &subtitle.into_iter().flatten().collect::<Vec<_>>().join(" · "), sections.concat())
    }

    fn findings(&self, entry: &Entry, Evidence { analysis, outturn, .. }: &Evidence) -> Vec<Section> {
        let mut sections = outturn.map(Section::budget_findings).unwrap_or_default();
        let [finding, range] =
            forecast::finding(&analysis.believed(), &analysis.forecast, entry.horizon, self.widest_level());
        sections.extend([Section::Finding(finding), Section::Text(range)]);
        sections.extend(forecast::cautions(analysis, self.letterhead.date).into_iter().map(Section::Caution));
        sections
    }

    fn outlook(&self, entry: &Entry, analysis: &Analysis) -> Vec<Section> {
        let (series, levels) = (analysis.believed(), self.levels());
        let table = inputs::with_scenarios(
            forecast::table(&series, &analysis.forecast, &levels),
            &analysis.scenario_forecasts(),
        );
        let level = levels[levels.len() - 1];
        let note = format!(
            "The outcome is as likely to fall above the forecast as below it. A {level} range is meant to hold {level} of outcomes."
        );
        vec![
            Section::Figure(String::new(), vec![catalogue::outlook(analysis, &levels, false)]),
            Section::Table(table.with_note(note)),
            Section::Points(
                entry
                    .scenarios
                    .iter()
                    .filter(|_| !analysis.scenarios.is_empty())
                    .map(|own| inputs::assumptions(own, series.frequency()))
                    .collect(),
            ),
        ]
    }

    fn data_sources(&self, entry: &Entry) -> Vec<Section> {
        let inputs =
            entry.model(entry.chosen).into_iter().flat_map(|spec| &spec.inputs).filter_map(|input| input.values());
        let mut used = vec![entry];
        used.extend(inputs.filter_map(|input| self.entries.iter().find(|own| own.series.name == input.name)));
        let data = Section::Data(values(&used.iter().map(|entry| &*entry.series).collect::<Vec<_>>()));
        let mut next = 0;
        while let Some(&child) = used.get(next) {
            let parents = child
                .origin
                .parents()
                .filter_map(|id| self.entry(id))
                .filter(|parent| used.iter().all(|own| own.id != parent.id));
            used.extend(parents.collect::<Vec<_>>());
            next += 1;
        }
        let account = |entry: &&Entry| {
            let Series { name, start, .. } = &*entry.series;
            let origin = match &entry.origin {
                Origin::Derived(..) => {
                    let parents = entry.origin.parents().filter_map(|id| Some(&self.entry(id)?.series.name));
                    format!("Worked out from {}.", list(&parents.collect::<Vec<_>>()))
                }
                Origin::File { corrected, .. } => {
                    let source = self
                        .source(entry.source)
                        .map(|source| source.credit.clone().unwrap_or(format!("From {}.", source.name)));
                    let periods: Vec<String> = corrected.iter().map(|(period, _)| period.to_string()).collect();
                    let changed = if periods.len() > 6 { format!("{} values", periods.len()) } else { list(&periods) };
                    source.unwrap_or_default()
                        + &if periods.is_empty() { String::new() } else { format!(" Changed by hand: {changed}.") }
                }
            };
            format!(
                "{name}: {}, {start} to {}. {origin}",
                start.frequency.to_string().to_lowercase(),
                entry.series.end()
            )
        };
        vec![Section::Heading("Data sources".into()), Section::Points(used.iter().map(account).collect()), data]
    }
}

fn track_record(entry: &Entry, found: Option<&Comparison>) -> Vec<Section> {
    let heading = Section::Heading("Track record".into());
    let label = entry.model(entry.chosen).map(|spec| spec.label()).unwrap_or_default();
    let Some((found, record)) = found.and_then(|found| Some((found, comparison::track_record(found, &label)?))) else {
        return vec![heading, Section::Text("The series is too short to test this forecast on its own past.".into())];
    };
    let own = found.contenders.iter().position(|contender| contender.name == label);
    vec![
        heading,
        Section::Text(format!("The method was run on the past, as if from earlier dates. {record}")),
        Section::Figure(
            String::new(),
            own.and_then(|own| charts::backtest::past_forecasts(found, own)).into_iter().collect(),
        ),
        Section::Table(comparison::record(found, entry.test.measure)),
    ]
}

fn method(found @ Analysis { series, summary, diagnostics, .. }: &Analysis) -> Vec<Section> {
    let effects = summary
        .influences
        .iter()
        .map(|influence| inputs::effect(influence, &series.name, summary.transform, series.frequency()));
    let (verdict, reason) = model::verdict(diagnostics.adequacy);
    let correlogram =
        diagnostics.correlogram.iter().filter_map(|found| catalogue::correlograms(found).into_iter().next());
    let correlogram =
        correlogram.map(|chart| charts::Chart { title: "Their correlation with earlier ones (ACF)".into(), ..chart });
    let errors = charts::Chart { title: "One-step errors".into(), ..catalogue::residuals(&diagnostics.residuals) };
    let sections = [
        Some(Section::Heading("Method".into())),
        Some(Section::Text(format!("{}. {}", summary.name, summary.description))),
        Some(Section::Points(effects.chain(summary.anomalies.iter().map(combination::explain)).collect())),
        combination::members(found).map(Section::Table),
        model::estimates(summary, diagnostics).map(Section::Table),
        Some(Section::Heading("Diagnostics".into())),
        Some(Section::Text(format!("{verdict}. {reason}"))),
        Some(Section::Figure(String::new(), [errors].into_iter().chain(correlogram).collect())),
        Some(Section::Table(model::fit_statistics(summary, diagnostics).turned())),
        Some(Section::Table(model::residual_tests(diagnostics))),
    ];
    sections.into_iter().flatten().collect()
}

/// Series of one frequency, side by side.
fn values(all: &[&Series]) -> Table {
    let first = all.iter().map(|series| series.start).min_by_key(|start| start.index).unwrap_or(all[0].start);
    let length = all.iter().filter_map(|series| series.end().since(first)).max().unwrap_or(0) + 1;
    let decimals: Vec<usize> = all.iter().map(|series| decimals_of(&series.values)).collect();
    let row = |step: usize| {
        let cells =
            all.iter().zip(&decimals).map(|(series, &decimals)| Cell::fixed(series.at(first.after(step)), decimals));
        [Cell::text(first.after(step))].into_iter().chain(cells).collect()
    };
    let headings: Vec<&str> = ["Period"].into_iter().chain(all.iter().map(|series| series.name.as_str())).collect();
    Table::new("Data", &headings, (0..length).map(row))
}
