//! The functions that set and read the state of the current context.

use roomtone::Projection;

use super::{al, pointers};
use crate::error::{Error, Result, require};
use crate::listener::{Laws, Model};
use crate::tokens::*;

#[unsafe(no_mangle)]
pub extern "C" fn alGetError() -> i32 {
    let error = al(|scope| Ok(scope.context.take_error())).unwrap_or(Some(Error::Operation));
    error.map_or(AL_NO_ERROR, |error| error as i32)
}

fn change_laws(change: impl FnOnce(&mut Laws) -> Result) {
    al(|scope| change(&mut scope.context.laws).map(|()| scope.context.touch_all()));
}

/// `AL_SOURCE_DISTANCE_MODEL` is the only capability that can be enabled.
fn capability(laws: &mut Laws, key: i32) -> Result<&mut bool> {
    require(key == AL_SOURCE_DISTANCE_MODEL, Error::Value).map(|()| &mut laws.sources_have_models)
}

#[unsafe(no_mangle)]
pub extern "C" fn alEnable(key: i32) {
    change_laws(|laws| capability(laws, key).map(|is_on| *is_on = true));
}

#[unsafe(no_mangle)]
pub extern "C" fn alDisable(key: i32) {
    change_laws(|laws| capability(laws, key).map(|is_on| *is_on = false));
}

#[unsafe(no_mangle)]
pub extern "C" fn alIsEnabled(key: i32) -> bool {
    al(|scope| capability(&mut scope.context.laws, key).copied()).unwrap_or(false)
}

#[unsafe(no_mangle)]
pub extern "C" fn alDistanceModel(model: i32) {
    change_laws(|laws| Model::new(model).map(|model| laws.model = model));
}

#[unsafe(no_mangle)]
pub extern "C" fn alDopplerFactor(factor: f32) {
    change_laws(|laws| laws.set(AL_DOPPLER_FACTOR, factor));
}

#[unsafe(no_mangle)]
pub extern "C" fn alDopplerVelocity(factor: f32) {
    change_laws(|laws| laws.set(AL_DOPPLER_VELOCITY, factor));
}

#[unsafe(no_mangle)]
pub extern "C" fn alSpeedOfSound(speed: f32) {
    change_laws(|laws| laws.set(AL_SPEED_OF_SOUND, speed));
}

#[unsafe(no_mangle)]
pub extern "C" fn alDeferUpdatesSOFT() {
    al(|scope| {
        scope.context.set_deferred(true);
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn alProcessUpdatesSOFT() {
    al(|scope| {
        scope.context.set_deferred(false);
        Ok(())
    });
}

fn get(key: i32, is_null: bool) -> Option<f64> {
    al(|scope| match key {
        _ if is_null => Err(Error::Value),
        AL_DEFERRED_UPDATES_SOFT => Ok(scope.context.is_deferred().into()),
        AL_GAIN_LIMIT_SOFT => Ok(Projection::PLAIN.max_gain.into()),
        AL_NUM_RESAMPLERS_SOFT => Ok(1.0),
        AL_DEFAULT_RESAMPLER_SOFT => Ok(0.0),
        _ => scope.context.laws.get(key),
    })
}

macro_rules! getters {
    ($type:ty: $get:ident $get_into:ident, $narrow:expr) => {
        #[unsafe(no_mangle)]
        pub extern "C" fn $get(key: i32) -> $type {
            get(key, false).map($narrow).unwrap_or_default()
        }
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $get_into(key: i32, out: *mut $type) {
            // SAFETY: there is a value only if `out` is not null.
            unsafe { pointers::write(out, get(key, out.is_null()).map($narrow)) }
        }
    };
}
getters!(bool: alGetBoolean alGetBooleanv, |number| number != 0.0);
getters!(i32: alGetInteger alGetIntegerv, |number| number as i32);
getters!(f32: alGetFloat alGetFloatv, |number| number as f32);
getters!(f64: alGetDouble alGetDoublev, |number| number);
