//! A bus that holds the stages of one effect.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use roomtone::{Bus, Engine, Tween};

use crate::effect::Design;

pub struct Rack {
    pub bus: Bus,
    structure: (i32, [i32; 3]),
}

impl Rack {
    /// `None` if the engine has no room for it.
    pub fn new(design: Design, gain: f32, engine: &mut Engine) -> Option<Self> {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let bus =
            engine.add_bus(&format!("slot {}", MADE.fetch_add(1, Relaxed)), Bus::Master).ok()?;
        engine.set_bus_gain(bus, gain * design.gain, Tween::INSTANT);
        if design.stages.into_iter().any(|stage| engine.add_effect(bus, stage).is_err()) {
            engine.remove_bus(bus, Tween::INSTANT);
            return None;
        }
        Some(Self { bus, structure: design.structure })
    }

    pub fn fits(&self, design: &Design) -> bool {
        self.structure == design.structure
    }

    /// Takes the parameters of a design that fits.
    pub fn tune(&self, design: &Design, gain: f32, engine: &mut Engine) {
        engine.set_bus_gain(self.bus, gain * design.gain, Tween::INSTANT);
        for (insert, stage) in
            Vec::from_iter(engine.effects(self.bus)).into_iter().zip(&design.stages)
        {
            for parameter in stage.parameters() {
                if engine.parameter(insert, parameter.name) != Some(parameter.initial) {
                    engine.set_parameter(insert, parameter.name, parameter.initial, Tween::INSTANT);
                }
            }
        }
    }
}
