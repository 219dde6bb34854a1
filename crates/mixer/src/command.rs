//! What the game's thread tells the mixer, and what it hears back.

use crate::{
    Bus, BusChange, Ducking, Filter, Performance, ReverbParams, Strip, Tone, Tween, VoiceSource,
};

/// How many reverbs can run at once.
pub const MAX_REVERBS: usize = 8;

/// How many reverbs one voice can send to.
pub const SENDS: usize = 2;

/// How many buses one voice can send to, beside its own.
pub const MAX_AUX_SENDS: usize = 6;

/// The mixer's number for a voice. It is free for another once the voice has [`Finished`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(pub(crate) u32);

impl Slot {
    /// A number below the mixer's count of voices.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A new voice. It is silent until it has a [`Placement`] with a mix.
#[derive(Debug)]
pub struct Start {
    /// What to play.
    pub source: VoiceSource,
    /// The frame of a clip or a patch to start on.
    pub offset: u32,
    /// Its bus.
    pub bus: Bus,
    /// Linear gain.
    pub gain: f32,
    /// Speed, where 1 is as recorded.
    pub pitch: f32,
    /// The frame of the mixer's clock to start on. One in the past means at once.
    pub at: u64,
    /// Waits, if need be, for a voice stopped in the same batch to fade out first.
    pub takes_over: bool,
    /// `None` keeps the sound's attack whole.
    pub fade_in: Option<Tween>,
    /// Starts paused.
    pub paused: bool,
}

/// A change to a voice. One for a voice that has finished is ignored.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    /// Puts off the start of a voice that has not begun, to a frame of the mixer's clock.
    StartAt(u64),
    /// Fades out and finishes.
    Stop(Tween),
    /// The same, from a frame of the mixer's clock. Of two planned stops, the earlier counts.
    StopAt(u64, Tween),
    /// Fades out so as to have finished by a frame of the mixer's clock, or as soon after as can
    /// be.
    StopBy(u64),
    /// Fades out and waits. After an instant pause, the voice goes on from where it was paused.
    Pause(Tween),
    /// Goes on, and fades in.
    Resume(Tween),
    /// Moves the linear gain.
    Gain(f32, Tween),
    /// Moves the speed.
    Pitch(f32, Tween),
    /// Turns the loop of a clip or a patch on or off. Turning it off releases a patch that sustains.
    Looping(bool),
    /// Moves a patch's control, by its number.
    Control(u8, f32, Tween),
}

/// An instruction to the mixer. Every number in one must be finite.
#[derive(Debug)]
pub enum Command {
    /// Starts a voice in a slot from [`Remote::claim_slot`](crate::Remote::claim_slot).
    Start(Slot, Start),
    /// Changes a voice.
    Change(Slot, Change),
    /// Adds a bus.
    AddBus(Box<Strip>),
    /// Changes a bus. A change to one that has gone is ignored.
    Bus(Bus, BusChange),
    /// Says when the master is turned down under speech.
    Ducking(Ducking),
    /// Sets the parameters of a reverb, by its number.
    Reverb(usize, ReverbParams),
    /// Sets the linear gain of a reverb's output.
    ReverbGain(usize, f32),
    /// Puts the limiter in, or takes it out.
    Limiter(bool),
    /// Sets the listener's orientation, for [`Reverberation`](crate::Reverberation)s and
    /// [`Tap`](crate::Tap)s. The rows are ahead, left and up, as unit vectors in the world's axes,
    /// which may be of either handedness. At first it is the identity.
    Orientation([[f32; 3]; 3]),
    /// Sets the linear gain of all [`Reverberation`](crate::Reverberation), tails included.
    ReverberationGain(f32),
}

/// How a voice is heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Multiplies the voice's speed.
    pub doppler: f32,
    /// `None` makes the voice virtual: it keeps time, unheard, at almost no cost.
    pub mix: Option<Mix>,
}

/// How the channels of a sound reach those of the output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panning {
    /// All but the LFE are panned to one point.
    Point {
        /// The mean direction of the sound: x ahead, y left, z up. Its length is 1 for a point
        /// source, and falls to 0 as the source widens to surround the listener.
        direction: [f32; 3],
        /// The gain of each channel, on the direct path and the sends.
        channel_gain: f32,
    },
    /// Each goes to its own speaker or, if the output lacks that, is panned to where it would stand.
    Speakers,
    /// Each goes to its own speaker or nowhere, unless the output is mono or ambisonic.
    MatchingSpeakers,
    /// On a 5.1 or 7.1 output, each but the LFE is panned to where its speaker would stand. On any
    /// other, as [`Self::Speakers`].
    VirtualSpeakers,
    /// The first two are panned to these azimuths, in degrees to the left of ahead from -180 to 180.
    Pair([f32; 2]),
    /// They are a first-order sound field. Only the first, which is omnidirectional, reaches the sends.
    Field {
        /// Their order and weights.
        format: BFormat,
        /// The field's own ahead and up: unit vectors at right angles, in the axes of [`Self::Point`].
        axes: [[f32; 3]; 2],
    },
}

/// The order and the weights of the channels of a first-order ambisonic recording.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BFormat {
    /// W, Y, Z and X, with SN3D weights.
    #[default]
    AmbiX,
    /// Furse-Malham: W at -3 dB, X, Y and, unless it is horizontal, Z.
    FuMa,
}

/// A further path of a voice, into another bus than its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AuxMix {
    /// The bus.
    pub bus: Bus,
    /// Where it is heard from.
    pub panning: Panning,
    /// Its level and tone.
    pub filter: Filter,
}

/// All of a voice's further paths. One that keeps its place and its bus keeps its lanes.
pub type AuxMixes = [Option<AuxMix>; MAX_AUX_SENDS];

/// A voice's direct path and its sends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mix {
    /// Where the direct path is heard from.
    pub panning: Panning,
    /// The level and tone of the direct path.
    pub direct: Filter,
    /// The further tone of the direct path. It is ignored until
    /// [`Remote::enable_acoustics`](crate::Remote::enable_acoustics).
    pub tone: Tone,
    /// The amplitude gain into the voice's [`Reverberation`](crate::Reverberation) and its
    /// [`Tap`](crate::Tap)s. Sound that is already on its way keeps the gain that it had.
    pub reflected: f32,
    /// The level and tone of each send.
    pub sends: [Filter; SENDS],
    /// The number of each send's reverb.
    pub reverbs: [u8; SENDS],
}

impl Mix {
    /// A direct path alone.
    pub const fn dry(panning: Panning, direct: Filter) -> Self {
        Self {
            panning,
            direct,
            tone: Tone::FLAT,
            reflected: 0.0,
            sends: [Filter::CLOSED; _],
            reverbs: [0; _],
        }
    }
}

/// A voice that has played to its end or faded out. Drop it away from the audio thread.
#[derive(Debug)]
pub struct Finished {
    /// Where it played.
    pub slot: Slot,
    /// The frame of the mixer's clock on which it ended.
    pub at: u64,
    /// What it played.
    pub source: VoiceSource,
    /// What was scheduled for it.
    pub performance: Option<Box<Performance>>,
}
