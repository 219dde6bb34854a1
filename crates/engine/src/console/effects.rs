//! The game thread's copy of each bus's effects.

use glam::Vec3A;
use roomtone_acoustics::BANDS;
use roomtone_mixer::effects::{Effect, Parameter, Response};
use roomtone_mixer::{Bus, BusChange, Tween};

use super::buses::BusState;
use super::{Automation, BusError, Console, Time};

/// An effect on a bus: see [`Engine::add_effect`](crate::Engine::add_effect). Once it or its bus is
/// removed the handle is stale, and calls with it do nothing. The default is stale too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Insert {
    bus: Bus,
    id: u32,
}

pub(super) struct InsertState {
    id: u32,
    /// Each with its point on its scale, and the value that it was last given.
    parameters: Vec<(Parameter, Automation, f32)>,
    response: Option<Response>,
    pub key: Option<Bus>,
    is_bypassed: bool,
}

impl InsertState {
    pub fn settles(&self) -> Time {
        self.parameters.iter().map(|it| it.1.end()).fold(Time::START, Time::max)
    }
}

impl BusState {
    /// The gain of its filters in each of the simulator's bands.
    pub fn tone(&self, now: Time) -> Vec3A {
        let tone = |insert: &InsertState| {
            let response = insert.response.as_ref().filter(|_| !insert.is_bypassed)?;
            let values =
                Vec::from_iter(insert.parameters.iter().map(|it| it.0.value_at(it.1.at(now))));
            Some(Vec3A::from(BANDS.map(|hertz| response(&values, hertz).abs())))
                .filter(|it| it.is_finite())
        };
        self.inserts
            .iter()
            .filter_map(tone)
            .fold(Vec3A::ONE, |all, it| (all * it).min(Vec3A::splat(100.0)))
    }
}

impl Console {
    fn insert(&self, insert: Insert) -> Option<&InsertState> {
        self.bus(insert.bus)?.inserts.iter().find(|it| it.id == insert.id)
    }

    fn insert_mut(&mut self, insert: Insert) -> Option<&mut InsertState> {
        self.bus_mut(insert.bus)?.inserts.iter_mut().find(|it| it.id == insert.id)
    }

    pub fn has_effects(&self) -> bool {
        self.buses().any(|it| !it.inserts.is_empty())
    }

    /// The gain in each band of the filters between a bus and the master, which a level's late
    /// reverb does not pass through.
    pub fn route_tone(&self, bus: Bus, now: Time) -> Vec3A {
        let below = self.route(bus).filter(|it| it.bus != Bus::Master);
        below.fold(Vec3A::ONE, |all, it| (all * it.tone(now)).min(Vec3A::splat(100.0)))
    }

    pub fn add_effect(&mut self, bus: Bus, effect: Box<dyn Effect>) -> Result<Insert, BusError> {
        self.bus(bus).ok_or(BusError::Stale)?;
        let steady = |it: Parameter| {
            (it.clone(), Automation::steady(it.to_scale(it.initial)), it.clamp(it.initial))
        };
        let (parameters, response) =
            (effect.parameters().into_iter().map(steady).collect(), effect.response());
        let insert = self.remote().make_insert(effect).ok_or(BusError::TooManyEffects)?;
        let id = insert.id();
        let state = InsertState { id, parameters, response, key: None, is_bypassed: false };
        self.bus_mut(bus).ok_or(BusError::Stale)?.inserts.push(state);
        self.change_bus(bus, BusChange::Insert(insert));
        Ok(Insert { bus, id })
    }

    pub fn remove_effect(&mut self, insert: Insert) {
        if let Some(state) = self.bus_mut(insert.bus) {
            state.inserts.retain(|it| it.id != insert.id);
            self.change_bus(insert.bus, BusChange::RemoveInsert(insert.id));
        }
    }

    pub fn effects(&self, bus: Bus) -> impl Iterator<Item = Insert> {
        self.bus(bus)
            .into_iter()
            .flat_map(|it| &it.inserts)
            .map(move |it| Insert { bus, id: it.id })
    }

    pub fn set_parameter(&mut self, insert: Insert, name: &str, value: f32, tween: Tween) {
        let clock = self.clock();
        let Some(state) = self.insert_mut(insert) else { return };
        let Some(index) = state.parameters.iter().position(|it| it.0.name == name) else { return };
        let (parameter, automation, target) = &mut state.parameters[index];
        let point = parameter.to_scale(value);
        if point.is_finite() && automation.set(point, tween, &clock) {
            *target = parameter.clamp(value);
            self.change_bus(
                insert.bus,
                BusChange::Parameter { insert: insert.id, index, point, tween },
            );
        }
    }

    pub fn parameter(&self, insert: Insert, name: &str) -> Option<f32> {
        self.insert(insert)?.parameters.iter().find(|it| it.0.name == name).map(|it| it.2)
    }

    pub fn set_bypassed(&mut self, insert: Insert, is_bypassed: bool) {
        if self
            .insert_mut(insert)
            .is_some_and(|it| crate::limits::set(&mut it.is_bypassed, Some(is_bypassed)))
        {
            self.change_bus(insert.bus, BusChange::Bypass(insert.id, is_bypassed));
        }
    }

    pub fn set_side_chain(&mut self, insert: Insert, key: Option<Bus>) -> Result<(), BusError> {
        key.map_or(Ok(()), |key| self.check_link(key, insert.bus))?;
        self.insert_mut(insert).ok_or(BusError::Stale)?.key = key;
        self.change_bus(insert.bus, BusChange::SideChain(insert.id, key));
        Ok(())
    }
}
