/// Stands for a figure that cannot be computed.
pub const MISSING: &str = "–";

/// About five significant digits.
pub fn score(value: f64) -> String {
    match value.abs() {
        size if size >= 1e9 || (size < 1e-3 && size > 0.0) => format!("{value:.3e}"),
        size => format!("{value:.*}", 4 - (size.log10().floor().clamp(0.0, 4.0) as usize)),
    }
}

/// Never rounds to 0% or 100% a share that is neither.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        value if value > 0.0 && value < 1.0 => "<1%".into(),
        value if value > 99.0 && value < 100.0 => ">99%".into(),
        value => format!("{value:.0}%"),
    }
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
