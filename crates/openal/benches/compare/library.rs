//! Plays through an OpenAL library's loopback device.

use std::collections::VecDeque;
use std::ffi::{CString, c_char, c_void};
use std::mem::transmute;
use std::path::{Path, PathBuf};
use std::ptr::null;

use openal::tokens::*;
use roomtone::Layout;

use crate::loader::functions;
use crate::player::{Pcm, Player, RATE, Start};

type Handle = *mut c_void;

functions! {
    alcLoopbackOpenDeviceSOFT(*const c_char) -> Handle;
    alcCreateContext(Handle, *const i32) -> Handle;
    alcMakeContextCurrent(Handle) -> bool;
    alcGetIntegerv(Handle, i32, i32, &mut i32);
    alcSuspendContext(Handle);
    alcProcessContext(Handle);
    alcRenderSamplesSOFT(Handle, *mut f32, i32);
    alGetError() -> i32;
    alGetProcAddress(*const c_char) -> *const ();
    alListenerfv(i32, &[f32; 3]);
    alGenBuffers(i32, &mut u32);
    alBufferData(u32, i32, *const u8, i32, i32);
    alGenSources(i32, &mut u32);
    alSourcei(u32, i32, i32);
    alSource3i(u32, i32, i32, i32, i32);
    alSourcef(u32, i32, f32);
    alSourcefv(u32, i32, &[f32; 3]);
    alGetSourcei(u32, i32, &mut i32);
    alSourcePlay(u32);
    alSourceQueueBuffers(u32, i32, &u32);
    alSourceUnqueueBuffers(u32, i32, &mut u32);
    alGenFilters(i32, &mut u32);
    alFilteri(u32, i32, i32);
    alFilterf(u32, i32, f32);
    alGenEffects(i32, &mut u32);
    alEffecti(u32, i32, i32);
    alGenAuxiliaryEffectSlots(i32, &mut u32);
    alAuxiliaryEffectSloti(u32, i32, i32);
}

pub struct LibraryPlayer {
    al: Library,
    device: Handle,
    context: Handle,
    channels: usize,
    /// A source takes a copy of a filter, so one serves them all.
    low_pass: u32,
    buffers: Vec<u32>,
    slots: Vec<u32>,
    voices: Vec<u32>,
    /// The sources that have played a one-shot, oldest first.
    fired: VecDeque<u32>,
}

impl LibraryPlayer {
    pub fn new(path: PathBuf, layout: Layout, voices: usize) -> Self {
        let al = Library::load(path);
        let has_hrtf = i32::from(layout == Layout::Binaural);
        let speakers = if layout.channels() == 8 { ALC_7POINT1_SOFT } else { ALC_STEREO_SOFT };
        let attributes = [
            [ALC_FREQUENCY, RATE as i32],
            [ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT],
            [ALC_FORMAT_CHANNELS_SOFT, speakers],
            [ALC_HRTF_SOFT, has_hrtf],
            [ALC_MONO_SOURCES, voices.max(255) as i32],
            [0, 0],
        ];
        let device = (al.alcLoopbackOpenDeviceSOFT)(null());
        let context = (al.alcCreateContext)(device, attributes.as_ptr().cast());
        assert!(!context.is_null() && (al.alcMakeContextCurrent)(context));
        let mut hrtf = 0;
        (al.alcGetIntegerv)(device, ALC_HRTF_SOFT, 1, &mut hrtf);
        assert_eq!(hrtf, has_hrtf, "the HRTF is not as the job asks");
        let low_pass = generate(al.alGenFilters);
        (al.alFilteri)(low_pass, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
        let (buffers, slots, voices, fired) = Default::default();
        let channels = layout.channels();
        Self { al, device, context, channels, low_pass, buffers, slots, voices, fired }
    }

    fn fill(&self, buffer: u32, Pcm { rate, channels, bytes }: Pcm) {
        let format = if channels == 1 { AL_FORMAT_MONO16 } else { AL_FORMAT_STEREO16 };
        (self.al.alBufferData)(buffer, format, bytes.as_ptr(), bytes.len() as i32, rate as i32);
    }

    fn get(&self, source: u32, key: i32) -> i32 {
        let mut value = 0;
        (self.al.alGetSourcei)(source, key, &mut value);
        value
    }

    fn start(&self, source: u32, start: &Start) {
        let al = &self.al;
        let low_pass = |treble| {
            (al.alFilterf)(self.low_pass, AL_LOWPASS_GAINHF, treble);
            self.low_pass as i32
        };
        (al.alSourcefv)(source, AL_POSITION, &start.position.unwrap_or_default());
        (al.alSourcef)(source, AL_GAIN, start.gain);
        (al.alSourcef)(source, AL_PITCH, start.pitch);
        if start.offset > 0 {
            (al.alSourcei)(source, AL_SAMPLE_OFFSET, start.offset as i32);
        }
        if let Some(treble) = start.treble {
            (al.alSourcei)(source, AL_DIRECT_FILTER, low_pass(treble));
        }
        for (send, &(reverb, treble)) in (0..).zip(start.sends.iter().flatten()) {
            let slot = self.slots[reverb] as i32;
            (al.alSource3i)(source, AL_AUXILIARY_SEND_FILTER, slot, send, low_pass(treble));
        }
        (al.alSourcePlay)(source);
    }
}

fn generate(function: extern "C" fn(i32, &mut u32)) -> u32 {
    let mut name = 0;
    function(1, &mut name);
    name
}

impl Player for LibraryPlayer {
    fn load(&mut self, pcm: Pcm) {
        let buffer = generate(self.al.alGenBuffers);
        self.fill(buffer, pcm);
        self.buffers.push(buffer);
    }

