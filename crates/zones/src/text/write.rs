//! The decompiler: text that compiles back to the same zones, bit for bit.

use std::fmt::Display;

use super::lexer::{Kind, Lexer};
use super::portal::is_whole_number;
use crate::limits::MAX_FILE_BYTES;
use crate::model::{Bounds, Flag, Name, Portal, Zone};
use crate::zones::Zones;

/// Zones that have no text form, because it would be past the limit however it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "as text, these zones take {} KiB at the least, and the limit is {} KiB",
    bytes.div_ceil(1024),
    MAX_FILE_BYTES >> 10
)]
pub struct TooMuchText {
    bytes: usize,
}

impl Zones {
    /// The zones as `.audiozones` text that compiles back to exactly these.
    ///
    /// Names keep their bytes, so the text need not be UTF-8. If it would be past the format's
    /// limit when laid out for reading, it is written as tightly as the syntax allows.
    pub fn decompile(&self) -> Result<Vec<u8>, TooMuchText> {
        let mut bytes = 0;
        for is_tight in [false, true] {
            let text = Writer { text: Vec::new(), is_tight }.file(self.zones());
            bytes = text.len();
            if bytes <= MAX_FILE_BYTES {
                return Ok(text);
            }
        }
        Err(TooMuchText { bytes })
    }
}

impl Zone {
    /// The zone as text to paste into an override file, and edit there.
    ///
    /// It has no portals, which the bake supplies, and no generated flag. It has the priority
    /// that is given, which decides what it overrides.
    pub fn override_text(&self, priority: i32) -> String {
        let mut zone = Self { priority, portals: Vec::new(), ..self.clone() };
        zone.flags.set(Flag::Generated, false);
        // Replacement characters would make the name longer, perhaps past its limit.
        let name = self.name.to_string().replace('\u{fffd}', "?");
        zone.name = Name::new(name).expect("each `?` stands for at least a byte");
        let mut writer = Writer { text: Vec::new(), is_tight: false };
        writer.zone(&zone, None, &[]);
        String::from_utf8_lossy(&writer.text).trim_start().to_owned() + "\n"
    }
}

struct Writer {
    text: Vec<u8>,
    /// Whether every byte counts.
    is_tight: bool,
}

/// What goes before a token when there is room.
const BLANK_LINE: &str = "\n\n";
const LINE: &str = "\n";
const INDENT: &str = "\n  ";
const GAP: &str = "  ";
const SPACE: &str = " ";

impl Writer {
    fn file(mut self, zones: &[Zone]) -> Vec<u8> {
        let is_unique = |zone: &Zone| zones.iter().filter(|it| it.name == zone.name).count() == 1;
        let unique_names = zones.iter().map(|zone| is_unique(zone).then_some(&zone.name));
        let unique_names = Vec::from_iter(unique_names);
        let targets =
            unique_names.iter().enumerate().map(|(index, &name)| self.target(index, name));
        let targets = Vec::from_iter(targets);

        self.decorate("audiozones 1");
        for (index, zone) in zones.iter().enumerate() {
            self.zone(zone, unique_names[index].is_none().then_some(index), &targets);
        }
        self.decorate(LINE);
        self.text
    }

    /// `index` is noted if portals need it. `targets` has the token that leads to each zone.
    fn zone(&mut self, zone: &Zone, index: Option<usize>, targets: &[Vec<u8>]) {
        let usual = Zone::new(zone.name.clone(), zone.bounds);
        self.token(BLANK_LINE, "zone");
        self.token(SPACE, self.name(&zone.name));
        self.token(SPACE, "{");
        if let Some(index) = index {
            self.decorate(&format!("  # index {index}"));
        }
        self.bounds(INDENT, zone.bounds);
        if zone.preset != usual.preset || !self.is_tight {
            self.choice(INDENT, self.either("environment", "preset"), zone.preset);
        }
        if zone.material != usual.material {
            self.choice(INDENT, "material", zone.material);
        }
        for &flag in Flag::ALL.iter().filter(|&&flag| zone.flags.contains(flag)) {
            match (flag, self.is_tight) {
                (Flag::Outdoor, true) => self.setting(INDENT, "outdoor", 1),
                (Flag::Underwater, true) => self.setting(INDENT, "flag", "water"),
                _ => self.setting(INDENT, "flag", flag),
            }
        }
        let reverb_gain = self.either("reverbGain", "wetGain");
        self.number(INDENT, reverb_gain, zone.reverb_gain, usual.reverb_gain);
        self.number(INDENT, "occlusion", zone.occlusion, usual.occlusion);
        self.shelf(["hpfBias", "directLF", "wetLF"], zone.direct_lf, zone.wet_lf);
        self.shelf(["lpfBias", "directHF", "wetHF"], zone.direct_hf, zone.wet_hf);
        if zone.transition_ms != usual.transition_ms {
            self.setting(INDENT, "transition", zone.transition_ms);
        }
        if zone.priority != usual.priority {
            self.setting(INDENT, "priority", zone.priority);
        }
        for portal in &zone.portals {
            self.portal(portal, &targets[portal.target]);
        }
        self.token(LINE, "}");
    }

