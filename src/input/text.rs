//! What the readers share.

/// What may stand between the cells of a row.
pub(super) const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// The lines of `text`, whichever system's line ends it has.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split("\r\n").flat_map(|part| part.split(['\n', '\r']))
}

/// The user's words for a message, cut off after so many characters.
pub(super) fn clipped(words: &str, most: usize) -> String {
    match words.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words.to_owned(),
    }
}
