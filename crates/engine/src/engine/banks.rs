//! Loading banks, and reloading them in place.

use std::path::Path;

use roomtone_files::document::Spanned;

use super::Engine;
use crate::bank::{Bank, BankData, BankError, BusPlan, Curve, Target, Timeline};
use crate::{Bus, BusError, Event, Insert, SoundSet, Tween};

impl Engine {
    /// Loads all the sounds and buses that a [bank](crate::bank) names.
    ///
    /// ```no_run
    /// # use roomtone::{Config, Engine, Play};
    /// # let mut audio = Engine::open(Config::default());
    /// let mut bank = audio.load_bank("sounds.toml")?;
    /// audio.play(bank.sound("thunder")?, Play::flat());
    ///
    /// // Now and then, while a sound designer is at work:
    /// if bank.has_changed() && let Err(error) = audio.reload_bank(&mut bank) {
    ///     eprintln!("{error}");
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`BankData::read_file`]. Nothing of the bank is then added.
    pub fn load_bank(&mut self, path: impl AsRef<Path>) -> Result<Bank, BankError> {
        let mut data = self.bank_data();
        data.read_file(path)?;
        Ok(self.add_bank(&data))
    }

    /// An empty [`BankData`] that knows the engine's attenuation, acoustics and buses, to be filled on
    /// another thread.
    pub fn bank_data(&self) -> BankData {
        let data = BankData::new(*self.environment.attenuation).with_acoustics(self.acoustics());
        data.with_buses(self.buses().map(|it| it.1))
    }

    /// Adds a bank that was loaded elsewhere. No samples are copied.
    pub fn add_bank(&mut self, data: &BankData) -> Bank {
        let mut bank = Bank::default();
        self.replace_bank(&mut bank, data);
        bank
    }

    /// Reads a bank's files again, and [replaces](Self::replace_bank) it with what they now hold.
    ///
    /// # Errors
    ///
    /// As for [`Self::load_bank`]. The bank then plays on as it was, and has not
    /// [changed](Bank::has_changed) until a file is saved again.
    pub fn reload_bank(&mut self, bank: &mut Bank) -> Result<(), BankError> {
        let mut data = self.bank_data();
        let read = bank.sources.iter().try_for_each(|path| data.read_file(path));
        bank.stamps.refresh(data.files());
        read.map(|()| self.replace_bank(bank, &data))
    }

    /// Gives a bank other sounds and buses, while it plays.
    ///
    /// A sound that keeps its name keeps its handle, and is [replaced](Self::replace_sound), so its loops
    /// play on. One that has gone is unloaded. Buses keep their handles, and so does each effect that is
    /// of the same kind and in the same place. A setting that the bank has not changed stays as the game
    /// has left it.
    pub fn replace_bank(&mut self, bank: &mut Bank, data: &BankData) {
        let old = std::mem::replace(bank, Bank::of_files(data));
        for plan in data.bus_plans() {
            if self.bus_named(&plan.name).is_none()
                && let Err(reason) = self.add_bus(&plan.name, Bus::Master)
            {
                self.voices.events.push(Event::Unrouted { bus: plan.name.clone(), reason });
            }
        }
        let (none, plans) = ((BusPlan::default(), Vec::new()), data.bus_plans());
        let same_bus = |one: &BusPlan, other: &BusPlan| one.name.eq_ignore_ascii_case(&other.name);
        // Old links go first, as with the new ones they could make a cycle.
        for (before, inserts) in &old.buses {
            self.unlink(
                before,
                inserts,
                plans.iter().find(|it| same_bus(it, before)).unwrap_or(&none.0),
            );
        }
        for plan in plans {
            let (before, inserts) =
                old.buses.iter().find(|it| same_bus(&it.0, plan)).unwrap_or(&none);
            if let Some(bus) = self.bus_named(&plan.name) {
                let inserts = self.set_up_bus(bus, (before, inserts), plan, &mut bank.timeline);
                bank.buses.push((plan.clone(), inserts));
            }
        }

        let mut gone = old.sounds;
        for (name, set) in data.sounds() {
            let set = SoundSet {
                bus: data.bus_of(name).and_then(|it| self.bus_named(it)),
                ..set.clone()
            };
            let sound = match gone.remove(name).filter(|&it| self.voices.sounds.get(it).is_some()) {
                Some(sound) => {
                    self.replace_sound(sound, set);
                    sound
                }
                None => self.add_sound(set),
            };
            bank.sounds.insert(name.clone(), sound);
        }
        gone.into_values().for_each(|sound| self.unload(sound));
    }

    pub(crate) fn report_unrouted<T>(
        &mut self,
        bus: Bus,
        outcome: Result<T, BusError>,
    ) -> Option<T> {
        let name = self.voices.console.bus(bus).map(|it| it.name.to_string()).unwrap_or_default();
        outcome
            .map_err(|reason| self.voices.events.push(Event::Unrouted { bus: name, reason }))
            .ok()
    }

    /// Undoes what was asked of a bus `before`, and is not `now`.
    fn unlink(&mut self, before: &BusPlan, inserts: &[Insert], now: &BusPlan) {
        let Some(bus) = self.bus_named(&before.name) else { return };
        let kept =
            before.effects.iter().zip(&now.effects).take_while(|(a, b)| a.kind == b.kind).count();
        inserts[kept..].iter().for_each(|&it| self.remove_effect(it));
        for ((was, is), &insert) in before.effects.iter().zip(&now.effects).zip(inserts) {
            if was.side_chain != is.side_chain {
                _ = self.set_side_chain(insert, None);
            }
        }
        for (to, _) in before.sends.iter().filter(|it| now.sends.iter().all(|kept| kept.0 != it.0))
        {
            _ = self
                .bus_named(to.get_ref())
                .map(|to| self.set_bus_send(bus, to, 0.0, Tween::INSTANT));
        }
        for (by, _) in
            before.ducked_by.iter().filter(|it| now.ducked_by.iter().all(|kept| kept.0 != it.0))
        {
            _ = self.bus_named(by.get_ref()).map(|by| self.set_duck(bus, by, None));
        }
        if before.parent.is_some() && before.parent != now.parent {
            _ = self.set_bus_parent(bus, Bus::Master);
        }
        for (was, is, target) in [
            (&before.gain, &now.gain, Target::Gain(bus)),
            (&before.speed, &now.speed, Target::Speed(bus)),
        ] {
            if was.is_some() && is.is_none() {
                target.set(self, 1.0, Tween::INSTANT);
            }
        }
    }

    /// Does what is asked of a bus `now`, and was not `before`. Gives its effects.
    fn set_up_bus(
        &mut self,
        bus: Bus,
        (before, inserts): (&BusPlan, &[Insert]),
        now: &BusPlan,
        timeline: &mut Timeline,
    ) -> Vec<Insert> {
        let named = |engine: &Self, name: &Spanned<String>| {
            engine.bus_named(name.get_ref()).ok_or(BusError::Stale)
        };
        let mut follow =
            |engine: &mut Self, target: Target, was: Option<&Curve>, is: Option<&Curve>| {
                if let Some(curve) = is.filter(|_| is != was) {
                    target.set(engine, curve.first(), Tween::INSTANT);
                    timeline.add(target, curve);
                }
            };
        let mut outcomes = Vec::new();
        if let Some(parent) = now.parent.as_ref().filter(|_| now.parent != before.parent) {
            outcomes.push(named(self, parent).and_then(|parent| self.set_bus_parent(bus, parent)));
        }
        follow(self, Target::Gain(bus), before.gain.as_ref(), now.gain.as_ref());
        follow(self, Target::Speed(bus), before.speed.as_ref(), now.speed.as_ref());
        follow(self, Target::Paused(bus), None, now.paused.as_ref());
        now.tempo
            .filter(|_| now.tempo != before.tempo)
            .into_iter()
            .for_each(|it| self.set_tempo(bus, it));
        for (to, gain) in &now.sends {
            let was = before.sends.iter().find(|it| it.0 == *to).map(|it| &it.1);
            outcomes.push(
                named(self, to).map(|to| follow(self, Target::Send(bus, to), was, Some(gain))),
            );
        }
        for (by, duck) in now.ducked_by.iter().filter(|it| !before.ducked_by.contains(it)) {
            outcomes.push(named(self, by).and_then(|by| self.set_duck(bus, by, Some(*duck))));
        }

        let mut made = Vec::new();
        for (index, effect) in now.effects.iter().enumerate() {
            let kept = inserts
                .get(index)
                .copied()
                .filter(|&it| self.effects(bus).any(|other| other == it));
            let was = kept.map(|_| &before.effects[index]);
            let added = kept.map_or_else(|| self.add_effect(bus, effect.kind.make()), Ok);
            let insert = self.report_unrouted(bus, added).unwrap_or_default();
            for (number, (name, curve)) in effect.parameters.iter().enumerate() {
                follow(
                    self,
                    Target::Parameter(insert, name),
                    was.map(|it| &it.parameters[number].1),
                    Some(curve),
                );
            }
            if let Some(key) = &effect.side_chain {
                outcomes
                    .push(named(self, key).and_then(|key| self.set_side_chain(insert, Some(key))));
            }
            made.push(insert);
        }
        outcomes.into_iter().for_each(|it| _ = self.report_unrouted(bus, it));
        made
    }
}
