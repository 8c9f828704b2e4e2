//! From the bytes of a sound file to samples.

use std::io::{Cursor, ErrorKind};

use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP3, CODEC_ID_VORBIS};
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::{TrackType, probe::Hint};
use symphonia::core::io::MediaSourceStream;

use crate::assets::{limits, panics};

const MOST_VALUES: usize = limits::SOUND_BYTES / size_of::<i16>();
const TOO_LONG: &str = "it passes the limit of 256 MiB once unpacked, or 25 minutes of a CD";
const CUT_SHORT: &str = "it is cut short or damaged";

#[cfg_attr(not(feature = "app"), expect(dead_code))]
pub(crate) struct Samples {
    /// Frames a second.
    pub rate: u32,
    /// 1 or 2.
    pub channels: usize,
    /// Frame by frame. There is at least one.
    pub values: Box<[i16]>,
}

impl Samples {
    /// The error says why not, to follow "cannot read FILE:".
    pub(super) fn decode(bytes: Vec<u8>) -> Result<Self, String> {
        // The decoders assert things of a header that a damaged one need not keep to.
        panics::catch(|| decode(bytes)).unwrap_or_else(|_| Err(CUT_SHORT.into()))
    }
}

fn decode(bytes: Vec<u8>) -> Result<Samples, String> {
    let size = bytes.len() as u64;
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut reader = symphonia::default::get_probe()
        .probe(&Hint::new(), stream, Default::default(), Default::default())
        .map_err(reason)?;
    let track = reader.default_track(TrackType::Audio).ok_or("it has no sound in it")?;
    let format = track.codec_params.as_ref().and_then(|it| it.audio()).ok_or(CUT_SHORT)?;
    let (id, rate) = (track.id, format.sample_rate.unwrap_or(0));
    let channels = format.channels.as_ref().map_or(0, |it| it.count());
    if !(1..=2).contains(&channels) {
        return Err(format!("it has {channels} channels, and only mono and stereo are read"));
    } else if !(1_000..=384_000).contains(&rate) {
        return Err(format!("its rate of {rate} Hz is not from 1,000 to 384,000"));
    }
    // A program that writes a WAV to a pipe cannot know its length, and gives about 2 or 4 GiB.
    let is_open_ended = |frames: u64| {
        let bits = u64::from(format.bits_per_sample.unwrap_or(0)) * channels as u64;
        frames.saturating_mul(bits) / 8 > size.max(1 << 30)
    };
    let promised = track.num_frames.filter(|&frames| !is_open_ended(frames));
    let promised = promised.map(|frames| frames.saturating_mul(channels as u64));
    if promised.is_some_and(|values| values > MOST_VALUES as u64) {
        return Err(TOO_LONG.into());
    }
    // An MP3 has no sure length. An Ogg file has its own at its end.
    let least = match format.codec {
        CODEC_ID_MP3 => 0,
        CODEC_ID_VORBIS => promised.ok_or(CUT_SHORT)?,
        _ => promised.unwrap_or(0),
    };
    let is_mp3 = format.codec == CODEC_ID_MP3;
    let codecs = symphonia::default::get_codecs();
    let mut decoder = codecs.make_audio_decoder(format, &Default::default()).map_err(reason)?;
    let (mut values, mut part) = (Vec::new(), Vec::<i16>::new());
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id != id => continue,
            Ok(Some(packet)) => packet,
            Ok(None) => break,
            Err(Fault::IoError(end)) if end.kind() == ErrorKind::UnexpectedEof => break,
            Err(fault) => return Err(reason(fault)),
        };
        match decoder.decode(&packet) {
            Ok(frames) => frames.copy_to_vec_interleaved(&mut part),
            // MP3s are often joined or padded, and players pass over what lies between.
            Err(Fault::DecodeError(_) | Fault::IoError(_)) if is_mp3 => continue,
            Err(fault) => return Err(reason(fault)),
        }
        values.extend_from_slice(&part);
        if values.len() > MOST_VALUES {
            return Err(TOO_LONG.into());
        }
    }
    match values.len() {
        count if (count as u64) < least || count % channels != 0 => Err(CUT_SHORT.into()),
        0 => Err("it has no sound in it".into()),
        _ => Ok(Samples { rate, channels, values: values.into() }),
    }
}

fn reason(fault: Fault) -> String {
    match fault {
        Fault::Unsupported(what) if what.contains("probe") => "it is not WAV, Ogg Vorbis or MP3",
        Fault::Unsupported(_) => {
            "its sound is packed in another way, such as Opus, than PCM, ADPCM, Vorbis or MP3"
        }
        Fault::ResetRequired => "it is several recordings, one after the other",
        _ => CUT_SHORT,
    }
    .into()
}
