//! A safe handle on an ALSA PCM, which does not block.

use std::ffi::{CString, c_int, c_long, c_uint, c_ulong};
use std::io;
use std::ptr::null_mut;
use std::time::Duration;

use super::encoding::Encoding;
use super::library::{Library, ParamsPointer, PcmPointer};
use crate::output::backend::Direction;

const STREAM_PLAYBACK: c_int = 0;
const STREAM_CAPTURE: c_int = 1;
const NONBLOCK: c_int = 1;
const ACCESS_RW_INTERLEAVED: c_int = 3;

pub struct Pcm {
    pub library: &'static Library,
    pointer: PcmPointer,
    /// Zero until it is configured.
    frame_bytes: usize,
}

// SAFETY: a PCM belongs to no thread, and this handle is its only one.
unsafe impl Send for Pcm {}

/// The configurations that a PCM has left, which each call narrows.
pub struct HardwareParams<'a> {
    pcm: &'a mut Pcm,
    pointer: ParamsPointer,
    pub encoding: Encoding,
    pub channels: usize,
    pub rate: u32,
}

/// ALSA returns a count, or a negated `errno`.
fn check(result: impl Into<c_long>) -> io::Result<usize> {
    let result = result.into();
    usize::try_from(result).map_err(|_| io::Error::from_raw_os_error(-result as i32))
}

impl Pcm {
    pub fn open(library: &'static Library, name: &str, direction: Direction) -> io::Result<Self> {
        let stream = if direction == Direction::Capture { STREAM_CAPTURE } else { STREAM_PLAYBACK };
        let (name, mut pointer) = (CString::new(name)?, null_mut());
        // SAFETY: both pointers are valid for the call.
        check(unsafe { (library.snd_pcm_open)(&mut pointer, name.as_ptr(), stream, NONBLOCK) })?;
        Ok(Self { library, pointer, frame_bytes: 0 })
    }

    /// Finds the best encoding, and the nearest channel count and rate. Unless `may_resample`,
    /// only the hardware's own rates count.
    pub fn negotiate(
        &mut self,
        channels: usize,
        mut rate: u32,
        may_resample: bool,
    ) -> io::Result<HardwareParams<'_>> {
        let (alsa, pcm, mut pointer) = (self.library, self.pointer, null_mut());
        // SAFETY: the pointer is valid for the call.
        check(unsafe { (alsa.snd_pcm_hw_params_malloc)(&mut pointer) })?;
        let encoding = Encoding::Float;
        let mut params = HardwareParams { pcm: self, pointer, encoding, channels, rate };
        let mut channels = channels as c_uint;
        // SAFETY: the PCM is open and the parameters are allocated. A direction may be null. A
        // format that is refused leaves the parameters as they were.
        unsafe {
            check((alsa.snd_pcm_hw_params_any)(pcm, pointer))?;
            check((alsa.snd_pcm_hw_params_set_rate_resample)(pcm, pointer, may_resample.into()))?;
            check((alsa.snd_pcm_hw_params_set_access)(pcm, pointer, ACCESS_RW_INTERLEAVED))?;
            params.encoding = Encoding::BEST_FIRST
                .into_iter()
                .find(|&it| (alsa.snd_pcm_hw_params_set_format)(pcm, pointer, it as c_int) >= 0)
                .ok_or_else(|| io::Error::other("it has no sample format that can be played"))?;
            check((alsa.snd_pcm_hw_params_set_channels_near)(pcm, pointer, &mut channels))?;
            check((alsa.snd_pcm_hw_params_set_rate_near)(pcm, pointer, &mut rate, null_mut()))?;
        }
        (params.channels, params.rate) = (channels as usize, rate);
        Ok(params)
    }

    /// Waits up to `limit` for a period of room or of sound, and returns whether there is one.
    pub fn wait(&mut self, limit: Duration) -> io::Result<bool> {
        // SAFETY: the PCM is open.
        check(unsafe { (self.library.snd_pcm_wait)(self.pointer, limit.as_millis() as c_int) })
            .map(|ready| ready > 0)
    }

    /// How many frames there is room for.
    pub fn available(&mut self) -> io::Result<usize> {
        // SAFETY: the PCM is open.
        check(unsafe { (self.library.snd_pcm_avail_update)(self.pointer) })
    }

    /// Writes as many whole frames as there is room for, and gives how many bytes that was.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let frames = bytes.len().checked_div(self.frame_bytes).unwrap_or(0) as c_ulong;
        // SAFETY: the PCM is open, and `bytes` holds that many frames of its configuration.
        check(unsafe { (self.library.snd_pcm_writei)(self.pointer, bytes.as_ptr().cast(), frames) })
            .map(|frames| frames * self.frame_bytes)
    }

    /// Reads as many whole frames as there are and fit, and gives how many bytes that was.
    pub fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let frames = bytes.len().checked_div(self.frame_bytes).unwrap_or(0) as c_ulong;
        // SAFETY: the PCM is open, and `bytes` has room for that many frames of its configuration.
        check(unsafe {
            (self.library.snd_pcm_readi)(self.pointer, bytes.as_mut_ptr().cast(), frames)
        })
        .map(|frames| frames * self.frame_bytes)
    }

    /// Makes it ready to start again, after an underrun or a suspend.
    pub fn prepare(&mut self) -> io::Result<()> {
        // SAFETY: the PCM is open.
        check(unsafe { (self.library.snd_pcm_prepare)(self.pointer) }).map(drop)
    }
}

impl HardwareParams<'_> {
    /// Configures the PCM with about this period and buffer, and gives the buffer that it has. All
    /// are in frames. It starts at the first write or read.
    pub fn install(self, period: usize, buffer: usize) -> io::Result<usize> {
        let (alsa, pcm, params) = (self.pcm.library, self.pcm.pointer, self.pointer);
        let mut period = period as c_ulong;
        // SAFETY: the PCM is open and the parameters are allocated. A direction may be null.
        let buffer = unsafe {
            let set_period = alsa.snd_pcm_hw_params_set_period_size_near;
            check(set_period(pcm, params, &mut period, null_mut()))?;
            // One period plays while the next is filled.
            let mut buffer = (buffer as c_ulong).max(2 * period);
            check((alsa.snd_pcm_hw_params_set_buffer_size_near)(pcm, params, &mut buffer))?;
            check((alsa.snd_pcm_hw_params)(pcm, params))?;
            buffer
        };
        self.pcm.frame_bytes = self.channels * self.encoding.bytes();
        Ok(buffer as usize)
    }
}

impl Drop for HardwareParams<'_> {
    fn drop(&mut self) {
        // SAFETY: they were allocated by the library, and are not used again.
        unsafe { (self.pcm.library.snd_pcm_hw_params_free)(self.pointer) }
    }
}

impl Drop for Pcm {
    fn drop(&mut self) {
        // SAFETY: it is open, and is not used again.
        unsafe { (self.library.snd_pcm_close)(self.pointer) };
    }
}
