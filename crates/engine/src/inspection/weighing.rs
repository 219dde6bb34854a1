//! Takes a voice's level apart.

use super::{Silence, VoiceReport};
use crate::console::Console;
use crate::environment::Environment;
use crate::voice::{Playing, Record};
use crate::{Decibels, Voice, VoiceState};

/// -60 dB.
const FAINTEST: f32 = 0.001;

/// As the voice now is, whether or not an update has seen that.
pub fn weigh(
    voice: Voice,
    record: &Record,
    console: &Console,
    environment: &Environment,
) -> VoiceReport {
    let (now, spatial) = (console.clock().now, &record.spatial);
    let placed = environment.place(spatial, &record.heard, record.placed.listener);
    let who = usize::from(placed.listener);
    let (heard, free_field) =
        (record.heard[who].as_deref(), environment.free_field(who, spatial, None));
    let scored = record
        .score
        .as_ref()
        .map(|it| it.level_at(console.beat(it.clock).unwrap_or(f64::INFINITY)));
    let own = record.gain.at(now) * scored.unwrap_or(1.0);

    let [distance, cone] = free_field.losses();
    let gain = own * spatial.direct.gain * spatial.variation.gain;
    let room =
        if spatial.is_in_room() { environment.listeners[who].rooms.direct().gain } else { 1.0 };
    let occlusion = room * heard.map_or(1.0, |it| it.gain());
    let route = console.route(spatial.bus).map(|it| {
        (
            it.gain.at(now) * it.trim() * console.readings().bus(it.bus).ducking * it.tone(now).y,
            Silence::Bus(it.bus),
        )
    });
    let route = Vec::from_iter(route);
    let buses = route.iter().fold(1.0, |all: f32, it| (all * it.0).min(1e9));
    let level = gain * distance * cone * occlusion * buses;
    let reverb =
        own * (buses * placed.reverb(heard) + record.aux_gain(|bus| console.route_gain(bus, now)));

    let is_starved = matches!(&record.playing, Playing::Queue(queue)
        if queue.status(console.readings().position(record.slot)).frames_left == 0);
    let paused_bus = console.route(spatial.bus).find(|it| it.is_paused && record.pauses_with_bus);
    let factors = [
        (gain, Silence::Gain),
        (distance, Silence::Distance),
        (cone, Silence::Cone),
        (occlusion, Silence::Occlusion),
    ];
    let worst = factors.into_iter().chain(route).min_by(|a, b| a.0.total_cmp(&b.0));
    let silence = [
        (record.state == VoiceState::Paused).then_some(Silence::Paused),
        paused_bus.map(|it| Silence::BusPaused(it.bus)),
        (record.start > now || record.awaits_beat(console)).then_some(Silence::Waiting),
        // A voice that is virtual for being inaudible has a better reason than that.
        worst.map(|it| it.1).filter(|_| level.max(reverb) < FAINTEST),
        (!record.is_real && !record.is_unsent).then_some(Silence::Virtual),
        is_starved.then_some(Silence::Starved),
    ];

    let paths = heard.zip(environment.situation(who, spatial)).filter(|_| spatial.is_in_level());
    let [level, gain, distance, cone, occlusion, buses, reverb] =
        [level, gain, distance, cone, occlusion, buses, reverb].map(Decibels::from_gain);
    VoiceReport {
        voice,
        sound: record.sound(),
        bus: spatial.bus,
        listener: who,
        silence: silence.into_iter().flatten().next(),
        level,
        gain,
        distance,
        cone,
        occlusion,
        buses,
        reverb,
        metres: free_field.metres(),
        paths: paths.map(|(heard, situation)| heard.report(situation)).unwrap_or_default(),
    }
}
