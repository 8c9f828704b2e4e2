//! Keeps a voice for each sound of a game that is heard, and mixes them.

use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::effect::compressor::CompressorBuilder;
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

use super::blend::Blend;
use super::listener::{Listener, Looping, Owner, loops};
use super::voice::{Handle, Playing, voice};
use crate::assets::Clip;
use crate::game::{Cue, Game};
use crate::level::Loop;
use crate::space::hearing::Emitter;
use crate::world::WorldId;

/// The loudest of the loops are played, and the latest of the sounds that play once.
const MOST_LOOPS: usize = 32;
const MOST_CUES: usize = 32;
/// With room for those that are fading out.
const MOST_VOICES: usize = 256;
/// In seconds: for a sound to follow a change, and for one piece of music to give way to the next.
const GLIDE: f64 = 0.05;
const CROSSFADE: f64 = 0.8;

/// The game's end.
pub(crate) struct Mixer {
    /// It frees what the output has done with.
    _manager: AudioManager<Detached>,
    sound_track: TrackHandle,
    music_track: TrackHandle,
    listener: Listener,
    music: Option<Handle>,
    loops: Vec<(Owner, Handle)>,
    /// The oldest first, each with its place and volume while its game goes on.
    cues: Vec<(Option<(Emitter, f64)>, Handle)>,
    world: Option<WorldId>,
}

/// The end that gives samples, to a device's thread or to a file.
pub(crate) struct Output(Renderer);

/// A backend with no device, which only hands over its renderer.
struct Detached(Option<Renderer>);

