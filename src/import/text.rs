//! Delimited text as a grid.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::grid::Grid;
use super::label::{self, Label};
use super::number::looks_numeric;
use crate::{Error, Result};

/// The detector is slow, and has seen enough this far past the first byte that is not ASCII.
const TELLING_BYTES: usize = 200_000;
const SAMPLED_ROWS: usize = 500;

pub(super) fn grid(bytes: &[u8]) -> Result<Grid> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let telling = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + TELLING_BYTES);
    detector.feed(&bytes[..telling], telling == bytes.len());
    let text = detector.guess(None, Utf8Detection::Allow).decode(bytes).0;
    let text = with_plain_line_ends(text);
    if text.contains('\0') || text.trim_start().starts_with(['<', '{']) && text.trim_end().ends_with(['>', '}']) {
        return Err(Error::File(
            "This is not a table that Costcast reads. Save it as CSV, xlsx, xls or ods, or paste its cells.".into(),
        ));
    }
    let mut grid = Grid::with_room_for(text.len());
    grid.separator = choose_separator(&text);
    match grid.separator {
        Some(separator) => fill(&mut grid, &text, separator)?,
        None => fill_from_spaces(&mut grid, &text)?,
    }
    Ok(grid)
}

/// A large file is copied only if it has to be.
fn with_plain_line_ends(text: Cow<str>) -> Cow<str> {
    ["\r\n", "\r"].iter().fold(text, |text, end| if text.contains(end) { text.replace(end, "\n").into() } else { text })
}

fn fill(grid: &mut Grid, text: &str, separator: u8) -> Result<()> {
    let (mut reader, mut record, mut row) = (reader(text, separator), csv::StringRecord::new(), 0);
    let invalid = |error| Error::File(format!("The file is not valid CSV: {error}"));
    while reader.read_record(&mut record).map_err(invalid)? {
        let start = record.position().map_or(0, |start| start.byte() as usize);
        let source = &text.as_bytes()[start..reader.position().byte() as usize];
        // The reader skips empty lines, which still count as rows.
        row += source.iter().take_while(|&&byte| byte == b'\n').count();
        record.iter().enumerate().try_for_each(|(column, cell)| grid.push(row, column, cell, false))?;
        row += 1;
        if source.trim_ascii().contains(&b'\n') && source.iter().filter(|&&byte| byte == b'"').count() % 2 == 1 {
            return Err(Error::File(format!(
                "Row {row} opens a quotation mark that is not closed. Remove it, or close it."
            )));
        }
    }
    Ok(())
}

/// Words are cells. Where a line has room for a whole cell between two, they are placed by where the fullest line's end.
fn fill_from_spaces(grid: &mut Grid, text: &str) -> Result<()> {
    fn words(line: &str) -> impl Iterator<Item = (usize, &str)> {
        line.split(' ')
            .scan(0, |end, word| {
                *end += word.chars().count() + 1;
                Some((*end, word))
            })
            .filter(|(_, word)| !word.is_empty())
    }
    let fullest =
        text.lines().take(SAMPLED_ROWS).max_by_key(|line| words(line).filter(|(_, word)| looks_numeric(word)).count());
    let ends: Vec<usize> = words(fullest.unwrap_or("")).map(|(end, _)| end).collect();
    let room = " ".repeat(ends.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap_or(1) + 1);
    for (row, line) in text.lines().enumerate() {
        let (has_holes, mut next) = (words(line).count() < ends.len() && line.trim().contains(&room), 0);
        for (end, word) in words(line) {
            let column =
                if has_holes { next.max(ends.partition_point(|&own| own + room.len() / 2 < end)) } else { next };
            grid.push(row, column, word, false)?;
            next = column + 1;
        }
    }
    Ok(())
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// The separator that splits a number or a period off the most rows, or none if spaces do. The comma loses a near tie,
/// as it may be a decimal mark.
fn choose_separator(text: &str) -> Option<u8> {
    let rows_split = |separator: u8| {
        let is_datum =
            |cell: &str| looks_numeric(cell.trim()) || !cell.trim().is_empty() && label::parse(cell.trim()).is_some();
        let records = reader(text, separator).into_records().take(SAMPLED_ROWS).flatten();
        records.filter(|record| record.len() > 1 && record.iter().any(is_datum)).count()
    };
    let commas = rows_split(b',');
    let others = [b'|', b';', b'\t'].into_iter().map(|separator| (rows_split(separator), separator));
    let (rows, separator) = others.max().filter(|&(rows, _)| 3 * rows > 2 * commas).unwrap_or((commas, b','));
    let starts_with_period = |line: &&str| {
        let first = line.trim().split_once(' ').and_then(|(first, _)| label::parse(first));
        first.is_some_and(|label| !matches!(label, Label::Whole(..1000)))
    };
    (text.lines().take(SAMPLED_ROWS).filter(starts_with_period).count() <= 2 * rows + 1).then_some(separator)
}
