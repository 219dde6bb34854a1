//! A walk round a level, as a scene: footsteps and claps, the map's speakers, and doors that open.

mod body;
mod doors;
mod journal;
mod speakers;

use std::path::PathBuf;

use anyhow::{Context, Result};
pub use body::Body;
pub use journal::Journal;
use roomtone::GameType;
use roomtone::zones::Zones;
use roomtone_bake::paks::SearchPath;
use roomtone_bake::{Gait, Route, Waypoint};
use roomtone_level::{Level, UNITS_PER_METRE};
use speakers::Speakers;

use crate::level_file::LevelFile;
use crate::scene::{Scene, Stop, Time, Track, time};

/// Units from one footfall to the next.
const STRIDE: f32 = 84.0;
/// Seconds to the first clap, and from each to the next: time for a hall to fall silent.
const FIRST_CLAP: f64 = 0.1;
const BETWEEN_CLAPS: f64 = 3.0;
/// Seconds of standing at the end of a route, for a last clap.
const LINGER: f64 = 3.0;
/// Seconds over which all sound fades at the end, and that are left for the reverb to follow.
const FADE: f64 = 0.5;

/// What to walk round, and how.
pub struct Plan<'a> {
    pub file: LevelFile,
    /// In place of the sidecar.
    pub zones: Option<Zones>,
    /// Decides which doors, walls and speakers there are.
    pub game_type: Option<GameType>,
    /// Where to look first for the sounds of the map's speakers, unless they are to be silent.
    pub sounds: Option<&'a [PathBuf]>,
    /// The longest that it may take.
    pub seconds: f64,
    /// In inches a second.
    pub speed: f32,
}

pub struct Walk {
    pub scene: Scene,
    /// In inches with Z up, as the scene is. [`Scene::to_level`] gives a mesh's own coordinates.
    pub route: Route,
    pub is_mesh: bool,
    /// A sentence on the map's speakers, if it has any.
    pub speakers: Option<String>,
}

impl Walk {
    pub fn new(plan: Plan) -> Result<Self> {
        let level = Level::new(plan.file.map()?);
        let route = Route::plan(&level, plan.speed, plan.seconds as f32)
            .with_context(|| plan.file.no_floor())?;
        let end = route.points.last().map_or(0.0, |point| f64::from(point.seconds));
        let mut scene = Scene::new(time(plan.seconds.min(end + LINGER)));
        scene.zones = plan.zones;
        let path = plan.file.path.clone();
        scene.set_level(plan.file);
        (scene.config.units_per_metre, scene.to_level) = (UNITS_PER_METRE, level.map().to_own());
        // A hum that wavered with every turn would be taken for a fault of the map.
        scene.doppler.factor = 0.0;

        let track = |of: fn(&Waypoint) -> [f32; 3]| {
            Track::new(route.points.iter().map(|it| (when(it), of(it).map(f64::from))).collect())
        };
        scene.listener.position = track(|point| point.ear.into());
        scene.listener.facing = track(|point| [point.heading.cos(), point.heading.sin(), 0.0]);
        steps_and_claps(&mut scene, &route)?;
        doors::open_on_the_way(&mut scene, &route);

        let mut speakers = None;
        let is_mesh = level.map().is_mesh();
        if let Some(first) = plan.sounds.filter(|_| !is_mesh) {
            let files = SearchPath::new(&path, first)?;
            speakers = Speakers::new(&mut scene, &files).play(level.map(), plan.game_type);
        }
        fade_out(&mut scene);
        Ok(Self { scene, route, is_mesh, speakers })
    }
}

fn when(point: &Waypoint) -> Time {
    time(point.seconds.into())
}

fn steps_and_claps(scene: &mut Scene, route: &Route) -> Result<()> {
    let mut body = Body::new(scene)?;
    let mut walked = STRIDE / 2.0;
    for pair in route.points.windows(2).filter(|pair| pair[1].gait == Gait::Walk) {
        let (start, end) = (f64::from(pair[0].seconds), f64::from(pair[1].seconds));
        let length = pair[0].ear.distance(pair[1].ear);
        walked += length;
        while walked > STRIDE {
            walked -= STRIDE;
            body.step(scene, end - (end - start) * f64::from(walked / length));
        }
    }
    let last = scene.length - time(2.0 * FADE);
    let claps = (0..).map(|index| FIRST_CLAP + BETWEEN_CLAPS * f64::from(index));
    claps.take_while(|&at| time(at) < last).for_each(|at| body.clap(scene, at));
    Ok(())
}

fn fade_out(scene: &mut Scene) {
    let stop = Stop { at: scene.length - time(2.0 * FADE), fade: time(FADE) };
    scene.cues.retain(|cue| cue.at < stop.at);
    scene.cues.iter_mut().for_each(|cue| cue.stop = Some(stop));
}
