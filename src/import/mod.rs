//! Reading series from a file, by a few general rules.
//!
//! | Stage | Modules |
//! |---|---|
//! | Bytes become grids | `text`, `workbook` |
//! | A grid's periods are found and understood | `label`, `period_column`, `year_and_part`, `year_sheet`, `dating`, `calendar`, `axis` |
//! | The cells in line with them become tables | `table`, `headings` |
//! | A table becomes series | `layout`, `groups`, `values`, `number`, `daily`, `year_grid`, `names` |

mod account;
mod axis;
mod calendar;
mod daily;
mod dating;
mod grid;
mod groups;
mod headings;
mod label;
mod layout;
mod limit;
mod names;
mod number;
mod options;
mod period_column;
mod range;
mod table;
mod text;
mod typed;
mod values;
mod words;
mod workbook;
mod year_and_part;
mod year_grid;
mod year_sheet;

use serde::{Deserialize, Serialize};

pub use account::{Role, SheetAccount};
use axis::Axis;
use grid::{Grid, View};
pub use limit::Limit;
use names::Found;
pub use names::Names;
pub use number::DecimalMark;
pub use options::{DateOrder, Direction, ReadOptions};
pub use range::{CellRange, letters};
use table::Table;
pub use typed::{parse_amounts, parse_date, parse_number, parse_numbers, parse_period};

use crate::notation::list;
use crate::series::{Frequency, Series};
use crate::{Error, Result};

/// What was found in a file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reading {
    /// The series, each with its own name.
    pub series: Vec<Series>,
    /// Every sheet that has anything on it.
    pub sheets: Vec<SheetAccount>,
    /// Why there are no series, if there are none.
    pub problem: Option<Error>,
}

impl Reading {
    /// What could not be read.
    pub fn warnings(&self) -> Vec<String> {
        self.remarks(|sheet| &sheet.warnings)
    }

    /// How it was read.
    pub fn notes(&self) -> Vec<String> {
        self.remarks(|sheet| &sheet.notes)
    }

    fn remarks(&self, of: fn(&SheetAccount) -> &Vec<String>) -> Vec<String> {
        let place = |sheet: &SheetAccount| {
            if self.sheets.len() > 1 { format!("Sheet “{}”: ", sheet.name) } else { String::new() }
        };
        self.sheets.iter().flat_map(|sheet| of(sheet).iter().map(move |remark| place(sheet) + remark)).collect()
    }
}

/// Reads a text file, a workbook, or cells copied from a spreadsheet. There is at least one series.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    let reading = inspect(bytes, options)?;
    reading.problem.clone().map_or(Ok(reading), Err)
}

/// The same, but a file that opens gives an account of its sheets even if they have no series.
pub fn inspect(bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    Limit::File.require(bytes.len())?;
    Error::require_within("The season length", options.season.unwrap_or(1), 1, Frequency::LONGEST_SEASON)?;
    let mut grids =
        if workbook::is_workbook(bytes) { workbook::grids(bytes)? } else { vec![(String::new(), text::grid(bytes)?)] };
    grids.retain(|(_, grid)| !grid.is_empty());
    let names: Vec<&str> = grids.iter().map(|(name, _)| name.as_str()).collect();
    require_sheet(&names, options)?;

    let mut sheets: Vec<SheetAccount> = grids.iter().map(|(name, grid)| SheetAccount::new(name, grid)).collect();
    let is_wanted = |&index: &usize| options.sheet.as_ref().is_none_or(|wanted| wanted == names[index]);
    let views: Vec<(usize, View)> =
        (0..grids.len()).filter(is_wanted).map(|index| (index, view(&grids[index].1, options))).collect();
    let mut axes: Vec<(usize, Vec<Result<Axis>>)> = views
        .iter()
        .map(|(index, view)| (*index, Axis::find_all(view, names[*index], options, views.len() > 1)))
        .collect();
    // Numbers on a workbook's pages of notes are not series, if other sheets have periods.
    if axes.iter().all(|(_, found)| found.is_empty()) {
        axes = views.iter().map(|(index, view)| (*index, vec![Axis::undated(view, options)])).collect();
    }

    let (mut all, mut problems) = (Vec::<Found>::new(), Vec::new());
    for (index, axes) in axes {
        let account = &mut sheets[index];
        account.notes.extend(axes.is_empty().then(|| "It has no periods, so it was skipped.".into()));
        for result in axes.into_iter().flat_map(|axis| read_axis(axis, options, account)).collect::<Vec<_>>() {
            match result {
                Ok(found) => {
                    account.count += found.len();
                    all.extend(found.into_iter().map(|found| Found { sheet: names[index].into(), ..found }));
                }
                Err(error @ Error::TooLarge(_)) => return Err(error),
                Err(error) => problems.push((index, error)),
            }
            Limit::Series.require(all.len())?;
        }
        Limit::Periods.require(all.iter().map(|found| found.series.values.len()).sum())?;
    }
    // Of several sheets that fail, the one with a question is the likeliest to have the data.
    let problem = problems.iter().min_by_key(|(_, error)| error.question().is_none()).filter(|_| all.is_empty());
    let problem =
        problem.map(|(index, error)| error.clone().on_sheet(if names.len() > 1 { names[*index] } else { "" }));
    problems.into_iter().for_each(|(index, error)| sheets[index].leave_out("A table", error));
    sheets.iter_mut().for_each(SheetAccount::close);
    Ok(Reading { series: names::name_all(all), sheets, problem })
}

fn require_sheet(names: &[&str], options: &ReadOptions) -> Result<()> {
    let choices =
        || format!("one of {}", list(&names.iter().take(20).map(|name| format!("“{name}”")).collect::<Vec<_>>()));
    match &options.sheet {
        _ if names.is_empty() => {
            Err(Error::File("The file is empty. It needs a column of periods and a column of values.".into()))
        }
        Some(_) if names == [""] => Err(Error::File("This is a text file, which has no sheets to choose from.".into())),
        Some(wanted) if !names.contains(&wanted.as_str()) => {
            Err(Error::setting("The sheet", format!("“{wanted}”"), choices()))
        }
        None if options.range.is_some() && names.len() > 1 => {
            Err(Error::setting("The range's sheet", "not given", choices()))
        }
        _ => Ok(()),
    }
}

fn view<'a>(grid: &'a Grid, options: &ReadOptions) -> View<'a> {
    let (rows, columns) = grid.size();
    let CellRange { first, last } = options.range.unwrap_or(CellRange { first: (0, 0), last: (rows, columns) });
    let within = |first: usize, last: usize, count: usize| first.min(count)..count.min(last.saturating_add(1));
    View { grid, is_turned: false, rows: within(first.0, last.0, rows), columns: within(first.1, last.1, columns) }
}

/// The series of each table under an axis.
fn read_axis(axis: Result<Axis>, options: &ReadOptions, account: &mut SheetAccount) -> Vec<Result<Vec<Found>>> {
    let axis = match axis {
        Ok(axis) => axis,
        Err(error) => return vec![Err(error)],
    };
    if let Some(&first) = axis.skipped.first() {
        let others =
            if axis.skipped.len() > 1 { format!(" and {} more", axis.skipped.len() - 1) } else { String::new() };
        account.warn(format!(
            "The numbers in {}{others} have no period, so they were left out.",
            axis.view.row_name(first)
        ));
    }
    axis.cautions.iter().for_each(|caution| account.warn(caution.clone()));
    Table::find_all(&axis).iter().map(|table| layout::read_series(table, options, account)).collect()
}
