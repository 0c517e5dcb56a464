//! Parsers for settings' values: switches, counts, sizes and times.

use std::ops::RangeInclusive;
use std::time::Duration;

use clap::ValueEnum;

const LONGEST: Duration = Duration::from_secs(24 * 3_600);
const LONGEST_PERIOD_SECONDS: u64 = 36_525 * 24 * 3_600;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(crate) enum Switch {
    #[value(aliases = ["true", "yes", "1"])]
    On,
    #[value(aliases = ["false", "no", "0"])]
    Off,
}

pub(crate) fn count(range: RangeInclusive<usize>) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let number = text.trim().replace('_', "").parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a whole number from {} to {}", range.start(), range.end()))
    }
}

pub(crate) fn percent(text: &str) -> Result<usize, String> {
    count(0..=100)(text.trim().trim_end_matches('%'))
}

/// A size in bytes. A kilobyte has 1,024 of them, however it is spelt.
pub(crate) fn size(kibibytes: RangeInclusive<usize>) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let text = text.trim().to_ascii_lowercase();
        let number = text.trim_end_matches(char::is_alphabetic);
        let unit = match &text[number.len()..] {
            "" | "b" => 1,
            "k" | "kb" | "kib" => 1 << 10,
            "m" | "mb" | "mib" => 1 << 20,
            _ => 0,
        };
        let bytes = number.trim_end().parse::<f64>().map(|number| (number * f64::from(unit)) as usize);
        let (least, most) = (kibibytes.start(), kibibytes.end());
        let bytes = bytes.ok().filter(|bytes| (least << 10..=most << 10).contains(bytes));
        bytes.ok_or_else(|| format!("expected a size from {least}KiB to {}MiB, such as 64KiB", most >> 10))
    }
}

/// A time of up to a day. It needs a unit, since a bare 500 could as well be meant as milliseconds.
pub(crate) fn time_or_zero(text: &str) -> Result<Duration, String> {
    let text = text.trim().to_ascii_lowercase();
    let parsed = text.parse::<jiff::SignedDuration>().ok().and_then(|time| Duration::try_from(time).ok());
    let time = parsed.or((text == "0").then_some(Duration::ZERO)).filter(|&time| time <= LONGEST);
    time.ok_or_else(|| "expected a time of up to 24h with its unit, such as 500ms, 10s or 5m".into())
}

pub(crate) fn time(text: &str) -> Result<Duration, String> {
    Some(time_or_zero(text)?).filter(|time| time.as_millis() >= 10).ok_or_else(|| "expected 10ms or more".into())
}

/// A time that may be days or years. Months and years are counted from a 1 January.
pub(crate) fn period(text: &str) -> Result<Duration, String> {
    let text = text.trim();
    // `6M` means months in some programs, so it is refused rather than silently read as a ban of six minutes.
    let span = text.to_ascii_lowercase().parse::<jiff::Span>().ok().filter(|_| !text.ends_with('M'));
    let time = span.and_then(|span| Duration::try_from(span.to_duration(jiff::civil::date(2001, 1, 1)).ok()?).ok());
    let time = time.filter(|time| (1..=LONGEST_PERIOD_SECONDS).contains(&time.as_secs()));
    time.ok_or_else(|| "expected a time from 1s to 100y with its unit, such as 30m, 12h, 7d or 6mo".into())
}

/// A time from [`time_or_zero`] is at most a day, so it always fits.
pub(crate) fn ms(time: Duration) -> u32 {
    time.as_millis() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_and_times_are_read_as_people_write_them() {
        let sizes =
            ["2048", "64KiB", " 64 kb ", "1.5M", "1", "2GB", "-4k", "nan"].map(|text| size(1..=2048)(text).ok());
        assert_eq!(sizes, [Some(2048), Some(65_536), Some(65_536), Some(1_572_864), None, None, None, None]);
        let times = ["500ms", "1.5s", "2 Minutes", "1h 30m", "0", "10", "-1s", "25h"];
        let times = times.map(|text| time_or_zero(text).ok().map(ms));
        assert_eq!(times, [Some(500), Some(1_500), Some(120_000), Some(5_400_000), Some(0), None, None, None]);
        let periods = ["90d", " 2 Weeks", "1d 12h", "1y", "0s", "7", "-1d", "6M", "999y"];
        let hours = periods.map(|text| period(text).ok().map(|time| time.as_secs() / 3_600));
        assert_eq!(hours, [Some(2_160), Some(336), Some(36), Some(8_760), None, None, None, None, None]);
    }
}
