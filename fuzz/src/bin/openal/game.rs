//! A game that starts with something of everything playing, and then calls at random.

use std::ptr::null;
use std::sync::LazyLock;

use openal::tokens::*;
use roomtone_level::build::MapBuilder;

use crate::dice::Dice;
use crate::library::{al, trace};
use crate::properties;

const MOST_FRAMES: usize = 700;
const MOST_CHANNELS: usize = 8;

const OBJECTS: [&str; 5] = ["Source", "Buffer", "Filter", "Effect", "AuxiliaryEffectSlot"];
#[rustfmt::skip]
const FORMATS: &[i32] = &[
    AL_FORMAT_MONO16, AL_FORMAT_MONO8, AL_FORMAT_STEREO16, AL_FORMAT_MONO_FLOAT32,
    AL_FORMAT_STEREO_FLOAT32, AL_FORMAT_QUAD8, AL_FORMAT_51CHN16, AL_FORMAT_71CHN32,
    AL_FORMAT_MONO_IMA4, AL_FORMAT_STEREO_MSADPCM_SOFT, AL_FORMAT_BFORMAT2D_16, AL_FORMAT_MONO_DOUBLE_EXT,
];

static MAP: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let room = MapBuilder::new().room([-96; 3], [96; 3], "brick");
    room.door([8, -96, -96], [16, 96, 96], "wood", "gate").bytes()
});

/// Handles are never followed, so they are kept as numbers.
pub struct Game {
    device: usize,
    contexts: Vec<usize>,
}