    fn portal(&mut self, portal: &Portal, target: &[u8]) {
        let usual = Portal::new(portal.target, portal.bounds);
        self.token(INDENT, "portal");
        self.token(SPACE, target);
        self.token(SPACE, "{");
        self.bounds(SPACE, portal.bounds);
        self.number(GAP, self.either("openness", "open"), portal.openness, usual.openness);
        let distance = self.either("blendDistance", "radius");
        self.number(GAP, distance, portal.blend_distance, usual.blend_distance);
        self.number(GAP, "minBlend", portal.min_blend, usual.min_blend);
        self.number(GAP, "maxBlend", portal.max_blend, usual.max_blend);
        if portal.curve != usual.curve {
            self.choice(GAP, "curve", portal.curve);
        }
        self.token(SPACE, "}");
    }

    fn shelf(&mut self, [both, direct, wet]: [&str; 3], direct_gain: f32, wet_gain: f32) {
        if self.is_tight && direct_gain.to_bits() == wet_gain.to_bits() {
            self.number(INDENT, both, direct_gain, 1.0);
        } else {
            self.number(INDENT, direct, direct_gain, 1.0);
            self.number(INDENT, wet, wet_gain, 1.0);
        }
    }

    fn bounds(&mut self, before: &str, bounds: Bounds) {
        self.token(before, "bounds");
        for (index, coordinate) in bounds.min.into_iter().chain(bounds.max).enumerate() {
            self.token(if index == 3 { GAP } else { SPACE }, self.digits(coordinate));
        }
    }

    fn number(&mut self, before: &str, keyword: &str, value: f32, usual: f32) {
        if value.to_bits() != usual.to_bits() {
            self.setting(before, keyword, self.digits(value));
        }
    }

    fn choice(&mut self, before: &str, keyword: &str, value: impl Display) {
        self.setting(before, keyword, value.to_string().replace('-', self.either("-", "")));
    }

    fn setting(&mut self, before: &str, keyword: &str, value: impl Display) {
        self.token(before, keyword);
        self.token(SPACE, value.to_string());
    }

    fn token(&mut self, before: &str, token: impl AsRef<[u8]>) {
        let token = token.as_ref();
        let is_in_word = |byte: Option<&u8>| byte.is_some_and(|byte| !b"{}\"".contains(byte));
        if !self.is_tight {
            self.text.extend(before.bytes());
        } else if is_in_word(self.text.last()) && is_in_word(token.first()) {
            // A line's end costs no more than a space.
            self.text.extend(before.bytes().next());
        }
        self.text.extend(token);
    }

    /// Adds what is there only for the reader.
    fn decorate(&mut self, text: &str) {
        self.text.extend(self.either(text, "").bytes());
    }

    fn either<T>(&self, roomy: T, tight: T) -> T {
        if self.is_tight { tight } else { roomy }
    }

    /// The fewest digits that give the same float.
    fn digits(&self, number: f32) -> String {
        /// Past this, a number is mostly zeros.
        const LONGEST_PLAIN: usize = 14;
        let (plain, scientific) = (number.to_string(), format!("{number:e}"));
        if !self.is_tight {
            return if plain.len() <= LONGEST_PLAIN { plain } else { scientific };
        }
        let (mantissa, exponent) = scientific.split_once('e').expect("the format has an `e`");
        let (first, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent = exponent.parse::<i32>().expect("the exponent is a whole number");
        let whole = format!("{first}{fraction}e{}", exponent - fraction.len() as i32);
        let bare = if number.abs() < 1.0 { plain.replacen("0.", ".", 1) } else { plain };
        [bare, whole, scientific].into_iter().min_by_key(String::len).expect("there are three")
    }

    fn name(&self, name: &Name) -> Vec<u8> {
        let bytes = name.as_bytes();
        let token = Lexer::new(bytes).token().ok().flatten();
        if self.is_tight && token.is_some_and(|it| it.kind == Kind::Word && it.bytes == bytes) {
            return bytes.to_vec();
        }
        let mut string = vec![b'"'];
        for byte in bytes {
            match byte {
                b'"' | b'\\' => string.extend([b'\\', *byte]),
                b'\n' if !self.is_tight => string.extend(br"\n"),
                b'\t' if !self.is_tight => string.extend(br"\t"),
                _ => string.push(*byte),
            }
        }
        string.push(b'"');
        string
    }

    /// A name is easier to read than an index, and still holds when zones are added or removed.
    fn target(&self, index: usize, unique_name: Option<&Name>) -> Vec<u8> {
        let index = index.to_string().into_bytes();
        let name = unique_name.map(|name| self.name(name)).filter(|name| !is_whole_number(name));
        name.filter(|name| !self.is_tight || name.len() < index.len()).unwrap_or(index)
    }
}
