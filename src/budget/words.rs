//! Estimates in words.

use bytesize::ByteSize;

/// A count to two significant figures once it passes a million: `350`, `4.6e8`.
pub fn roughly(count: f64) -> String {
    match count {
        ..1e6 => format!("{count:.0}"),
        ..1e300 => format!("{count:.1e}"),
        _ => "over 1e300".to_owned(),
    }
}

/// An estimated amount of memory or disk, in words: `about 1.2 GB`.
pub fn size(bytes: f64) -> String {
    match bytes {
        ..1e18 => format!("about {}", si(bytes as u64)),
        _ => format!("{} bytes", roughly(bytes)),
    }
}

/// An estimated time, in words: `about 3 hours`.
pub fn duration(seconds: f64) -> String {
    let units = [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
    let (length, unit) =
        units.into_iter().find(|(length, _)| seconds >= 1.5 * length).unwrap_or((1.0, "seconds"));
    format!("about {} {unit}", roughly(seconds / length))
}

pub(super) fn si(bytes: u64) -> String {
    ByteSize(bytes).display().si().to_string()
}
