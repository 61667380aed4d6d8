//! CSV, safe to open in a spreadsheet.

use crate::report::Sheet;

pub(in crate::report) fn csv(sheet: &Sheet) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in [&sheet.header].into_iter().chain(&sheet.rows) {
        writer.write_record(row.iter().map(|cell| inert(cell))).expect("memory can be written to");
    }
    let bytes = writer.into_inner().expect("memory can be written to");
    String::from_utf8(bytes).expect("the cells are UTF-8")
}

/// Puts an apostrophe before a cell that a spreadsheet would run as a formula.
fn inert(cell: &str) -> String {
    let is_formula =
        cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
    format!("{}{cell}", if is_formula { "'" } else { "" })
}
