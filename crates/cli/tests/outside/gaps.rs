//! Finds dropouts in a recording of the demo.
//!
//! Moving sounds are placed on other frames live than in a render, so the two are not the same
//! sample for sample. But the demo's bed is: it never falls silent, and it is all but alone at both
//! ends. A dropout leaves silence, or moves the end against the beginning.

use assert_cmd::assert::OutputAssertExt;

use crate::kit::*;

const MILLISECOND: usize = SECOND / 1_000;

/// The left channel.
pub fn rendered_demo(folder: &Folder) -> Vec<f32> {
    let mut demo = folder.roomtone(&["demo", "-o", "rendered.wav"]);
    demo.assert().success();
    let [left, _] = stereo(&folder.samples("rendered.wav"));
    left
}

/// Says what is wrong with a recording, which may have silence before and after the demo.
pub fn compare(recording: &[f32], rendered: &[f32]) -> Result<(), String> {
    let onset = |samples: &[f32]| samples.iter().position(|it| it.abs() > 1e-4);
    let start = onset(recording).and_then(|frame| frame.checked_sub(onset(rendered)?));
    let recording = &recording[start.ok_or("no beginning")?..];
    let recording = recording.get(..rendered.len()).ok_or("no end")?;

    let end = rendered.len() as f32 / SECOND as f32;
    let is_silent = |samples: &[f32]| samples.iter().all(|it| it.abs() < 1e-6);
    if let Some(index) = part(recording, 0.1, end - 0.2).chunks(MILLISECOND).position(is_silent) {
        return Err(format!("silence at {} ms", 100 + index));
    }
    let slip = lag(recording, rendered, end - 0.7) - lag(recording, rendered, 0.1);
    if slip != 0 {
        return Err(format!("a slip of {slip} frames or more"));
    }
    let seconds = recording.chunks(SECOND).zip(rendered.chunks(SECOND));
    for (second, (heard, wanted)) in seconds.enumerate() {
        let error = level(heard) - level(wanted);
        if error.abs() > 3.0 {
            return Err(format!("a level that is {error} dB out at {second} s"));
        }
    }
    Ok(())
}

/// The frames, within 10 ms, by which a quarter second of the recording is late.
fn lag(recording: &[f32], rendered: &[f32], seconds: f32) -> isize {
    let first = (seconds * SECOND as f32) as usize;
    let error = |lag: isize| -> f32 {
        let heard = &recording[first.strict_add_signed(lag)..][..SECOND / 4];
        heard.iter().zip(&rendered[first..]).map(|(a, b)| (a - b).powi(2)).sum()
    };
    let errors = (-480..=480).map(|lag| (lag, error(lag)));
    errors.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

#[test]
fn five_milliseconds_that_are_silenced_added_lost_or_repeated_are_found() {
    let rendered = rendered_demo(&Folder::new());
    let whole = [&[0.0; SECOND], &rendered[..], &[0.0; SECOND]].concat();
    assert_eq!(compare(&whole, &rendered), Ok(()));
    const GAP: usize = 5 * MILLISECOND;
    for at in [2, 19, 32].map(|seconds| seconds * SECOND + 7) {
        let (before, after) = whole.split_at(at);
        for damaged in [
            [before, &[0.0; GAP], &after[GAP..]].concat(),
            [before, &[0.0; GAP], after].concat(),
            [before, &after[GAP..]].concat(),
            [before, &after[..GAP], after].concat(),
        ] {
            assert!(compare(&damaged, &rendered).is_err());
        }
    }
}
