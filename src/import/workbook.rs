//! The sheets of an xlsx, xls or ods workbook as grids.

use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, SheetType, Sheets};

use super::Limit;
use super::grid::Grid;
use crate::{Error, Result};

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// Whether a file starts as a zip archive or a compound document does.
pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

pub(super) fn grids(bytes: &[u8]) -> Result<Vec<(String, Grid)>> {
    require_modest_contents(bytes)?;
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| {
        Error::File(
            "This is not a workbook that can be opened. If it is a zip file, unpack it. If it has a password or is \
             damaged, open it and save a plain copy."
                .into(),
        )
    })?;
    let sheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let (names, mut cells): (Vec<String>, usize) = (sheets.map(|sheet| sheet.name.clone()).collect(), 0);
    let read = |name: String| {
        let grid = grid(&mut workbook, &name)?;
        cells += grid.size().0 * grid.size().1;
        Limit::Cells.require(cells).map(|()| (name, grid))
    };
    names.into_iter().map(read).collect()
}

/// An archive can lie about its sizes, so its contents are counted as well.
fn require_modest_contents(bytes: &[u8]) -> Result<()> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Ok(()) };
    Limit::Unpacked.require(archive.decompressed_size().unwrap_or(0).try_into().unwrap_or(usize::MAX))?;
    let mut total = 0;
    for index in 0..archive.len() {
        let Ok(part) = archive.by_index(index) else { continue };
        let mut part = part.take(Limit::Unpacked.most() as u64 + 1);
        total += io::copy(&mut part, &mut io::sink()).map_err(damaged)? as usize;
        Limit::Unpacked.require(total)?;
    }
    Ok(())
}

fn damaged(error: impl std::fmt::Display) -> Error {
    Error::File(format!("The workbook is damaged ({error}). Open it and save a copy, or download it again."))
}

fn grid(workbook: &mut Workbook, name: &str) -> Result<Grid> {
    let mut grid = Grid::default();
    // Streaming keeps one stray cell in a far corner from costing the memory of all those before it.
    if let Sheets::Xlsx(workbook) = workbook {
        let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            put(&mut grid, row as usize, column as usize, &cell.get_value().clone().into())?;
        }
    } else {
        let range = workbook.worksheet_range(name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            put(&mut grid, top as usize + row, left as usize + column, data)?;
        }
    }
    Ok(grid)
}

fn put(grid: &mut Grid, row: usize, column: usize, data: &Data) -> Result<()> {
    let text = match data {
        Data::Empty => return Ok(()),
        Data::DateTime(moment) if moment.is_datetime() => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    };
    grid.push(row, column, &text, matches!(data, Data::Float(_) | Data::Int(_)))
}
