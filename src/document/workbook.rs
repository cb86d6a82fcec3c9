//! A document as an xlsx workbook: its words on the first sheet, then a sheet for each table.
//!
//! Text is written as text and numbers as numbers, so nothing can become a formula.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError};

use super::{Document, Section};
use crate::import::Names;
use crate::notation::{decimals_for, tidy};
use crate::report::{Cell, Table};
use crate::{Error, Result};

/// The most characters that a cell holds.
const LONGEST_TEXT: usize = 32_000;

impl Document {
    /// The workbook's bytes.
    pub fn to_workbook(&self) -> Result<Vec<u8>> {
        self.write_workbook().map_err(|error| Error::File(format!("The workbook could not be made: {error}")))
    }

    fn write_workbook(&self) -> std::result::Result<Vec<u8>, XlsxError> {
        let mut workbook = Workbook::new();
        let summary =
            workbook.add_worksheet().set_name("Summary")?.set_column_width(0, 120)?.set_screen_gridlines(false);
        write_text(summary, 0, 0, &self.title, &Format::new().set_bold().set_font_size(16))?;
        write_text(summary, 1, 0, &self.subtitle, &Format::new().set_text_wrap())?;
        let mut row = 2;
        for section in &self.sections {
            let is_heading = matches!(section, Section::Heading(_));
            let format =
                if is_heading { Format::new().set_bold().set_font_size(13) } else { Format::new().set_text_wrap() };
            row += u32::from(is_heading);
            for line in section.lines() {
                write_text(summary, row, 0, &line, &format)?;
                row += 1;
            }
        }
        // Sheets' names must differ by more than their case.
        let mut names: Names = ["summary", "history"].into_iter().collect();
        for section in &self.sections {
            let (Section::Table(table) | Section::Data(table)) = section else { continue };
            let name = sheet_name(&table.title);
            let copy = names.claim(&name.to_lowercase()).split_off(name.to_lowercase().len());
            write_table(workbook.add_worksheet().set_name(name + &copy)?, table)?;
        }
        workbook.save_to_buffer()
    }
}

/// The start of a title, in the characters that a sheet's name may have, with room for a number.
fn sheet_name(title: &str) -> String {
    let plain: String =
        title.split('(').next().unwrap_or("").chars().filter(|&c| c.is_alphanumeric() || " .,-".contains(c)).collect();
    let (plain, mut name) = (tidy(&plain), String::new());
    for word in plain.split(' ').take_while(|word| word.chars().count() < 26) {
        if name.chars().count() + word.chars().count() > 26 {
            break;
        }
        name = name + word + " ";
    }
    if name.trim().is_empty() { "Table".into() } else { name.trim().into() }
}

fn write_text(
    sheet: &mut Worksheet,
    row: u32,
    column: u16,
    text: &str,
    format: &Format,
) -> std::result::Result<(), XlsxError> {
    sheet.write_string_with_format(row, column, text.chars().take(LONGEST_TEXT).collect::<String>(), format).map(|_| ())
}

fn write_table(sheet: &mut Worksheet, table: &Table) -> std::result::Result<(), XlsxError> {
    const HEADINGS: u32 = 2;
    write_text(sheet, 0, 0, &table.title, &Format::new().set_bold().set_font_size(13))?;
    for (place, heading) in table.headings.iter().enumerate() {
        let align = if table.is_numeric(place) { FormatAlign::Right } else { FormatAlign::Left };
        write_text(
            sheet,
            HEADINGS,
            place as u16,
            heading,
            &Format::new().set_bold().set_border_bottom(FormatBorder::Thin).set_align(align),
        )?;
        let widest = table
            .rows
            .iter()
            .map(|row| row[place].to_string().chars().count())
            .fold(heading.chars().count(), usize::max);
        sheet.set_column_width(place as u16, widest.clamp(8, 70) as f64 + 3.0)?;
    }
    for (row, cells) in (HEADINGS + 1..).zip(&table.rows) {
        for (column, cell) in (0..).zip(cells) {
            match (cell, number_and_format(cell)) {
                (Cell::Text(text), _) => write_text(sheet, row, column, text, &Format::new())?,
                (_, Some((value, code))) => sheet
                    .write_number_with_format(row, column, value, &Format::new().set_num_format(code))
                    .map(|_| ())?,
                (_, None) => {}
            }
        }
    }
    write_text(sheet, HEADINGS + 2 + table.rows.len() as u32, 0, &table.note, &Format::new().set_italic())?;
    sheet.set_freeze_panes(HEADINGS + 1, 0).map(|_| ())
}

/// A cell's number in full, and the format that shows it as the page does.
fn number_and_format(cell: &Cell) -> Option<(f64, String)> {
    let fixed = |decimals: usize| format!("#,##0{}{}", if decimals > 0 { "." } else { "" }, "0".repeat(decimals));
    let (value, code) = match *cell {
        Cell::Fixed(value, decimals) => (value, fixed(decimals)),
        Cell::Significant(value, figures) => (value, fixed(decimals_for(value, figures))),
        Cell::Probability(value) => (value, fixed(3)),
        Cell::Percent(value) => (value / 100.0, "0.00%".into()),
        Cell::Share(value) => (value / 100.0, "0%".into()),
        Cell::Change(value) => (value / 100.0, "+0.0%;-0.0%;0.0%".into()),
        Cell::Text(_) | Cell::Absent => return None,
    };
    value.is_finite().then_some((value, code))
}
