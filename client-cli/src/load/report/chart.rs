//! A chart over the seconds of a run. Only the lines are SVG, so that the labels keep their size on a phone.

use std::fmt;

pub(super) struct Chart {
    pub title: &'static str,
    pub duration_s: f64,
    pub lines: Vec<Line>,
}

pub(super) struct Line {
    /// Also its class in the style sheet.
    pub name: &'static str,
    /// One for each second. `None` leaves a gap.
    pub values: Vec<Option<f64>>,
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Chart { title, duration_s, lines } = self;
        let highest = lines.iter().flat_map(|line| line.values.iter().flatten().copied()).fold(0.0, f64::max);
        let (top, width) = (axis_top(highest), duration_s.max(0.1));
        write!(f, "<section><h2>{title}</h2>")?;
        if lines.len() > 1 {
            write!(f, "<p class=legend>")?;
            lines.iter().try_for_each(|Line { name, .. }| write!(f, "<span class={name}>{name}</span>"))?;
            write!(f, "</p>")?;
        }
        write!(f, "<div class=chart><div class=y><span>{top}</span><span>{}</span><span>0</span></div>", top / 2.0)?;
        write!(f, r#"<svg role="img" aria-label="{title}, at most {highest:.1}" viewBox="0 0 {width} 100" "#)?;
        write!(f, r#"preserveAspectRatio="none"><path class="grid" d="M0 0H{width}M0 50H{width}M0 100H{width}"/>"#)?;
        for Line { name, values } in lines {
            write!(f, r#"<path class="{name}" d="{}"/>"#, steps(values, top, width))?;
        }
        write!(f, "</svg><div class=x>")?;
        [0.0, width / 2.0, width]
            .iter()
            .try_for_each(|at| write!(f, "<span>{} s</span>", (at * 10.0).round() / 10.0))?;
        write!(f, "</div></div></section>")
    }
}

/// A level stroke for each second, joined to the one before. The last runs to the end of the chart.
fn steps(values: &[Option<f64>], top: f64, width: f64) -> String {
    let step = |second: usize| {
        let y = 100.0 - values[second]? / top * 100.0;
        let is_joined = second > 0 && values[second - 1].is_some();
        let start = if is_joined { "V".into() } else { format!("M{second} ") };
        let end = if second + 1 == values.len() { width } else { (second + 1) as f64 };
        Some(format!("{start}{y:.1}H{end}"))
    };
    (0..values.len()).filter_map(step).collect()
}

/// The least round number that is not below `highest`, and whose half is whole.
fn axis_top(highest: f64) -> f64 {
    let mut round = (0..f64::MAX_10_EXP).flat_map(|power| [2.0, 4.0, 6.0, 8.0, 10.0].map(|it| it * 10f64.powi(power)));
    round.find(|&top| top >= highest).unwrap_or(highest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_with_no_value_is_a_gap_and_not_a_zero() {
        let values = [Some(5.0), Some(10.0), None, Some(0.0)];
        assert_eq!(steps(&values, 10.0, 3.5), "M0 50.0H1V0.0H2M3 100.0H3.5");
        assert_eq!([0.0, 2.0, 7.1, 11.0, 4321.0].map(axis_top), [2.0, 2.0, 8.0, 20.0, 6000.0]);
    }
}
