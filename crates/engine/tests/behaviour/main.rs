//! The engine as a game meets it: calls through the public API, judged on rendered samples.
//!
//! Run with `--nocapture` to see each measured figure beside its limit.

mod aliasing;
mod any_calls;
mod areas;
mod aux_sends;
mod banks;
mod buffers;
mod bus_tree;
mod buses;
mod callbacks;
mod choice;
mod clicks;
mod controls;
mod devices;
mod edges;
mod effects;
mod emitters;
mod extents;
mod fades;
mod files;
mod ini;
mod inspection;
mod kit;
mod level;
mod listeners;
mod live;
mod loops;
mod motion;
mod music;
mod narration;
mod openal;
mod outputs;
mod patches;
mod preferences;
mod projection;
mod queues;
mod reloading;
mod resampling;
mod reverbs;
mod soundstages;
mod space;
mod streams;
mod voices;
mod zones;
