//! A device with a context that is current for this thread, and short ways to call it.

use std::ops::Deref;
use std::ptr::null;

pub use openal::tokens::*;
pub use roomtone_testkit::measure::*;
pub use roomtone_testkit::{RATE, SECOND};

use crate::library::{Handle, Library, ROOMTONE};

/// Long enough for any change to have taken effect.
pub const SETTLE: usize = 2_048;

/// The kind of an object, as the functions spell it, and its name.
#[derive(Clone, Copy, Debug)]
pub struct Object(pub &'static str, pub u32);

pub const LISTENER: Object = Object("Listener", 0);
pub const SLOT: &str = "AuxiliaryEffectSlot";

impl Object {
    /// Its name, as the value of a property.
    pub fn name(self) -> i32 {
        self.1 as i32
    }
}

/// A type that values are passed as, and what that adds to a function's name.
pub trait Number: Copy + Default + std::fmt::Debug {
    const SUFFIX: (&str, &str);
}
impl Number for f32 {
    const SUFFIX: (&str, &str) = ("f", "");
}
impl Number for i32 {
    const SUFFIX: (&str, &str) = ("i", "");
}
impl Number for f64 {
    const SUFFIX: (&str, &str) = ("d", "SOFT");
}
impl Number for i64 {
    const SUFFIX: (&str, &str) = ("i64", "SOFT");
}

/// Calls an accessor, such as `alGetSource3f`, with the object's name unless it is the listener.
#[macro_export]
macro_rules! access {
    ($rig:expr, $object:expr, $pattern:literal $number:ty, $($argument:expr => $type:ty),*) => {{
        let (Object(kind, name), (letter, extension)) = ($object, <$number as Number>::SUFFIX);
        let function = format!(concat!($pattern, "{}"), kind, letter, extension);
        match kind {
            "Listener" => $rig.function::<extern "C" fn($($type),*)>(&function)($($argument),*),
            _ => $rig.function::<extern "C" fn(u32, $($type),*)>(&function)(name, $($argument),*),
        }
    }};
}

pub struct Rig {
    library: &'static Library,
    pub device: Handle,
    pub context: Handle,
    channels: usize,
}

/// The attributes of a loopback device at [`RATE`] that renders floats, unless `more` differ.
pub fn attributes(channels: i32, more: &[i32]) -> Vec<i32> {
    let format = [ALC_FORMAT_CHANNELS_SOFT, channels, ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT];
    [&[ALC_FREQUENCY, RATE as i32], &format[..], more, &[0]].concat()
}

impl Rig {
    /// In mono, a source at the listener comes out at its own level.
    pub fn mono() -> Self {
        Self::loopback(&ROOMTONE, ALC_MONO_SOFT, &[])
    }

    pub fn loopback(library: &'static Library, channels: i32, more: &[i32]) -> Self {
        let device = (library.alcLoopbackOpenDeviceSOFT)(null());
        let mut rig = Self::on(library, device, &attributes(channels, more));
        rig.channels = [1, 2, 2, 4, 6, 7, 8, 4][(channels - ALC_MONO_SOFT) as usize];
        rig
    }

    pub fn on(library: &'static Library, device: Handle, attributes: &[i32]) -> Self {
        let context = (library.alcCreateContext)(device, attributes.as_ptr());
        assert!(context != 0 && (library.alcSetThreadContext)(context));
        Self { library, device, context, channels: 0 }
    }

    pub fn error(&self) -> i32 {
        (self.alGetError)()
    }

    pub fn generate(&self, kind: &str, count: i32) -> Vec<u32> {
        let mut names = vec![0; count.max(0) as usize];
        self.function::<extern "C" fn(i32, *mut u32)>(&format!("alGen{kind}s"))(
            count,
            names.as_mut_ptr(),
        );
        names
    }

    pub fn make(&self, kind: &'static str) -> Object {
        Object(kind, self.generate(kind, 1)[0])
    }

    /// Calls a function that takes a list of names.
    pub fn with_names(&self, function: &str, names: &[u32]) {
        self.function::<extern "C" fn(i32, *const u32)>(function)(
            names.len() as i32,
            names.as_ptr(),
        );
    }

    /// Sets a property from an array, which is padded to the length of the longest.
    pub fn set<T: Number>(&self, object: Object, key: i32, values: &[T]) {
        let values = [values, &[T::default(); 6]].concat();
        access!(self, object, "al{}{}v" T, key => i32, values.as_ptr() => *const T);
    }

    pub fn get<T: Number>(&self, object: Object, key: i32) -> [T; 6] {
        let mut values = [T::default(); 6];
        access!(self, object, "alGet{}{}v" T, key => i32, values.as_mut_ptr() => *mut T);
        values
    }

    pub fn integer(&self, object: Object, key: i32) -> i32 {
        self.get(object, key)[0]
    }

    pub fn device_integer(&self, key: i32) -> i32 {
        let mut value = -1;
        (self.alcGetIntegerv)(self.device, key, 1, &mut value);
        value
    }

    pub fn fill(&self, buffer: Object, format: i32, rate: i32, bytes: &[u8]) {
        (self.alBufferData)(buffer.1, format, bytes.as_ptr(), bytes.len() as i32, rate);
    }

    /// A buffer of mono samples at [`RATE`].
    pub fn buffer(&self, samples: &[f32]) -> Object {
        let buffer = self.make("Buffer");
        self.fill(buffer, AL_FORMAT_MONO_FLOAT32, RATE as i32, &bytes_of(samples));
        buffer
    }

    /// A new source that loops a buffer.
    pub fn play(&self, buffer: Object) -> Object {
        let source = self.make("Source");
        self.set(source, AL_BUFFER, &[buffer.name()]);
        self.set(source, AL_LOOPING, &[AL_TRUE]);
        (self.alSourcePlay)(source.1);
        source
    }

    /// A new source that loops a level, so that the output shows its gain.
    pub fn hold(&self, level: f32) -> Object {
        self.play(self.buffer(&[level; 1_000]))
    }

    /// A new filter or effect of a type.
    pub fn typed(&self, kind: &'static str, of: i32) -> Object {
        let object = self.make(kind);
        self.set(object, if kind == "Filter" { AL_FILTER_TYPE } else { AL_EFFECT_TYPE }, &[of]);
        object
    }

    /// A new slot that holds a copy of an effect.
    pub fn slot(&self, effect: Object) -> Object {
        let slot = self.make(SLOT);
        self.set(slot, AL_EFFECTSLOT_EFFECT, &[effect.name()]);
        slot
    }

    /// Has a source heard only through a slot.
    pub fn send_only(&self, source: Object, slot: Object, send: i32) {
        let silence = self.typed("Filter", AL_FILTER_LOWPASS);
        self.set(silence, AL_LOWPASS_GAIN, &[0.0_f32]);
        self.set(source, AL_DIRECT_FILTER, &[silence.name()]);
        self.set(source, AL_AUXILIARY_SEND_FILTER, &[slot.name(), send, 0]);
    }

    pub fn queue(&self, source: Object, buffers: &[u32]) {
        (self.alSourceQueueBuffers)(source.1, buffers.len() as i32, buffers.as_ptr());
    }

    pub fn unqueue(&self, source: Object, count: i32) -> Vec<u32> {
        let mut names = vec![0; count.max(0) as usize];
        (self.alSourceUnqueueBuffers)(source.1, count, names.as_mut_ptr());
        names
    }

    /// Renders interleaved frames.
    pub fn render(&self, frames: usize) -> Vec<f32> {
        let mut out = vec![f32::NAN; frames * self.channels];
        (self.alcRenderSamplesSOFT)(self.device, out.as_mut_ptr().cast(), frames as i32);
        out
    }

    /// Renders each channel apart.
    pub fn render_channels(&self, frames: usize) -> Vec<Vec<f32>> {
        let out = self.render(frames);
        (0..self.channels)
            .map(|it| out[it..].iter().step_by(self.channels).copied().collect())
            .collect()
    }

    /// The last sample, once changes have taken effect.
    pub fn level(&self) -> f32 {
        self.render(SETTLE).pop().unwrap()
    }
}

impl Deref for Rig {
    type Target = Library;

    fn deref(&self) -> &Library {
        self.library
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        (self.alcSetThreadContext)(0);
        (self.alcDestroyContext)(self.context);
        (self.alcCloseDevice)(self.device);
    }
}

pub fn bytes_of(samples: &[f32]) -> Vec<u8> {
    samples.iter().flat_map(|sample| sample.to_ne_bytes()).collect()
}

/// Noise that falls off in the treble, as most sound does.
pub fn noise(frames: usize, seed: u64) -> Vec<f32> {
    let (mut dice, mut rough, mut smooth) = (fastrand::Rng::with_seed(seed), 0.0, 0.0);
    let sample = |_| {
        rough += 0.4 * (dice.f32() - 0.5 - rough);
        smooth += 0.4 * (rough - smooth);
        smooth
    };
    (0..frames).map(sample).collect()
}

/// The greatest difference between two lists of numbers.
pub fn furthest(one: &[f32], other: &[f32]) -> f32 {
    peak(&subtract(one, other))
}