    fn add_reverb(&mut self, kind: i32) {
        let al = &self.al;
        let (effect, slot) = (generate(al.alGenEffects), generate(al.alGenAuxiliaryEffectSlots));
        (al.alEffecti)(effect, AL_EFFECT_TYPE, kind);
        (al.alAuxiliaryEffectSloti)(slot, AL_EFFECTSLOT_EFFECT, effect as i32);
        self.slots.push(slot);
    }

    fn load_level(&mut self, map: &Path) -> bool {
        type Transform = Option<extern "C" fn(&[[f32; 4]; 3])>;
        type Load = Option<extern "C" fn(*const c_char) -> bool>;
        let [transform, load] = [c"alLevelTransformROOMTONE", c"alLoadLevelROOMTONE"]
            .map(|name| (self.al.alGetProcAddress)(name.as_ptr()));
        // SAFETY: each is null, or a function of the type that the header gives.
        let found = unsafe {
            transmute::<*const (), Transform>(transform).zip(transmute::<*const (), Load>(load))
        };
        let Some((transform, load)) = found else { return false };
        transform(&crate::level::TO_MAP);
        assert!(load(CString::new(map.to_str().unwrap()).unwrap().as_ptr()));
        true
    }

    fn move_listener(&mut self, position: [f32; 3]) {
        (self.al.alListenerfv)(AL_POSITION, &position);
    }

    fn play_loop(&mut self, clip: usize, start: &Start) {
        let source = generate(self.al.alGenSources);
        (self.al.alSourcei)(source, AL_BUFFER, self.buffers[clip] as i32);
        (self.al.alSourcei)(source, AL_LOOPING, AL_TRUE);
        self.start(source, start);
        self.voices.push(source);
    }

    fn fire(&mut self, clip: usize, start: &Start) {
        let has_stopped = |&oldest: &u32| self.get(oldest, AL_SOURCE_STATE) == AL_STOPPED;
        let source = if self.fired.front().is_some_and(has_stopped) {
            self.fired.pop_front().unwrap()
        } else {
            generate(self.al.alGenSources)
        };
        (self.al.alSourcei)(source, AL_BUFFER, self.buffers[clip] as i32);
        self.start(source, start);
        self.fired.push_back(source);
    }

    fn play_queue(&mut self, buffers: &[Pcm], start: &Start) {
        let source = generate(self.al.alGenSources);
        for &pcm in buffers {
            let buffer = generate(self.al.alGenBuffers);
            self.fill(buffer, pcm);
            (self.al.alSourceQueueBuffers)(source, 1, &buffer);
        }
        self.start(source, start);
        self.voices.push(source);
    }

    fn top_up<'a>(&mut self, voice: usize, next: &mut dyn FnMut() -> Pcm<'a>) {
        let (source, mut buffer) = (self.voices[voice], 0);
        for _ in 0..self.get(source, AL_BUFFERS_PROCESSED) {
            (self.al.alSourceUnqueueBuffers)(source, 1, &mut buffer);
            self.fill(buffer, next());
            (self.al.alSourceQueueBuffers)(source, 1, &buffer);
        }
    }

    fn begin_frame(&mut self) {
        (self.al.alcSuspendContext)(self.context);
    }

    fn move_voice(&mut self, voice: usize, position: [f32; 3], velocity: [f32; 3]) {
        (self.al.alSourcefv)(self.voices[voice], AL_POSITION, &position);
        (self.al.alSourcefv)(self.voices[voice], AL_VELOCITY, &velocity);
    }

    fn end_frame(&mut self) {
        (self.al.alcProcessContext)(self.context);
    }

    fn render(&mut self, out: &mut [f32]) {
        let frames = (out.len() / self.channels) as i32;
        (self.al.alcRenderSamplesSOFT)(self.device, out.as_mut_ptr(), frames);
    }

    fn check(&mut self) {
        assert!(self.voices.iter().all(|&source| self.get(source, AL_SOURCE_STATE) == AL_PLAYING));
        assert_eq!((self.al.alGetError)(), AL_NO_ERROR);
    }
}
