//! The listeners, and the game's units.

use mint::Vector3;

use super::Engine;
use crate::limits::{self, POSITIVE};
use crate::space::Ears;
use crate::{Doppler, Listener, MAX_LISTENERS};

impl Engine {
    /// Moves and turns the listener: the first, if there are [several](Self::set_listeners).
    pub fn set_listener<V: Into<Vector3<f32>>>(&mut self, listener: Listener<V>) {
        let ears = &mut self.environment.listeners[0].ears;
        ears.set(Some(ears.moved(listener)));
    }

    /// The listener, with `forward` and `up` as unit vectors at right angles. At first it is at the
    /// origin, facing as its [`Axes`](crate::Axes) say.
    pub fn listener(&self) -> Listener {
        self.environment.listeners[0].ears.listener()
    }

    /// Sets every listener of a split screen: from one to [`MAX_LISTENERS`], past which they are ignored.
    ///
    /// Each has its own zone, room and simulation of the level. A voice is mixed once, as the listener
    /// to whom it is loudest hears it, and panned between those who hear it about as well. One that is
    /// [for a listener](crate::Play::heard_by), or is relative, has no such choice. Emitters and beds
    /// play for any listener. Each listener past the first takes one of the game's seven
    /// [reverbs](Self::add_reverb), or shares the first's if there is none.
    pub fn set_listeners<V: Into<Vector3<f32>>>(
        &mut self,
        listeners: impl IntoIterator<Item = Listener<V>>,
    ) {
        let mut count = 0;
        for listener in listeners.into_iter().take(MAX_LISTENERS) {
            if count == self.environment.listeners.len() {
                self.environment.add_listener(&mut self.voices.console);
            }
            let ears = &mut self.environment.listeners[count].ears;
            ears.set(Some(ears.moved(listener)));
            count += 1;
        }
        if (1..self.environment.listeners.len()).contains(&count) {
            self.environment.keep_listeners(count);
            self.voices.keep_listeners(count);
        }
    }

    /// Every listener.
    pub fn listeners(&self) -> impl ExactSizeIterator<Item = Listener> {
        self.environment.listeners.iter().map(|it| it.ears.listener())
    }

    /// Has voices fade with their distance from some point, such as the hero of a third-person game,
    /// and not from the listener of some number. Emitters' ranges are measured from there too.
    ///
    /// Direction, the Doppler shift and the level's acoustics stay with the listener, who is the camera.
    #[doc(alias = "distance probe")]
    pub fn set_attenuation_point(&mut self, listener: usize, point: Option<[f32; 3]>) {
        if let Some(ears) = self.environment.listeners.get_mut(listener).map(|it| &mut it.ears) {
            let point = point.map_or(Some(None), |it| limits::vector(it).map(Some));
            ears.set(point.map(|attenuation_point| Ears { attenuation_point, ..**ears }));
        }
    }

    /// Sets how many of the game's units of length make a metre.
    pub fn set_units_per_metre(&mut self, units: f32) {
        let metres = limits::clamped(units, POSITIVE).map(f32::recip);
        for ears in self.environment.listeners.iter_mut().map(|it| &mut it.ears) {
            ears.set(metres.map(|metres_per_unit| Ears { metres_per_unit, ..**ears }));
        }
    }

    /// Sets how motion changes pitch.
    pub fn set_doppler(&mut self, doppler: Doppler) {
        for ears in self.environment.listeners.iter_mut().map(|it| &mut it.ears) {
            ears.set(doppler.clamped().map(|doppler| Ears { doppler, ..**ears }));
        }
    }
}
