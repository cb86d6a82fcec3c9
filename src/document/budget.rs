//! A budget's part of a document.

use super::Section;
use crate::budget::Outturn;
use crate::charts::budget::{cash_flow, distribution};
use crate::report::budget;

impl Section {
    /// What it will cost, and what to allow.
    pub fn budget_findings(outturn: &Outturn) -> Vec<Self> {
        let [cost, allowance] = budget::finding(outturn);
        let lead = [Self::Finding(cost), Self::Text(allowance), Self::KeyFigures(budget::key_figures(outturn))];
        lead.into_iter().chain(budget::cautions(outturn).into_iter().map(Self::Caution)).collect()
    }

    /// The working.
    pub fn budget_details(outturn: &Outturn) -> Vec<Self> {
        vec![
            Self::Heading("Budget".into()),
            Self::Text(budget::basis(outturn)),
            Self::Data(budget::inputs(outturn)),
            Self::Table(budget::escalation(outturn)),
            Self::Text(budget::delay(outturn).unwrap_or_default()),
            Self::Table(budget::cases(outturn)),
            Self::Caution(budget::SCOPE.into()),
            Self::Figure(String::new(), distribution(outturn).into_iter().chain([cash_flow(outturn)]).collect()),
            Self::Table(budget::by_year(outturn)),
            Self::Table(budget::by_period(outturn)),
        ]
    }
}
