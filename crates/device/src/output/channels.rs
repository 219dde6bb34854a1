//! Between layouts and a device's channels, which ALSA and cpal count but do not name.

use roomtone_dsp::Layout;
use roomtone_dsp::Speaker::{self, *};

use super::feed::{CHUNK, Feed};

/// A feed, with its channels put in a device's order.
pub struct Router {
    feed: Feed,
    mixed_channels: usize,
    routes: Vec<Option<usize>>,
    mix: Vec<f32>,
}

impl Router {
    /// For a feed in `layout`, and a device with this many channels.
    pub fn new(feed: Feed, layout: Layout, channels: usize) -> Self {
        let (mixed_channels, routes) = (layout.channels(), routes(layout, channels));
        Self { feed, mixed_channels, routes, mix: vec![0.0; CHUNK * mixed_channels] }
    }

    /// How many the device has.
    pub fn channels(&self) -> usize {
        self.routes.len()
    }

    #[cfg(target_os = "linux")]
    pub fn feed(&self) -> &Feed {
        &self.feed
    }

    /// Renders up to [`CHUNK`] frames, and gives the device's samples, interleaved.
    pub fn render(&mut self, frames: usize) -> impl Iterator<Item = f32> {
        let (mix, routes) = (&mut self.mix[..frames * self.mixed_channels], &self.routes);
        self.feed.fill(mix);
        mix.chunks_exact(self.mixed_channels)
            .flat_map(move |frame| routes.iter().map(|route| route.map_or(0.0, |it| frame[it])))
    }
}

/// A feed that takes an input's channels. Mono is the mean of the first two, and one serves for both
/// of stereo's.
pub struct Downmix {
    feed: Feed,
    layout: Layout,
    channels: usize,
    frames: Vec<f32>,
}

impl Downmix {
    /// For a feed in `layout`, and a device with this many channels.
    pub fn new(feed: Feed, layout: Layout, channels: usize) -> Self {
        Self { feed, layout, channels, frames: Vec::with_capacity(2 * CHUNK) }
    }

    /// Takes up to [`CHUNK`] of the device's frames, interleaved.
    pub fn deliver(&mut self, mut samples: impl Iterator<Item = f32>) {
        self.frames.clear();
        while let Some(left) = samples.next() {
            let mut others = samples.by_ref().take(self.channels - 1);
            let right = others.next().unwrap_or(left);
            others.for_each(drop);
            match self.layout {
                Layout::Mono => self.frames.push(left.midpoint(right)),
                _ => self.frames.extend([left, right]),
            }
        }
        self.feed.deliver(&mut self.frames);
    }
}

/// The layout that a device with this many channels most likely has.
pub fn best_layout(channels: usize) -> Layout {
    match channels {
        1 => Layout::Mono,
        4 | 5 => Layout::Quad,
        6 | 7 => Layout::Surround51,
        8 => Layout::Surround71,
        // More than eight is a studio interface, with monitors on its first pair.
        _ => Layout::Stereo,
    }
}

/// The speakers of a device's first eight channels.
fn speakers(channels: usize) -> &'static [Speaker] {
    const ALSA: &[Speaker] = &[
        FrontLeft,
        FrontRight,
        BackLeft,
        BackRight,
        FrontCentre,
        LowFrequency,
        SideLeft,
        SideRight,
    ];
    let named = channels.min(ALSA.len());
    if cfg!(target_os = "linux") && channels > 1 {
        &ALSA[..named]
    } else {
        Speaker::usual(named).unwrap_or_default()
    }
}

/// For each of a device's channels, the channel of the mix that it plays, if any.
fn routes(layout: Layout, channels: usize) -> Vec<Option<usize>> {
    let device = speakers(channels);
    let mixed = |speaker| layout.speakers().iter().position(|&it| it == speaker);
    // One surround pair goes by two names.
    let orphan = |speaker| mixed(speaker).filter(|_| !device.contains(&speaker));
    let route = |&speaker| match speaker {
        FrontLeft | FrontRight if layout == Layout::Mono => orphan(FrontCentre),
        BackLeft => mixed(speaker).or(orphan(SideLeft)),
        BackRight => mixed(speaker).or(orphan(SideRight)),
        SideLeft => mixed(speaker).or(orphan(BackLeft)),
        SideRight => mixed(speaker).or(orphan(BackRight)),
        _ => mixed(speaker),
    };
    let routes = (0..channels).map(|channel| device.get(channel).and_then(route));
    routes.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_channel_of_the_best_layout_is_played_once() {
        for channels in 1..=32 {
            let layout = best_layout(channels);
            let mut played: Vec<_> = routes(layout, channels).into_iter().flatten().collect();
            played.sort_unstable();
            assert!(played.into_iter().eq(0..layout.channels()), "{channels}");
        }
    }

    #[test]
    fn smaller_layouts_play_on_the_front_pair() {
        assert_eq!(routes(Layout::Mono, 2), [Some(0), Some(0)]);
        assert_eq!(routes(Layout::Binaural, 4), [Some(0), Some(1), None, None]);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn alsa_has_the_surround_pair_before_the_centre() {
        assert_eq!(routes(Layout::Surround51, 6), [0, 1, 4, 5, 2, 3].map(Some));
    }
}
