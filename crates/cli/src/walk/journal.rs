//! Tells of each zone or room as the walker enters it, and of each jump.

use std::collections::BTreeSet;

use roomtone::zones::{Material, Preset};
use roomtone_bake::Gait;

use super::{Walk, when};
use crate::console::counted;
use crate::director::Report;
use crate::scene::{Time, seconds};

#[derive(Clone, Copy, PartialEq)]
enum Room {
    Zone(usize),
    Estimated(Preset, Material),
}

pub struct Journal<'a> {
    walk: &'a Walk,
    /// The times of the jumps that are still to come, from last to first.
    jumps: Vec<Time>,
    room: Option<Room>,
    entered: BTreeSet<usize>,
}

impl<'a> Journal<'a> {
    pub fn new(walk: &'a Walk) -> Self {
        let jumps = walk.route.points.iter().rev().filter(|point| point.gait == Gait::Jump);
        Self { walk, jumps: jumps.map(when).collect(), room: None, entered: BTreeSet::new() }
    }

    /// The lines for what has happened since the last report.
    pub fn lines(&mut self, report: &Report) -> String {
        let zones = self.walk.scene.zones.as_ref().map_or(&[][..], |zones| zones.zones());
        let (now, mut lines) = (report.now.max(0), String::new());
        while let Some(jump) = self.jumps.pop_if(|jump| *jump <= now) {
            lines += &self.line(jump, "jumps here, as no floor leads on");
        }
        let estimated = report.estimate.map(|it| Room::Estimated(it.preset, it.material));
        if let Some(room) = report.zone.map(Room::Zone).or(estimated)
            && self.room.replace(room) != Some(room)
        {
            let text = match room {
                Room::Zone(index) => {
                    self.entered.insert(index);
                    let zone = &zones[index];
                    format!("zone {index} {:?}: {}, {}", zone.name, zone.preset, zone.material)
                }
                Room::Estimated(preset, material) => format!("estimated: {preset}, {material}"),
            };
            lines += &self.line(now, &text);
        }
        if report.is_last && !zones.is_empty() {
            lines +=
                &format!("Entered {} of {}\n", self.entered.len(), counted(zones.len(), "zone"));
        }
        lines
    }

    fn line(&self, time: Time, text: &str) -> String {
        let scene = &self.walk.scene;
        let own = scene.to_level.transform_point3(scene.listener.position.at(time).into());
        // To a tenth of a metre, or better.
        let scale = if scene.to_level.matrix3.x_axis.x < 0.25 { 10.0 } else { 1.0 };
        let [x, y, z] = own.to_array().map(|it| (it * scale).round() / scale + 0.0);
        format!("{:5.1} s  {x:5} {y:5} {z:5}  {text}\n", seconds(time))
    }
}
