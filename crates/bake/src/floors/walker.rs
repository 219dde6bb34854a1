//! Finds the floors, by walking the level on a grid.

use std::collections::VecDeque;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use roomtone_level::{FAR, Hit, Level};
use rustc_hash::FxHashMap;

use super::seeds::seeds;
use super::{
    EAR_HEIGHT, Floors, LONGEST_DROP, Link, PLAYER_HEIGHT, PLAYER_RADIUS, Place, STEEPEST,
    is_passable, obstacle,
};

/// About a player's width, so the grid passes through every door.
const FINEST_STEP: f32 = 32.0;
/// A mesh's doors may be as narrow as real ones. Its surfaces say nothing of its size.
const FINEST_STEP_IN_A_MESH: f32 = 24.0;
const MOST_PLACES_IN_A_MESH: usize = 1 << 18;
/// A level with more places than its surfaces allow is walked with longer steps. Open ground loses
/// little by that, and a town would lose its small rooms.
const PLACES_PER_SURFACE: usize = 4;
const MOST_PLACES: [usize; 2] = [1 << 16, 1 << 20];
/// Roofs and scenery may be far larger than the level, so only this many places go to them.
const MOST_REMOTE_PLACES: usize = 8192;
const DIRECTIONS: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

/// The free stretch of a column, between a floor and a ceiling.
struct Span {
    floor: f32,
    ceiling: f32,
    is_walkable: bool,
    place: Option<u32>,
    /// Another span of the same column.
    next: Option<u32>,
}

pub struct Walker<'a> {
    level: &'a Level,
    phase: Vec2,
    pub floors: Floors,
    spans: Vec<Span>,
    columns: FxHashMap<IVec2, u32>,
    frontier: VecDeque<u32>,
}

impl<'a> Walker<'a> {
    pub fn walk(level: &'a Level, phase: Vec2) -> Self {
        let entities = level.map().entities().filter(|entity| entity.is_visited());
        let starts: Vec<_> = entities.filter_map(|it| Some(it.origin()? + Vec3::Z * 8.0)).collect();
        let most = PLACES_PER_SURFACE * level.map().surfaces().len();
        let (most, mut step) = match level.map().is_mesh() {
            true => (MOST_PLACES_IN_A_MESH, FINEST_STEP_IN_A_MESH),
            false => (most.clamp(MOST_PLACES[0], MOST_PLACES[1]), FINEST_STEP),
        };
        loop {
            let floors = Floors { step, places: Vec::new(), walked: 0, links: Vec::new() };
            let (spans, columns, frontier) = Default::default();
            let mut walker = Self { level, phase, floors, spans, columns, frontier };
            walker.spread(starts.iter().copied().filter(|&it| level.is_open(it)), most);
            if walker.floors.places.is_empty() {
                walker.spread(seeds(level), most);
            }
            // Damaged maps can stack floors without end, which no step thins out.
            if walker.frontier.is_empty() || step > FAR {
                walker.floors.walked = walker.floors.places.len();
                return walker;
            }
            step *= 2.0;
        }
    }

    pub fn with_remote_places(mut self) -> Floors {
        self.spread(seeds(self.level), self.floors.walked + MOST_REMOTE_PLACES);
        self.floors
    }

