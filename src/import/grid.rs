//! A file as rows and columns of text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::{Error, Result};

const MOST_CELLS: usize = 40_000_000;

/// Trimmed cells, kept in one string. Rows are numbered as in the file, blank ones included, but from 0.
pub(super) struct Grid {
    text: String,
    /// Where each cell starts in `text`, then where the last one ends.
    cell_starts: Vec<u32>,
    /// Each row's first cell, then the number of cells.
    row_starts: Vec<u32>,
    width: usize,
    pub(super) separator: u8,
    /// Whether rows and columns are swapped, so that time always runs down.
    pub(super) transposed: bool,
}

impl Grid {
    pub(super) fn parse(bytes: &[u8]) -> Result<Self> {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        let text = detector.guess(None, Utf8Detection::Allow).decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        if text.contains('\0') {
            return Err(Error::File(
                "This is not a CSV file. If it is a workbook, save the sheet as CSV, or copy its cells and paste them."
                    .into(),
            ));
        }
        let separator = choose_separator(&text);
        let mut grid = Self {
            text: String::new(),
            cell_starts: vec![0],
            row_starts: vec![0],
            width: 0,
            separator,
            transposed: false,
        };

        let (mut reader, mut record) = (reader(&text, separator), csv::StringRecord::new());
        while reader
            .read_record(&mut record)
            .map_err(|error| Error::File(format!("The file is not valid CSV: {error}")))?
        {
            let source =
                &text[record.position().map_or(0, |start| start.byte() as usize)..reader.position().byte() as usize];
            // The reader skips empty lines, which still count as rows.
            source.bytes().take_while(|&byte| byte == b'\n').for_each(|_| grid.push_row([]));
            grid.push_row(&record);
            if source.trim().contains('\n') && source.matches('"').count() % 2 == 1 {
                let row = grid.rows();
                return Err(Error::File(format!(
                    "Row {row} opens a quotation mark that is not closed. Remove it, or close it."
                )));
            }
            if grid.rows().saturating_mul(grid.width) > MOST_CELLS {
                return Err(Error::File(format!(
                    "The table has more than {} million cells. Split it.",
                    MOST_CELLS / 1_000_000
                )));
            }
        }
        if grid.text.is_empty() {
            return Err(Error::File("The file is empty. It needs a column of periods and a column of values.".into()));
        }
        Ok(grid)
    }

    fn push_row<'a>(&mut self, cells: impl IntoIterator<Item = &'a str>) {
        for (column, cell) in cells.into_iter().enumerate() {
            let cell = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
            self.text.push_str(cell);
            self.cell_starts.push(self.text.len() as u32);
            self.width = self.width.max(if cell.is_empty() { 0 } else { column + 1 });
        }
        self.row_starts.push(self.cell_starts.len() as u32 - 1);
    }

    fn orient(&self, row: usize, column: usize) -> (usize, usize) {
        if self.transposed { (column, row) } else { (row, column) }
    }

    pub(super) fn rows(&self) -> usize {
        self.orient(self.row_starts.len() - 1, self.width).0
    }

    pub(super) fn columns(&self) -> usize {
        self.orient(self.row_starts.len() - 1, self.width).1
    }

    /// A cell's text, which is empty beyond the edge.
    pub(super) fn cell(&self, row: usize, column: usize) -> &str {
        let (row, column) = self.orient(row, column);
        match self.row_starts.get(row..row + 2) {
            Some(&[first, end]) if column < (end - first) as usize => {
                let cell = first as usize + column;
                &self.text[self.cell_starts[cell] as usize..self.cell_starts[cell + 1] as usize]
            }
            _ => "",
        }
    }

    pub(super) fn row(&self, row: usize) -> impl Iterator<Item = &str> {
        (0..self.columns()).map(move |column| self.cell(row, column))
    }

    /// The number of cells written on a line of the file, empty ones included.
    pub(super) fn cells_on_line(&self, line: usize) -> usize {
        (self.row_starts[line + 1] - self.row_starts[line]) as usize
    }

    /// What the user calls one of our rows: "row 7", or "column G" when transposed.
    pub(super) fn row_name(&self, row: usize) -> String {
        if self.transposed { format!("column {}", letters(row)) } else { format!("row {}", row + 1) }
    }

    /// What the user calls one of our columns.
    pub(super) fn column_name(&self, column: usize) -> String {
        if self.transposed { format!("row {}", column + 1) } else { format!("column {}", letters(column)) }
    }

    /// A cell's row number, its column letters and the start of its text.
    pub(super) fn locate(&self, row: usize, column: usize) -> (usize, String, String) {
        let text = self.cell(row, column).chars().take(40).collect();
        let (row, column) = self.orient(row, column);
        (row + 1, letters(column), text)
    }

    /// An error that points at a cell. `problem` follows its text: "is not a number."
    pub(super) fn fault(&self, row: usize, column: usize, problem: impl Into<String>) -> Error {
        let (row, column, text) = self.locate(row, column);
        Error::Cell { row, column, text, problem: problem.into() }
    }
}

fn letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// The separator that splits the most rows. The comma loses a near tie, as it may be a decimal mark or part of a note.
fn choose_separator(text: &str) -> u8 {
    let rows_split = |separator: u8| {
        reader(text, separator).byte_records().take(500).flatten().filter(|record| record.len() > 1).count()
    };
    let others = [b'|', b';', b'\t'].into_iter().map(|separator| (rows_split(separator), separator));
    others
        .max_by_key(|&(rows, _)| rows)
        .filter(|&(rows, _)| 3 * rows > 2 * rows_split(b','))
        .map_or(b',', |(_, separator)| separator)
}
