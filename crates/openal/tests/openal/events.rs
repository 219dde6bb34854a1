//! A context's events.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crate::library::{Library, OPENAL_SOFT, ROOMTONE};
use crate::rig::*;

/// A kind, an object and a value.
pub type Event = [i32; 3];

const STATE: i32 = AL_EVENT_TYPE_SOURCE_STATE_CHANGED_SOFT;
const COMPLETED: i32 = AL_EVENT_TYPE_BUFFER_COMPLETED_SOFT;

pub fn listen(al: &Rig, kinds: &[i32]) -> Receiver<Event> {
    type Tell = extern "C" fn(i32, i32, i32, i32, *const u8, &Sender<Event>);
    extern "C" fn tell(
        kind: i32,
        object: i32,
        value: i32,
        _: i32,
        _: *const u8,
        sender: &Sender<Event>,
    ) {
        _ = sender.send([kind, object, value]);
    }
    let (sender, events) = mpsc::channel();
    al.function::<extern "C" fn(Tell, &Sender<Event>)>("alEventCallbackSOFT")(
        tell,
        Box::leak(Box::new(sender)),
    );
    al.function::<extern "C" fn(i32, *const i32, bool)>("alEventControlSOFT")(
        kinds.len() as i32,
        kinds.as_ptr(),
        true,
    );
    events
}

fn follow_a_queue(library: &'static Library) {
    let al = Rig::loopback(library, ALC_MONO_SOFT, &[]);
    let (source, events) = (al.make("Source"), listen(&al, &[STATE, COMPLETED]));
    let expect = |frames, expected: &[(i32, i32)]| {
        al.render(frames);
        for &(kind, value) in expected {
            assert_eq!(
                events.recv_timeout(Duration::from_secs(10)),
                Ok([kind, source.name(), value])
            );
        }
    };
    al.queue(source, &[al.buffer(&[0.5; 1_000]).1; 3]);
    (al.alSourcePlay)(source.1);
    expect(500, &[(STATE, AL_PLAYING)]);
    expect(1_000, &[(COMPLETED, 1)]);
    al.unqueue(source, 1);
    (al.alSourcePause)(source.1);
    expect(1_000, &[(STATE, AL_PAUSED)]);
    (al.alSourcePlay)(source.1);
    expect(1_000, &[(STATE, AL_PLAYING), (COMPLETED, 1)]);
    expect(1_000, &[(COMPLETED, 1)]);
    expect(1_000, &[(STATE, AL_STOPPED)]);
    drop(al);
    assert_eq!(events.try_iter().count(), 0);
}

#[test]
fn a_queue_tells_of_each_buffer_and_each_change_of_state() {
    follow_a_queue(&ROOMTONE);
}

#[test]
#[ignore = "needs OpenAL Soft"]
fn openal_soft_tells_the_same() {
    follow_a_queue(&OPENAL_SOFT);
}

#[test]
fn only_what_was_asked_for_is_told_and_only_from_then_on() {
    let al = Rig::mono();
    let source = al.make("Source");
    al.queue(source, &[al.buffer(&[0.5; 1_000]).1; 2]);
    al.set(source, AL_LOOPING, &[AL_TRUE]);
    (al.alSourcePlay)(source.1);
    al.render(1_500);
    listen(&al, &[STATE, 7]);
    assert_eq!(al.error(), AL_INVALID_ENUM);
    let events = listen(&al, &[COMPLETED]);
    al.render(1_000);
    (al.alSourceStop)(source.1);
    drop(al);
    assert_eq!(Vec::from_iter(events.try_iter()), [[COMPLETED, source.name(), 1]]);
}
