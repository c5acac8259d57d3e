//! Excel workbooks, by the values of their cells. A sheet becomes the text of a table, with a line for each of its rows.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetVisible, Xlsx, XlsxError};

use super::signatures::has_no_walls;
use crate::{
    base::{
        error::{Error, Result, grouped},
        memory,
    },
    format::context::Context,
};

/// A sheet's table is filled out to a rectangle, and each cell with a value is held as text.
const MOST_CELLS: u64 = 25_000_000;

type Cell = ((u32, u32), String);

fn damaged(error: XlsxError) -> Error {
    Error::input(format!("the workbook cannot be read ({error}); save it again, or save the sheet as CSV"))
}

fn too_large() -> Error {
    Error::limit(format!(
        "the sheet is past the limit of {} cells; clear stray cells, or save it as CSV",
        grouped(MOST_CELLS)
    ))
}

/// The cells that have a value, each with its row and its column.
fn cells(workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &str, most: u64, context: &mut Context<'_>) -> Result<Vec<Cell>> {
    let mut reader = match workbook.worksheet_cells_reader(sheet) {
        Err(XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
        reader => reader.map_err(damaged)?,
    };
    let mut cells = Vec::new();
    while let Some(cell) = reader.next_cell().map_err(damaged)?.filter(|_| (cells.len() as u64) < most) {
        let value = match cell.get_value() {
            DataRef::Empty => String::new(),
            value => calamine::Data::from(value.clone()).to_string().replace([',', ';', '\t', '\n', '\r'], " "),
        };
        if !value.trim().is_empty() {
            memory::push(&mut cells, (cell.get_position(), value))?;
        }
        context.meter.idle()?;
    }
    Ok(cells)
}

pub(crate) fn as_table(bytes: &[u8], context: &mut Context<'_>) -> Result<String> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        let is_offered = sheet.visible == SheetVisible::Visible || context.options.level.is_some();
        if is_offered && !cells(&mut workbook, &sheet.name, 1, context)?.is_empty() {
            sheets.push(sheet.name);
        }
    }
    if sheets.is_empty() {
        return Err(has_no_walls());
    }
    let sheet = &sheets[context.choose_level("sheet", &sheets)?];
    let mut cells = cells(&mut workbook, sheet, MOST_CELLS + 1, context)?;
    cells.sort_by_key(|cell| cell.0);
    let (rows, columns) = cells.iter().fold((0, 0), |(rows, columns), ((y, x), _)| (rows.max(*y), columns.max(*x)));
    if (u64::from(rows) + 1) * (u64::from(columns) + 1) > MOST_CELLS {
        return Err(too_large());
    }
    let (mut text, mut cells) = (String::new(), cells.into_iter().peekable());
    for (y, x) in (0..=rows).flat_map(|y| (0..=columns).map(move |x| (y, x))) {
        text.extend(cells.next_if(|cell| cell.0 == (y, x)).map(|cell| cell.1));
        text.push(if x == columns { '\n' } else { ',' });
    }
    Ok(text)
}
