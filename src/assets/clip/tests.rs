use super::*;
use crate::property;

/// Three seconds of 440 Hz, in mono at 22,050 Hz. The MP3 has a title and a picture.
const OGG: &[u8] = include_bytes!("samples/tone.ogg");
const MP3: &[u8] = include_bytes!("samples/tone.mp3");
const OPUS: &[u8] = include_bytes!("samples/opus.ogg");

/// `format` is 1 for whole numbers and 3 for floats. The header claims `length` bytes of data.
fn wav([format, channels, bits]: [u16; 3], rate: u32, data: &[u8], length: u32) -> Vec<u8> {
    let frame = channels * bits / 8;
    let words = |words: [u16; 2]| words.map(u16::to_le_bytes).concat();
    [
        &b"RIFF"[..],
        &length.saturating_add(36).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &words([format, channels]),
        &rate.to_le_bytes(),
        &(rate * u32::from(frame)).to_le_bytes(),
        &words([frame, bits]),
        b"data",
        &length.to_le_bytes(),
        data,
    ]
    .concat()
}

fn whole_wav(format: [u16; 3], data: &[u8]) -> Vec<u8> {
    wav(format, 8000, data, data.len() as u32)
}

#[test]
fn a_wav_of_any_depth_gives_the_same_samples() {
    let floats = [0.5_f32, -0.25].map(f32::to_le_bytes).concat();
    for file in [
        whole_wav([1, 1, 8], &[192, 96]),
        whole_wav([1, 1, 16], &[0, 0x40, 0, 0xe0]),
        whole_wav([1, 1, 24], &[0, 0, 0x40, 0, 0, 0xe0]),
        whole_wav([3, 1, 32], &floats),
        // As written to a pipe, with no length.
        wav([1, 1, 16], 8000, &[0, 0x40, 0, 0xe0], u32::MAX),
        wav([1, 1, 16], 8000, &[0, 0x40, 0, 0xe0], 0x7fff_f000),
    ] {
        let Samples { rate, channels, values } = Samples::decode(file).unwrap();
        assert_eq!((rate, channels, &*values), (8000, 1, &[16384, -8192][..]));
    }
}

#[test]
fn a_packed_file_has_no_silence_added_so_it_loops() {
    for file in [OGG, MP3] {
        let Samples { rate, channels, values } = Samples::decode(file.into()).unwrap();
        assert_eq!((rate, channels, values.len()), (22_050, 1, 3 * 22_050));
        let wanted =
            |i: usize| 16384.0 * (std::f64::consts::TAU * 440.0 * i as f64 / 22050.0).sin();
        let errors = values.iter().enumerate().map(|(i, &it)| (f64::from(it) - wanted(i)).abs());
        assert!(errors.sum::<f64>() / (values.len() as f64) < 800.0);
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let mut with_a_hole = OGG.to_vec();
    with_a_hole[OGG.len() * 2 / 3] ^= 1;
    for (file, cause) in [
        (Vec::new(), "not WAV, Ogg Vorbis or MP3"),
        (b"format = 1\n".repeat(99), "not WAV, Ogg Vorbis or MP3"),
        (OPUS.into(), "packed in another way"),
        (OGG[..OGG.len() - 200].into(), "cut short"),
        (with_a_hole, "damaged"),
        (wav([1, 1, 16], 8000, &[0; 4000], 8000), "cut short"),
        (whole_wav([1, 1, 16], &[]), "no sound"),
        (whole_wav([1, 6, 16], &[0; 24]), "6 channels"),
        (wav([1, 1, 16], 5, &[0; 4], 4), "rate of 5 Hz"),
        (wav([1, 1, 16], 8000, &[0; 4], 600 << 20), "limit of 256 MiB"),
    ] {
        let why = Samples::decode(file).err().expect(cause);
        assert!(why.contains(cause), "{why}, and not {cause}");
    }
}

#[test]
fn no_damage_causes_a_panic() {
    let files = [OGG.into(), MP3.into(), whole_wav([1, 2, 16], &[7; 400])];
    property::run(150, |rng| {
        let mut file = rng.choice(&files).unwrap().clone();
        for _ in 0..rng.usize(1..6) {
            let reach = if rng.bool() { 64 } else { file.len() };
            file[rng.usize(..reach)] = rng.choice([0, 1, 255, rng.clone().u8(..)]).unwrap();
        }
        if let Ok(Samples { channels, values, .. }) = Samples::decode(file) {
            assert!(!values.is_empty() && values.len() % channels == 0);
        }
    });
}

#[test]
fn each_built_in_sound_decodes_and_each_event_has_one() {
    for name in Clip::built_in_names() {
        let clip = Clip::built_in(name).unwrap();
        let peak = clip.samples().values.iter().map(|it| it.unsigned_abs()).max().unwrap();
        assert!((2000..30_000).contains(&peak), "{name} peaks at {peak}");
    }
    let events = "pickup key door-opened door-closed plate-pressed plate-released refused goal";
    assert!(events.split(' ').all(|name| Clip::built_in(name).is_some()));
}

#[test]
fn files_with_the_same_bytes_are_one_clip() {
    let files = [("a.ogg", OGG), ("copy.wav", OGG), ("b.mp3", MP3)];
    let folder = Location::memory("here", files.map(|it| (it.0.into(), it.1.into())).into());
    let [a, copy, b] = files.map(|(name, _)| Clip::load(&folder.join(name)).unwrap());
    assert!(a == copy && a != b);
}

#[test]
fn an_mp3_may_be_joined_or_padded() {
    let junk = Vec::from_iter((0..5000_u32).map(|it| (it.wrapping_mul(2_654_435_761) >> 13) as u8));
    for after in [MP3, &junk] {
        assert!(Samples::decode([MP3, after].concat()).unwrap().values.len() >= 3 * 22_050);
    }
}
