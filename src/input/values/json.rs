//! JSON as a grid: a list of numbers, pairs or objects; an object of such lists; or a map from
//! heaps to values. JSON Lines count as a list.

use std::borrow::Cow;

use itertools::Itertools;
use serde_json::{Deserializer, Map, Value};

use super::grid::Grid;
use super::names::{Name, name};
use super::{Place, ValuesError};

/// The grid, unless the text is not JSON.
pub(super) fn grid(text: &str) -> Result<Option<Grid>, ValuesError> {
    if !text.trim_start().starts_with(['[', '{']) {
        return Ok(None);
    }
    let mut values: Vec<Value> = match Deserializer::from_str(text).into_iter().collect() {
        Ok(values) => values,
        Err(error) if error.is_eof() => return Err(ValuesError::Json("it is cut off".to_owned())),
        Err(error)
            if text.trim_start_matches(['[', '{', ' ', '\t', '\r', '\n']).starts_with('"') =>
        {
            return Err(ValuesError::Json(format!("it has a flaw: {error}")));
        }
        // Other languages write lists in brackets too.
        Err(_) => return Ok(None),
    };
    if values.len() > 1 && values.iter().any(Value::is_number) {
        return Ok(None);
    }
    let mut grid = Grid::new(true);
    fill(&mut grid, &if values.len() == 1 { values.remove(0) } else { Value::Array(values) });
    Ok(Some(grid))
}

fn fill(grid: &mut Grid, value: &Value) {
    match value {
        Value::Array(items) => fill_with_items(grid, items),
        Value::Object(object) => fill_with_object(grid, object),
        _ => {}
    }
}

fn fill_with_items(grid: &mut Grid, items: &[Value]) {
    let keys = items.first().and_then(Value::as_object).map(|first| first.keys().collect_vec());
    grid.push(Place::Item(0), keys.iter().flatten());
    for (place, item) in (1..).map(Place::Item).zip(items) {
        match (item, &keys) {
            (_, Some(keys)) => grid.push(place, keys.iter().map(|&key| cell(&item[key]))),
            (Value::Array(cells), None) => grid.push(place, cells.iter().map(cell)),
            (_, None) => grid.push(place, [cell(item)]),
        }
    }
}

fn fill_with_object(grid: &mut Grid, object: &Map<String, Value>) {
    let parts = object.iter().filter(|(_, part)| part.is_array() || part.is_object()).collect_vec();
    let lists =
        parts.iter().filter_map(|(name, part)| Some((name, part.as_array()?))).collect_vec();
    let has_heaps =
        lists.iter().any(|(heading, _)| matches!(name(heading), Some(Name::Heap | Name::Index)));
    let values =
        parts.iter().filter(|(heading, _)| name(heading) == Some(Name::Value) && !has_heaps);
    match (values.exactly_one().ok(), parts.as_slice()) {
        (_, []) => {
            grid.push(Place::Item(0), ["heap", "value"]);
            for (place, (heap, value)) in (1..).map(Place::Item).zip(object) {
                grid.push(place, [heap.into(), cell(value)]);
            }
        }
        (Some(&(_, part)), _) | (None, &[(_, part)]) => fill(grid, part),
        _ => {
            grid.push(Place::Item(0), lists.iter().map(|(name, _)| name));
            let length = lists.iter().map(|(_, list)| list.len()).max().unwrap_or(0);
            for (place, index) in (1..).map(Place::Item).zip(0..length) {
                grid.push(
                    place,
                    lists.iter().map(|(_, list)| list.get(index).map_or("".into(), cell)),
                );
            }
        }
    }
}

fn cell(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) if !text.trim().is_empty() => text.into(),
        other => other.to_string().into(),
    }
}