impl Backend for Detached {
    type Settings = ();
    type Error = std::convert::Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Self::Error> {
        Ok((Self(None), Output::RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Self::Error> {
        self.0 = Some(renderer);
        Ok(())
    }
}

impl Output {
    /// Frames a second, unless it is told otherwise.
    pub const RATE: u32 = 48_000;

    pub fn set_rate(&mut self, rate: u32) {
        self.0.on_change_sample_rate(rate);
    }

    /// With the next frames, left and right in turn, from -1 to 1.
    pub fn fill(&mut self, samples: &mut [f32]) {
        self.0.on_start_processing();
        self.0.process(samples, 2);
    }
}

impl Mixer {
    /// The volumes are amplitudes from 0 to 1: of all but the music, and of that.
    pub fn new(volumes: [f64; 2]) -> (Self, Output) {
        // Many loud sounds at once are turned down, where they would otherwise be clipped.
        let limiter = CompressorBuilder::new()
            .threshold(-3.0)
            .ratio(20.0)
            .attack_duration(Duration::from_micros(100))
            .release_duration(Duration::from_millis(200));
        let main_track_builder = MainTrackBuilder::new().with_effect(limiter);
        let settings = AudioManagerSettings { main_track_builder, ..Default::default() };
        let Ok(mut manager) = AudioManager::<Detached>::new(settings);
        let output = Output(manager.backend_mut().0.take().expect("the manager has started it"));
        let [sound_track, music_track] = volumes.map(|volume| {
            let track = TrackBuilder::new().volume(decibels(volume)).sound_capacity(MOST_VOICES);
            manager.add_sub_track(track).expect("a new manager has room for two tracks")
        });
        let (listener, music, loops, cues, world) = Default::default();
        let _manager = manager;
        (Self { _manager, sound_track, music_track, listener, music, loops, cues, world }, output)
    }

    pub fn set_volumes(&mut self, [sounds, music]: [f64; 2]) {
        let tween = Tween { duration: Duration::from_secs_f64(GLIDE), ..Tween::default() };
        self.sound_track.set_volume(decibels(sounds), tween);
        self.music_track.set_volume(decibels(music), tween);
    }

    /// The same piece goes on unbroken.
    pub fn set_music(&mut self, music: Option<&Loop>) {
        let old = self.music.take_if(|old| music.is_none_or(|new| new.file != old.clip));
        let is_change = old.map(|mut old| old.glide(Blend::default(), CROSSFADE)).is_some();
        let Some(Loop { file, volume }) = music else { return };
        let handle = self.music.get_or_insert_with(|| {
            let playing = Playing { is_mono: false, ..looping(0.0) };
            start(&mut self.music_track, file, playing)
        });
        handle.glide(Blend::plain(*volume), if is_change { CROSSFADE } else { GLIDE });
    }

    /// Has the sound be that of a game as it now is, and plays what that has cued.
    pub fn follow(&mut self, game: &mut Game) {
        if self.world.replace(game.world().id) != Some(game.world().id) {
            self.cues.iter_mut().for_each(|cue| cue.0 = None);
        }
        self.cues.retain(|(_, handle)| !handle.has_ended());
        let mut new = Vec::from_iter(game.effects.cues.drain(..));
        // Ten pick-ups in one tick are one sound, and not one that is ten times as loud.
        new.dedup_by(|a, b| (&a.clip, a.from, a.manner.pitch) == (&b.clip, b.from, b.manner.pitch));
        let place = |cue: &Cue| {
            cue.from.map(|it| Emitter { room: it.room, at: it.at, range: cue.manner.range })
        };

        let loops = Vec::from_iter(loops(game));
        let old = self.cues.iter().filter_map(|cue| Some(cue.0?.0));
        let emitters = old.chain(new.iter().filter_map(place));
        let emitters = emitters.chain(loops.iter().map(|it| it.emitter)).collect();
        let mut blends = self.listener.hear(game, emitters).to_vec().into_iter();
        let mut next = |volume| blends.next().unwrap_or_default().times(volume);

        for (from, handle) in &mut self.cues {
            from.iter().for_each(|&(_, volume)| handle.glide(next(volume), GLIDE));
        }
        for cue in &new {
            let (from, volume, pitch) = (place(cue), cue.manner.volume, cue.manner.pitch);
            let blend = from.map_or(Blend::plain(volume), |_| next(volume));
            let playing =
                Playing { loops: false, is_mono: from.is_some(), pitch, from: 0.0, blend };
            let handle = start(&mut self.sound_track, &cue.clip, playing);
            self.cues.push((from.map(|emitter| (emitter, volume)), handle));
        }
        let extra = self.cues.drain(..self.cues.len().saturating_sub(MOST_CUES));
        extra.for_each(|(_, mut handle)| handle.glide(Blend::default(), GLIDE));

        let heard = loops.into_iter().map(|it| (next(it.volume), it));
        let heard = heard.filter(|(blend, _)| blend.loudness() > 0.0).collect();
        self.set_loops(heard, game.ticks() as f64 * Game::TICK);
    }

    /// Ends the loops of a game that is paused or left. The music goes on.
    pub fn hush(&mut self) {
        self.set_loops(Vec::new(), 0.0);
    }

    /// One that comes into earshot has been playing since the level began, `time` ago.
    fn set_loops(&mut self, mut heard: Vec<(Blend, Looping<'_>)>, time: f64) {
        heard.sort_by(|a, b| b.0.loudness().total_cmp(&a.0.loudness()));
        let mut old = std::mem::take(&mut self.loops);
        for (blend, Looping { owner, clip, .. }) in heard.into_iter().take(MOST_LOOPS) {
            let mut handle = match old.iter().position(|it| (it.0, &it.1.clip) == (owner, clip)) {
                Some(place) => old.swap_remove(place).1,
                None => start(&mut self.sound_track, clip, looping(time)),
            };
            handle.glide(blend, GLIDE);
            self.loops.push((owner, handle));
        }
        old.into_iter().for_each(|(_, mut handle)| handle.glide(Blend::default(), GLIDE));
    }
}

fn decibels(amplitude: f64) -> Decibels {
    Decibels((20.0 * amplitude.log10() as f32).max(Decibels::SILENCE.0))
}

/// Silent at first.
fn looping(from: f64) -> Playing {
    Playing { loops: true, is_mono: true, pitch: 1.0, from, blend: Blend::default() }
}

/// With the track full, as when a device has stalled, the voice has ended at once.
fn start(track: &mut TrackHandle, clip: &Clip, playing: Playing) -> Handle {
    let (voice, handle) = voice(clip.clone(), playing);
    _ = track.play(voice);
    handle
}
