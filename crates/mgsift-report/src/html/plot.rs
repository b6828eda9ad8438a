//! A plot as columns whose heights are percentages, which need neither a script nor an image.

use mgsift_diagnosis::sheet;
use serde::Serialize;

use crate::view::{self, prose::line};

#[derive(Serialize)]
pub(super) struct Plot {
    title: &'static str,
    ends: [String; 2],
    middle: String,
    step: String,
    /// The count at the top of every series over time.
    peak: u64,
    bands: Vec<&'static str>,
    series: Vec<Series>,
    left_out: usize,
}

#[derive(Serialize)]
struct Series {
    name: String,
    total: u64,
    /// `None` where there is no log.
    steps: Vec<Option<Column>>,
    bands: Vec<Column>,
    marks: Vec<Mark>,
}

#[derive(Serialize)]
struct Column {
    hint: String,
    short: f64,
    long: f64,
}

#[derive(Serialize)]
struct Mark {
    left: f64,
    label: &'static str,
    when: String,
    initial: String,
}

impl Plot {
    pub(super) fn new(plot: &sheet::Plot, most: usize) -> Self {
        let counts = plot.series.iter().flat_map(|it| it.steps.iter().flatten());
        let peak = counts.map(|it| it.all).max().unwrap_or(0);
        let series = plot.series.iter().take(most);
        Self {
            title: plot.title,
            ends: view::ends(plot),
            middle: view::moment(plot, plot.from + plot.to.duration_since(plot.from) / 2),
            step: view::step_length(plot),
            peak,
            bands: plot.bands.clone(),
            series: series.map(|it| Series::new(plot, it, peak, most)).collect(),
            left_out: plot.series.len().saturating_sub(most),
        }
    }
}

impl Series {
    fn new(plot: &sheet::Plot, series: &sheet::Series, peak: u64, most: usize) -> Self {
        let length = plot.to.duration_since(plot.from);
        let steps = series.steps.iter().enumerate().map(|(position, count)| {
            let count = count.as_ref()?;
            let start = plot.from + length.mul_f64(position as f64 / series.steps.len() as f64);
            let when = view::moment(plot, start);
            Some(Column {
                hint: format!("{when}: {}, {} of a second or more", count.all, count.long),
                short: percent(count.all.saturating_sub(count.long) as f64, peak as f64),
                long: percent(count.long as f64, peak as f64),
            })
        });
        let all = plot.series.iter().flat_map(|it| &it.durations);
        let commonest = all.max().copied().unwrap_or(0);
        let bands = plot.bands.iter().zip(&series.durations).enumerate();
        let bands = bands.map(|(position, (name, count))| {
            let height = percent(*count as f64, commonest as f64);
            let is_long = position >= plot.first_long_band;
            Column {
                hint: format!("{name}: about {count}"),
                short: if is_long { 0.0 } else { height },
                long: if is_long { height } else { 0.0 },
            }
        });
        let marks = series.marks.iter().take(most).map(|(time, label)| Mark {
            left: percent(
                time.duration_since(plot.from).as_secs_f64(),
                length.as_secs_f64(),
            ),
            label,
            when: view::moment(plot, *time),
            initial: (label.rsplit(' ').next().and_then(|word| word.get(..1)))
                .unwrap_or_default()
                .to_uppercase(),
        });
        Self {
            name: line(&series.name, 100),
            total: series.steps.iter().flatten().map(|it| it.all).sum(),
            steps: steps.collect(),
            bands: bands.collect(),
            marks: marks.collect(),
        }
    }
}

/// Rounded up, so that a count of one is never drawn as none.
fn percent(part: f64, whole: f64) -> f64 {
    match whole > 0.0 {
        true => ((part / whole).clamp(0.0, 1.0) * 1000.0).ceil() / 10.0,
        false => 0.0,
    }
}