impl Game {
    pub fn new(dice: &mut Dice) -> Self {
        let device = al!("alcLoopbackOpenDeviceSOFT", null::<u8>() => usize);
        let context = al!("alcCreateContext", device, attributes(dice).as_ptr() => usize);
        al!("alcMakeContextCurrent", context => bool);
        for object in OBJECTS {
            al!(format!("alGen{object}s"), 3, [0_u32; 3].as_mut_ptr());
        }
        al!("alFilteri", 1, AL_FILTER_TYPE, AL_FILTER_BANDPASS);
        al!("alEffecti", 1, AL_EFFECT_TYPE, AL_EFFECT_EAXREVERB);
        al!("alEffecti", 2, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
        al!("alEffecti", 3, AL_EFFECT_TYPE, dice.int() % 4 + dice.pick(&[2, 6, 9]));
        al!("alAuxiliaryEffectSloti", 2, AL_EFFECTSLOT_EFFECT, 3);
        al!("alAuxiliaryEffectSloti", 1, AL_EFFECTSLOT_EFFECT, 1);
        let samples: [u8; 400] = std::array::from_fn(|at| (at * 37) as u8);
        for buffer in [1, 2] {
            al!("alBufferData", buffer, AL_FORMAT_MONO16, samples.as_ptr(), 400, 22_050);
        }
        al!("alSourcei", 1, AL_BUFFER, 1);
        al!("alSourcei", 1, AL_LOOPING, 1);
        al!("alSource3i", 1, AL_AUXILIARY_SEND_FILTER, 1, 0, 1);
        al!("alSource3i", 1, AL_AUXILIARY_SEND_FILTER, 2, 1, 0);
        al!("alSourceQueueBuffers", 2, 3, [1, 2, 1].as_ptr());
        al!("alSourcePlayv", 2, [1, 2].as_ptr());
        Self { device, contexts: vec![context] }
    }

    pub fn act(&mut self, dice: &mut Dice) {
        match dice.byte() % 32 {
            ..14 => properties::act(dice),
            14..18 => self.render(dice.pick(&[1, 7, 64, 256, 300, MOST_FRAMES as i32, 0, -1])),
            18..24 => command(dice),
            24..26 => fill(dice),
            26 => make_or_delete(dice),
            27 | 28 => change_state(dice),
            29 | 30 => change_level(dice),
            _ => self.change_device(dice),
        }
    }

    /// Every format that is asked for has float samples.
    pub fn render(&self, frames: i32) {
        let mut out = [0.0_f32; MOST_FRAMES * MOST_CHANNELS];
        al!("alcRenderSamplesSOFT", self.device, out.as_mut_ptr(), frames);
        assert!(out.iter().all(|sample| sample.is_finite()));
        for source in 1..=3 {
            let [queued, processed] = [AL_BUFFERS_QUEUED, AL_BUFFERS_PROCESSED].map(|key| {
                let mut count = 0;
                al!("alGetSourcei", source, key, &raw mut count);
                count
            });
            assert!((0..=queued).contains(&processed));
        }
    }

    fn change_device(&mut self, dice: &mut Dice) {
        let (device, context) = (self.device, dice.pick(&self.contexts));
        match dice.byte() % 10 {
            0 if self.contexts.len() < 3 => {
                let list = attributes(dice);
                self.contexts.push(al!("alcCreateContext", device, list.as_ptr() => usize));
            }
            1 => al!("alcDestroyContext", context),
            2 => al!(dice.pick(&["alcSuspendContext", "alcProcessContext"]), context),
            3 => al!(dice.pick(&["alcDevicePauseSOFT", "alcDeviceResumeSOFT"]), device),
            4 | 5 => _ = al!("alcResetDeviceSOFT", device, attributes(dice).as_ptr() => bool),
            6 => {
                let out = &mut [0; 64];
                al!("alcGetIntegerv", device, dice.token(), dice.count(64), dice.pointer(out));
            }
            7 => _ = al!("alcSetThreadContext", context => bool),
            _ => _ = al!("alcMakeContextCurrent", context => bool),
        }
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        al!("alcSetThreadContext", 0_usize => bool);
        al!("alcMakeContextCurrent", 0_usize => bool);
        assert!(al!("alcCloseDevice", self.device => bool));
    }
}

fn attributes(dice: &mut Dice) -> Vec<i32> {
    let layouts = [ALC_STEREO_SOFT, ALC_MONO_SOFT, ALC_QUAD_SOFT, ALC_7POINT1_SOFT];
    let pairs = [
        [dice.token_of(&[ALC_MAX_AUXILIARY_SENDS, ALC_STEREO_SOURCES]).max(1), dice.count(600)],
        [ALC_FREQUENCY, dice.pick(&[48_000, 8_000, 11_025, 44_100, 8_001, 192_000])],
        [ALC_FORMAT_CHANNELS_SOFT, dice.pick(&layouts)],
        [ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT],
        [ALC_HRTF_SOFT, (dice.byte() > 240).into()],
        [ALC_OUTPUT_LIMITER_SOFT, dice.int()],
        [0, 0],
    ];
    trace(format_args!("attributes = {pairs:?}"));
    pairs.concat()
}

fn names(dice: &mut Dice) -> [u32; 3] {
    let names = [(); 3].map(|()| dice.name());
    trace(format_args!("names = {names:?}"));
    names
}

fn command(dice: &mut Dice) {
    let verb = dice.pick(&["Play", "Play", "Pause", "Stop", "Rewind"]);
    match dice.byte() % 8 {
        ..3 => al!(format!("alSource{verb}"), dice.name()),
        3 => al!("alSourcePlayAtTimeSOFT", dice.name(), dice.long()),
        4 => al!(format!("alSource{verb}v"), dice.count(3), names(dice).as_ptr()),
        5 | 6 => al!("alSourceQueueBuffers", dice.name(), dice.count(3), names(dice).as_ptr()),
        _ => al!("alSourceUnqueueBuffers", dice.name(), dice.count(8), dice.pointer(&mut [0; 8])),
    }
}

fn fill(dice: &mut Dice) {
    /// Gives what its room already holds, or else says that it gave some other number of bytes.
    extern "C" fn give(claim: usize, _: *mut u8, bytes: i32) -> i32 {
        if claim == 0 { bytes } else { claim as i32 }
    }
    if dice.byte() >= 224 {
        let (buffer, format, claim) = (dice.name(), dice.token_of(FORMATS), dice.int() as usize);
        return al!("alBufferCallbackSOFT", buffer, format, 22_050, give as *const (), claim);
    }
    let pattern = dice.floats::<3>();
    trace(format_args!("samples = {pattern:?}, repeated"));
    let mut samples = pattern.repeat(256);
    let size = dice.count(32).saturating_mul(dice.pick(&[1, 2, 4, 36, 76, 96]));
    let rate = if dice.byte() < 192 { dice.pick(&[22_050, 1_000, 192_000]) } else { dice.int() };
    let (buffer, format) = (dice.name(), dice.token_of(FORMATS));
    al!("alBufferData", buffer, format, dice.pointer(&mut samples), size, rate);
}

fn make_or_delete(dice: &mut Dice) {
    let object = dice.pick(&OBJECTS);
    match dice.byte() % 3 {
        0 => al!(format!("alGen{object}s"), dice.count(300), dice.pointer(&mut [0; 300])),
        1 => al!(format!("alDelete{object}s"), dice.count(3), names(dice).as_ptr()),
        _ => _ = al!(format!("alIs{object}"), dice.name() => bool),
    }
}

fn change_state(dice: &mut Dice) {
    let laws = ["alDopplerFactor", "alDopplerVelocity", "alSpeedOfSound"];
    let models = Vec::from_iter(AL_INVERSE_DISTANCE..=AL_EXPONENT_DISTANCE_CLAMPED);
    match dice.byte() % 10 {
        8 => al!("alAuxiliaryEffectSloti", dice.name(), AL_EFFECTSLOT_TARGET_SOFT, dice.name()),
        9 => al!(
            "alEventControlSOFT",
            1,
            [AL_EVENT_TYPE_BUFFER_COMPLETED_SOFT + dice.int() % 4].as_ptr(),
            dice.byte()
        ),
        ..2 => al!(dice.pick(&laws), dice.float()),
        2 => al!("alDistanceModel", dice.token_of(&models)),
        3 => al!(dice.pick(&["alEnable", "alDisable"]), dice.token_of(&[AL_SOURCE_DISTANCE_MODEL])),
        4 => al!(dice.pick(&["alDeferUpdatesSOFT", "alProcessUpdatesSOFT"])),
        5 => _ = al!("alGetString", dice.token() => *const u8),
        6 => al!("alGetDoublev", dice.token(), dice.pointer(&mut [0.0_f64])),
        _ => al!("alAuxiliaryEffectSloti", dice.name(), AL_EFFECTSLOT_EFFECT, dice.name()),
    }
}

fn change_level(dice: &mut Dice) {
    let floats = |dice: &mut Dice, count| {
        let floats = Vec::from_iter((0..count).map(|_| dice.float()));
        trace(format_args!("floats = {floats:?}"));
        floats
    };
    match dice.byte() % 15 {
        0 => {
            let (map, length) = (MAP.as_ptr(), MAP.len() as i32);
            al!("alLevelDataROOMTONE", map, length, null::<u8>(), 0 => bool);
        }
        1 | 2 => {
            let (vertices, corners) = (floats(dice, 12), [0, 1, 2, 1, 2, dice.name()]);
            let (materials, up) = ([1, dice.byte()], dice.token_of(&[AL_UP_Y_ROOMTONE]));
            al!(
                "alLevelMeshROOMTONE", vertices.as_ptr(), 4, corners.as_ptr(), materials.as_ptr(),
                dice.count(2), dice.float(), up => bool
            );
        }
        3 => al!("alClearLevelROOMTONE"),
        4 => al!("alLevelTransformROOMTONE", floats(dice, 12).as_ptr()),
        5 => _ = al!("alFindDoorROOMTONE", dice.int() => u32),
        6 => {
            let corners = [floats(dice, 3), floats(dice, 3)];
            al!("alAddDoorROOMTONE", corners[0].as_ptr(), corners[1].as_ptr(), dice.int() => u32);
        }
        7 => al!("alRemoveDoorROOMTONE", dice.name()),
        9 => al!("alAcousticsROOMTONE", floats(dice, 5).as_ptr()),
        10 => al!("alSourceAcousticsROOMTONE", dice.name(), floats(dice, 5).as_ptr()),
        11 => al!("alAcousticQualityROOMTONE", dice.float()),
        12 => al!("alNameMaterialROOMTONE", c"*".as_ptr(), floats(dice, 7).as_ptr()),
        13 => al!("alPlacePieceROOMTONE", dice.name(), floats(dice, 12).as_ptr()),
        8 => al!("alOpenDoorROOMTONE", dice.name(), dice.float()),
        _ => al!("alMoveDoorROOMTONE", dice.name(), dice.float(), dice.float(), dice.float()),
    }
}
