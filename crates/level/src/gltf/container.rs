//! A file's JSON, and the buffers that it names.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use percent_encoding::percent_decode_str;
use roomtone_files::InputPath;

use super::Result;
use super::schema::{Preamble, Root, at};
use crate::MAX_GLTF_BYTES;
use crate::mesh::names::quote;

/// How the names begin of the extensions that are read, and of those that change only looks or motion.
#[rustfmt::skip]
const KNOWN_EXTENSIONS: [&str; 16] = [
    "EXT_mesh_gpu_instancing", "KHR_mesh_quantization",
    "KHR_materials_", "KHR_texture_", "EXT_texture_", "MSFT_texture_", "MSFT_packing_", "KHR_lights_",
    "EXT_lights_", "KHR_technique", "KHR_blend", "KHR_animation_", "KHR_node_", "KHR_xmp", "MSFT_lod",
    "KHR_interactivity",
];

pub struct Container<'a> {
    pub root: Root,
    path: Option<&'a Path>,
    /// A `.glb` file's binary chunk.
    chunk: Option<&'a [u8]>,
    /// Each is read when it is first needed, so a missing one that only animates does no harm.
    buffers: Vec<OnceCell<Result<Cow<'a, [u8]>>>>,
    /// How many bytes more may be read from other files.
    allowance: Cell<u64>,
}

impl<'a> Container<'a> {
    pub fn open(file: &'a [u8], path: Option<&'a Path>) -> Result<Self> {
        let (json, chunk) = if file.starts_with(b"glTF") { chunks(file)? } else { (file, None) };
        let text = roomtone_files::text(json);
        // Some exporters pad the JSON with zeros, in place of spaces.
        let text = text.trim_end_matches('\0');
        let invalid = |cause| format!("it is not valid glTF: {cause}");
        check(serde_json::from_str(text).map_err(invalid)?)?;
        let root: Root = serde_json::from_str(text).map_err(invalid)?;
        let buffers = root.buffers.iter().map(|_| OnceCell::new()).collect();
        Ok(Self { root, path, chunk, buffers, allowance: MAX_GLTF_BYTES.into() })
    }

    pub fn buffer(&self, index: usize) -> Result<&[u8]> {
        let read = || self.read(self.root.buffers[index].uri.as_deref());
        let bytes = at(&self.buffers, index, "buffer")?.get_or_init(read).as_deref();
        bytes.map_err(|cause| format!("buffer {index}: {cause}"))
    }

    fn read(&self, uri: Option<&str>) -> Result<Cow<'a, [u8]>> {
        let Some(uri) = uri else {
            return self.chunk.map(Cow::from).ok_or("it has no `uri`, and no binary chunk".into());
        };
        if let Some(data) = uri.strip_prefix("data:") {
            let (_, encoded) = data.split_once(";base64,").ok_or("its data is not in Base64")?;
            return STANDARD_PAD_INDIFFERENT
                .decode(encoded)
                .map(Cow::from)
                .map_err(|it| it.to_string());
        }
        let Some(author) = self.path.filter(|_| !uri.contains("://")) else {
            return Err(format!("{} is out of reach; export the level as one .glb", quote(uri)));
        };
        // Some exporters do not escape a name, which may then have a `%` of its own.
        let [escaped, plain] = [percent_decode_str(uri).decode_utf8_lossy(), uri.into()]
            .map(|name| InputPath::named_in(author, &name));
        let file = if escaped.size().is_none() && plain.size().is_some() { plain } else { escaped };
        let bytes = file.read(self.allowance.get()).map_err(|cause| cause.to_string())?;
        self.allowance.update(|left| left - bytes.len() as u64);
        Ok(bytes.into())
    }
}

fn check(Preamble { asset, extensions_required }: Preamble) -> Result<()> {
    let version = asset.version.to_string();
    if !asset.version.is_null() && !version.trim_start_matches('"').starts_with('2') {
        return Err(wrong_version(version.trim_matches('"')));
    }
    let is_known = |name: &str| KNOWN_EXTENSIONS.iter().any(|it| name.starts_with(it));
    extensions_required.iter().find(|it| !is_known(it)).map_or(Ok(()), |name| {
        Err(format!(
            "it needs the extension {}, which is not read; export it without that",
            quote(name)
        ))
    })
}

fn wrong_version(version: &str) -> String {
    format!("its version is {}, and only glTF 2 is read; export it again", quote(version))
}

/// The JSON and the binary chunk of a `.glb` file.
fn chunks(file: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let word = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize);
    let cut_short = || format!("it is cut short, at {} bytes", file.len());
    let version = word(4).ok_or_else(cut_short)?;
    if version != 2 {
        return Err(wrong_version(&version.to_string()));
    }
    let (mut start, mut json) = (12, None);
    while let Some((length, kind)) = word(start).zip(file.get(start + 4..start + 8)) {
        let data = file[start + 8..].get(..length);
        match (kind, json) {
            (b"JSON", None) => json = Some(data.ok_or_else(cut_short)?),
            (b"BIN\0", Some(json)) => return Ok((json, Some(data.ok_or_else(cut_short)?))),
            _ if data.is_none() => break,
            _ => {}
        }
        start += 8 + length;
    }
    Ok((json.ok_or("it has no JSON chunk")?, None))
}