    /// Walks out from all the starts at once, so a limit cuts only the largest floors short.
    fn spread(&mut self, starts: impl Iterator<Item = Vec3>, limit: usize) {
        for start in starts.take(limit) {
            let corner = (start.xy() / self.floors.step - self.phase).floor().as_ivec2();
            for cell in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|it| corner + it) {
                if is_passable(self.level, start, self.point(cell, start.z))
                    && self.land(cell, start.z).is_some()
                {
                    break;
                }
            }
        }
        while self.floors.places.len() < limit
            && let Some(from) = self.frontier.pop_front()
        {
            (0..DIRECTIONS.len()).for_each(|heading| self.step(from, heading));
        }
    }

    fn step(&mut self, from: u32, heading: usize) {
        let Place { ear, cell, ceiling, surface, linked } = self.floors.places[from as usize];
        if linked & 1 << heading != 0 {
            return;
        }
        let (direction, reach) =
            (DIRECTIONS[heading].as_vec2().extend(0.0), self.floors.step + PLAYER_RADIUS);
        let afloat = surface.map(|surface| (surface + 24.0).min(ceiling - 8.0));
        let is_free =
            |&height: &f32| obstacle(self.level, ear.with_z(height), direction, reach).is_none();
        let Some(height) = [Some(ear.z), afloat].into_iter().flatten().find(is_free) else {
            return;
        };
        if self.level.map().is_mesh() && !self.may_enter(ear, cell + DIRECTIONS[heading], height) {
            return;
        }
        let Some(to) = self.land(cell + DIRECTIONS[heading], height) else { return };
        let there = &mut self.floors.places[to as usize];
        let is_level = (there.ear.z - ear.z).abs() < self.floors.step;
        there.linked |= u8::from(is_level) << (heading ^ 1);
        self.floors.links.push(Link { from, to, is_level });
    }

    /// A mesh has no clips to keep a walker from going through a window or over
    /// a rail.
    fn may_enter(&mut self, ear: Vec3, cell: IVec2, height: f32) -> bool {
        let (point, half) = (self.point(cell, height), Vec3::Z * EAR_HEIGHT / 2.0);
        let span = self.span(cell, point);
        let waist = point.with_z(self.spans[span].floor.max(ear.z - EAR_HEIGHT)) + half;
        let is_climb = waist.z > ear.z;
        is_climb || is_passable(self.level, ear - half, waist)
    }

    /// The place that a player comes down on from some height in a column.
    fn land(&mut self, cell: IVec2, height: f32) -> Option<u32> {
        let point = self.point(cell, height);
        let index = self.span(cell, point);
        let Span { floor, ceiling, is_walkable, place, .. } = self.spans[index];
        let is_soft_landing =
            || self.level.cast_at_liquids(point, -Vec3::Z, LONGEST_DROP).is_some();
        // A mesh's ground may go on to the horizon.
        let is_beyond = self.level.map().is_mesh() && !self.level.bounds().contains(point.into());
        if !is_walkable || is_beyond || height - floor > LONGEST_DROP && !is_soft_landing() {
            return None;
        }
        place.or_else(|| {
            let (ear, place) = (point.with_z(floor + EAR_HEIGHT), self.floors.places.len() as u32);
            let surface = self.level.is_liquid(ear).then(|| {
                let liquid = self.level.cast_at_liquids(ear.with_z(ceiling), -Vec3::Z, FAR);
                ceiling - liquid.map_or(0.0, |hit| hit.distance)
            });
            self.floors.places.push(Place { ear, cell, ceiling, surface, linked: 0 });
            self.frontier.push_back(place);
            self.spans[index].place = Some(place);
            Some(place)
        })
    }

    fn span(&mut self, cell: IVec2, point: Vec3) -> usize {
        let next = self.columns.get(&cell).copied();
        let known = std::iter::successors(next, |&span| self.spans[span as usize].next);
        let holds = |span: &Span| (span.floor..=span.ceiling).contains(&point.z);
        if let Some(span) = known.map(|span| span as usize).find(|&span| holds(&self.spans[span])) {
            return span;
        }
        let [below, above] =
            [-Vec3::Z, Vec3::Z].map(|heading| obstacle(self.level, point, heading, FAR));
        let distance = |hit: Option<Hit>| hit.map_or(FAR, |hit| hit.distance);
        let (floor, ceiling) = (point.z - distance(below), point.z + distance(above));
        let is_ground =
            |hit: Hit| hit.normal.z > STEEPEST && !self.level.map().shader(hit.surface).is_sky();
        let is_walkable = below.is_some_and(is_ground) && ceiling - floor > PLAYER_HEIGHT;
        self.columns.insert(cell, self.spans.len() as u32);
        self.spans.push(Span { floor, ceiling, is_walkable, place: None, next });
        self.spans.len() - 1
    }

    fn point(&self, cell: IVec2, height: f32) -> Vec3 {
        ((cell.as_vec2() + self.phase) * self.floors.step).extend(height)
    }
}
