//! Where each measurement's source lay, as the listener saw it.

use glam::{Vec3, vec3};

use super::container::{Container, Variable};
use crate::hrtf::error::Cause;

/// The position of the source in each of `count` measurements: x ahead of the head, y left, z up.
/// None is zero.
///
/// Some sets move the source round a still head, and others turn the head before a still source.
pub(super) fn source_offsets(file: &Container, count: usize) -> Result<Vec<Vec3>, Cause> {
    let sources = vectors(&file.required("SourcePosition")?, "", count)?;
    let view = file.optional("ListenerView")?;
    // ListenerUp has no Type of its own, and shares that of ListenerView.
    let view_type = view.as_ref().and_then(|view| view.coordinates.clone());
    let listener = |variable: Option<Variable>, coordinates: Option<&str>, default| match variable {
        Some(variable) => vectors(&variable, coordinates.unwrap_or("cartesian"), count),
        None => Ok(vec![default; count]),
    };
    let heads = listener(file.optional("ListenerPosition")?, None, Vec3::ZERO)?;
    let ups = listener(file.optional("ListenerUp")?, view_type.as_deref(), Vec3::Z)?;
    let views = listener(view, None, Vec3::X)?;

    let offset = |index: usize| {
        let ahead = views[index].try_normalize()?;
        let left = ups[index].cross(ahead).try_normalize()?;
        let offset = sources[index] - heads[index];
        let offset = vec3(offset.dot(ahead), offset.dot(left), offset.dot(ahead.cross(left)));
        offset.try_normalize().map(|_| offset)
    };
    (0..count).map(|index| offset(index).ok_or(Cause::NoDirection(index + 1))).collect()
}

fn vectors(variable: &Variable, default_type: &str, count: usize) -> Result<Vec<Vec3>, Cause> {
    let convert = match variable.coordinates.as_deref().unwrap_or(default_type) {
        "cartesian" => Vec3::from_array,
        "spherical" => from_spherical,
        other => {
            return Err(Cause::Coordinates { name: variable.name, found: other.to_owned() });
        }
    };
    let rows = variable.rows(count, "[1 or measurements, 3]")?;
    Ok(rows.into_iter().map(convert).collect())
}

/// Azimuth runs anticlockwise from ahead and elevation up from the horizon, both in degrees.
fn from_spherical([azimuth, elevation, radius]: [f32; 3]) -> Vec3 {
    let (left, ahead) = azimuth.to_radians().sin_cos();
    let (up, out) = elevation.to_radians().sin_cos();
    vec3(ahead * out, left * out, up) * radius
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_of_an_unknown_type_or_count_are_refused() {
        let refusal = |coordinates: Option<&str>, count| {
            let variable = Variable {
                name: "SourcePosition",
                shape: vec![2, 3],
                values: vec![1.0; 6],
                coordinates: coordinates.map(str::to_owned),
            };
            vectors(&variable, "", count).unwrap_err().to_string()
        };
        assert!(refusal(None, 2).contains("Type of SourcePosition is \"\""));
        assert!(refusal(Some("polar"), 2).contains("is \"polar\""));
        assert!(refusal(Some("spherical"), 3).contains("has the shape [2, 3]"));
    }
}
