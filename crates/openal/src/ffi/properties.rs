//! The functions that set and get properties, in every type and shape.

use super::{al, pointers};
use crate::error::{Error, Result, require};
use crate::scope::{Object, Scope};
use crate::values::{Answer, Form, Given, Type};

/// A type that values are passed as.
trait Number: Copy {
    const TYPE: Type;
    fn widen(self) -> f64;
    /// Rounds toward zero, and saturates.
    fn narrow(number: f64) -> Self;
}

macro_rules! numbers {
    ($($number:ty: $of:ident),*) => {$(
        impl Number for $number {
            const TYPE: Type = Type::$of;
            fn widen(self) -> f64 {
                self as f64
            }
            fn narrow(number: f64) -> Self {
                number as Self
            }
        }
    )*};
}
numbers!(f32: Float, f64: Double, i32: Int, i64: Long);

/// An object and its name, or `None` for the listener.
type Owner = Option<(Object, u32)>;

/// A null pointer is reported ahead of anything but a wrong name.
fn unless_null<T>(is_null: bool, outcome: Result<T>) -> Result<T> {
    match outcome {
        Err(Error::Name) => outcome,
        _ => require(!is_null, Error::Value).and(outcome),
    }
}

/// `values` is null, or holds `count` values or else as many as the property has.
#[inline]
unsafe fn set<T: Number>(owner: Owner, key: i32, values: *const T, count: Option<usize>) {
    // SAFETY: `Given` reads no more values than the property has, nor than `count`.
    let read = |at: usize| unsafe { values.add(at).read_unaligned() }.widen();
    let given =
        Given { form: Form { of: T::TYPE, count }, read: (!values.is_null()).then_some(&read) };
    al(|scope| {
        let outcome = match owner {
            Some((object, name)) => scope.set(object, name, key, given),
            None => scope.set_listener(key, given),
        };
        unless_null(values.is_null(), outcome)
    });
}

fn answer(scope: &mut Scope, owner: Owner, key: i32, form: Form, is_null: bool) -> Result<Answer> {
    let answer = match owner {
        Some((object, name)) => scope.get(object, name, key),
        None => scope.context.listener.get(key),
    };
    let answer = unless_null(is_null, answer)?;
    form.check(answer.types, answer.numbers.len()).map(|()| answer)
}

/// Each of `places` is null, or has room for one value.
unsafe fn get_each<T: Number>(owner: Owner, key: i32, places: &[*mut T]) {
    let form = Form { of: T::TYPE, count: Some(places.len()) };
    let is_null = places.iter().any(|place| place.is_null());
    if let Some(answer) = al(|scope| answer(scope, owner, key, form, is_null)) {
        for (&place, number) in places.iter().zip(answer.numbers) {
            // SAFETY: there is no answer if any place is null.
            unsafe { pointers::write(place, [T::narrow(number)]) };
        }
    }
}

/// `array` is null, or has room for the property.
unsafe fn get_array<T: Number>(owner: Owner, key: i32, array: *mut T) {
    let form = Form { of: T::TYPE, count: None };
    if let Some(answer) = al(|scope| answer(scope, owner, key, form, array.is_null())) {
        // SAFETY: there is no answer if the array is null.
        unsafe { pointers::write(array, answer.numbers.into_iter().map(T::narrow)) };
    }
}

/// The functions of one object in one type: for a value, an array and, if named, three values.
macro_rules! accessors {
    ($object:ident, $($rest:tt)*) => {
        accessors!(@ (name) Some((Object::$object, name)), $($rest)*);
    };
    (@ ($($name:ident)?) $owner:expr, $number:ty: $set:ident $set_array:ident $get:ident $get_array:ident) => {
        #[unsafe(no_mangle)]
        pub extern "C" fn $set($($name: u32,)? key: i32, value: $number) {
            // SAFETY: it points at one value.
            unsafe { set($owner, key, &value, Some(1)) }
        }
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $set_array($($name: u32,)? key: i32, values: *const $number) {
            // SAFETY: the contract is the caller's.
            unsafe { set($owner, key, values, None) }
        }
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $get($($name: u32,)? key: i32, value: *mut $number) {
            // SAFETY: the contract is the caller's.
            unsafe { get_each($owner, key, &[value]) }
        }
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $get_array($($name: u32,)? key: i32, values: *mut $number) {
            // SAFETY: the contract is the caller's.
            unsafe { get_array($owner, key, values) }
        }
    };
    (@ ($($name:ident)?) $owner:expr, $number:ty: $($others:ident)*, $set:ident $get:ident) => {
        accessors!(@ ($($name)?) $owner, $number: $($others)*);
        #[unsafe(no_mangle)]
        pub extern "C" fn $set($($name: u32,)? key: i32, x: $number, y: $number, z: $number) {
            // SAFETY: it points at three values.
            unsafe { set($owner, key, [x, y, z].as_ptr(), Some(3)) }
        }
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $get(
            $($name: u32,)? key: i32, x: *mut $number, y: *mut $number, z: *mut $number,
        ) {
            // SAFETY: the contract is the caller's.
            unsafe { get_each($owner, key, &[x, y, z]) }
        }
    };
}

accessors!(@ () None, f32: alListenerf alListenerfv alGetListenerf alGetListenerfv,
    alListener3f alGetListener3f);
accessors!(@ () None, i32: alListeneri alListeneriv alGetListeneri alGetListeneriv,
    alListener3i alGetListener3i);
accessors!(Source, f32: alSourcef alSourcefv alGetSourcef alGetSourcefv, alSource3f alGetSource3f);
accessors!(Source, i32: alSourcei alSourceiv alGetSourcei alGetSourceiv, alSource3i alGetSource3i);
accessors!(Source, f64: alSourcedSOFT alSourcedvSOFT alGetSourcedSOFT alGetSourcedvSOFT,
    alSource3dSOFT alGetSource3dSOFT);
accessors!(Source, i64: alSourcei64SOFT alSourcei64vSOFT alGetSourcei64SOFT alGetSourcei64vSOFT,
    alSource3i64SOFT alGetSource3i64SOFT);
accessors!(Buffer, f32: alBufferf alBufferfv alGetBufferf alGetBufferfv, alBuffer3f alGetBuffer3f);
accessors!(Buffer, i32: alBufferi alBufferiv alGetBufferi alGetBufferiv, alBuffer3i alGetBuffer3i);
accessors!(Filter, f32: alFilterf alFilterfv alGetFilterf alGetFilterfv);
accessors!(Filter, i32: alFilteri alFilteriv alGetFilteri alGetFilteriv);
accessors!(Effect, f32: alEffectf alEffectfv alGetEffectf alGetEffectfv);
accessors!(Effect, i32: alEffecti alEffectiv alGetEffecti alGetEffectiv);
accessors!(Slot, f32: alAuxiliaryEffectSlotf alAuxiliaryEffectSlotfv
    alGetAuxiliaryEffectSlotf alGetAuxiliaryEffectSlotfv);
accessors!(Slot, i32: alAuxiliaryEffectSloti alAuxiliaryEffectSlotiv
    alGetAuxiliaryEffectSloti alGetAuxiliaryEffectSlotiv);
