//! The file as a whole: a header, then zones whose portals are joined up at the end.

use std::collections::HashMap;

use super::error::Mistake;
use super::lexer::Lexer;
use super::portal::Target;
use super::values::Setting;
use super::zone;
use crate::limits::MAX_ZONES;
use crate::model::Zone;

pub fn parse(source: &[u8], may_be_empty: bool) -> Result<Vec<Zone>, Mistake> {
    let lexer = &mut Lexer::new(source);
    let mut header = None;
    let mut zones = Vec::new();
    let mut targets = Vec::new();

    while let Some(keyword) = lexer.token()? {
        if keyword.is_keyword("audiozones") && header.is_none() && zones.is_empty() {
            let version = Setting { keyword, lexer }.value("a version")?;
            if version.text().parse() != Ok(1) {
                return Err(version.mistake(format!("the version must be 1, not {version}")));
            }
            header = Some(version.span);
        } else if !keyword.is_keyword("zone") {
            return Err(keyword.mistake(format!("expected `zone`, not {keyword}")));
        } else if zones.len() == MAX_ZONES {
            return Err(keyword.mistake(format!("a file may have at most {MAX_ZONES} zones")));
        } else {
            let (zone, its_targets) = zone::read(&mut Setting { keyword, lexer })?;
            zones.push(zone);
            targets.extend(its_targets);
        }
    }
    if zones.is_empty() && !may_be_empty {
        return Err(Mistake::new(header.unwrap_or(0..0), "the file has no zones"));
    }
    join(&mut zones, &targets)?;
    Ok(zones)
}

/// Points every portal at its target. There is one target for each, in the same order.
fn join(zones: &mut [Zone], targets: &[Target]) -> Result<(), Mistake> {
    let mut by_name: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, zone) in zones.iter().enumerate() {
        by_name.entry(zone.name.clone()).or_default().push(index);
    }
    let count = zones.len();
    let portals = zones.iter_mut().flat_map(|zone| &mut zone.portals);
    for (portal, target) in portals.zip(targets) {
        portal.target = target.resolve(count, &by_name)?;
    }
    Ok(())
}
