//! Keeps a voice for each sound of a game that is heard, and mixes them.

use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

use super::blend::Blend;
use super::limiter::Limiter;
use super::listener::{Listener, Looping, Owner, loops};
use super::voice::{Handle, Playing, voice};
use crate::assets::Clip;
use crate::game::{Cue, Game};
use crate::level::Recording;
use crate::space::hearing::Emitter;

/// Of the loops, and of the sounds that play once.
const MOST_SOUNDS: usize = 32;
/// With room for those that are fading out.
const MOST_VOICES: usize = 256;
/// In seconds: for a sound to follow a change, and for one whose time is over to fade out.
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
    cues: Vec<(Cue, Handle)>,
    /// The game's, to which those belong.
    run: u64,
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
        let main_track_builder = MainTrackBuilder::new().with_effect(Limiter::default());
        let settings = AudioManagerSettings { main_track_builder, ..Default::default() };
        let Ok(mut manager) = AudioManager::<Detached>::new(settings);
        let output = Output(manager.backend_mut().0.take().expect("the manager has started it"));
        let [sound_track, music_track] = volumes.map(|volume| {
            let track = TrackBuilder::new().volume(decibels(volume)).sound_capacity(MOST_VOICES);
            manager.add_sub_track(track).expect("a new manager has room for two tracks")
        });
        let (listener, music, loops, cues, run) = Default::default();
        let _manager = manager;
        (Self { _manager, sound_track, music_track, listener, music, loops, cues, run }, output)
    }

    pub fn set_volumes(&mut self, [sounds, music]: [f64; 2]) {
        let tween = Tween { duration: Duration::from_secs_f64(GLIDE), ..Tween::default() };
        self.sound_track.set_volume(decibels(sounds), tween);
        self.music_track.set_volume(decibels(music), tween);
    }

    /// The same piece goes on unbroken.
    pub fn set_music(&mut self, music: Option<&Recording>) {
        let old = self.music.take_if(|old| music.is_none_or(|new| new.file != old.clip));
        let is_change = old.map(|mut old| old.glide(Blend::default(), CROSSFADE)).is_some();
        let Some(Recording { file, volume }) = music else { return };
        let handle = self.music.get_or_insert_with(|| {
            let playing = Playing { is_mono: false, ..looping(0.0) };
            start(&mut self.music_track, file, playing)
        });
        handle.glide(Blend::plain(*volume), if is_change { CROSSFADE } else { GLIDE });
    }

    /// Plays a clip once, apart from any game.
    pub fn sample(&mut self, clip: &Clip) {
        let playing = Playing { loops: false, blend: Blend::plain(1.0), ..looping(0.0) };
        start(&mut self.sound_track, clip, playing);
    }

    /// Has the sound be that of a game as it now is, and plays what that has cued.
    pub fn follow(&mut self, game: &mut Game) {
        if std::mem::replace(&mut self.run, game.run) != game.run {
            self.end_cues();
        }
        let stopped = std::mem::take(&mut game.effects.stopped);
        let ended = self.cues.extract_if(.., |it| {
            it.1.has_ended() || it.0.name.iter().any(|name| stopped.contains(name))
        });
        ended.for_each(|(_, mut handle)| handle.glide(Blend::default(), GLIDE));
        let mut new = std::mem::take(&mut game.effects.cues);
        for cue in self.cues.iter_mut().map(|it| &mut it.0).chain(&mut new) {
            cue.from = cue.carrier.and_then(|id| Some(game.actor(id).ok()?.pose)).or(cue.from);
        }
        let loops = Vec::from_iter(loops(game));
        let cues = self.cues.iter().map(|it| &it.0).chain(&new);
        let emitters = cues.filter_map(emitter).chain(loops.iter().map(|it| it.emitter)).collect();
        let mut blends = self.listener.hear(game, emitters).iter();
        let mut next = |volume| blends.next().expect("there is one for each").times(volume);
        let mut of_cue = |Cue { from, options, .. }: &Cue| {
            from.map_or(Blend::plain(options.volume), |_| next(options.volume))
        };

        self.cues.iter_mut().for_each(|(cue, handle)| handle.glide(of_cue(cue), GLIDE));
        let new = new.into_iter().map(|cue| (of_cue(&cue), cue)).collect();
        let loops = loops.into_iter().map(|it| (next(it.volume), it)).collect();
        self.add_cues(new);
        self.set_loops(loops, game.ticks() as f64 * Game::TICK);
    }

    /// For when there is no game. All but the music ends.
    pub fn leave(&mut self) {
        self.end_cues();
        self.set_loops(Vec::new(), 0.0);
    }

    fn end_cues(&mut self) {
        self.cues.drain(..).for_each(|(_, mut old)| old.glide(Blend::default(), CROSSFADE));
    }

    /// The game's loops end, its other sounds wait, and the music goes on.
    pub fn pause(&mut self) {
        self.cues.iter_mut().for_each(|(_, handle)| handle.hold(GLIDE));
        self.set_loops(Vec::new(), 0.0);
    }

    /// Of two that are equally loud, the older gives way.
    fn add_cues(&mut self, new: Vec<(Blend, Cue)>) {
        for (blend, cue) in loudest(new).rev() {
            let (is_mono, pitch) = (cue.from.is_some(), cue.options.pitch);
            let playing = Playing { loops: false, is_mono, pitch, from: 0.0, blend };
            let handle = start(&mut self.sound_track, &cue.clip, playing);
            self.cues.insert(0, (cue, handle));
        }
        self.cues.sort_by(|a, b| b.1.blend.loudness().total_cmp(&a.1.blend.loudness()));
        let extra = self.cues.drain(self.cues.len().min(MOST_SOUNDS)..);
        extra.for_each(|(_, mut handle)| handle.glide(Blend::default(), GLIDE));
    }

    /// One that comes into earshot has been playing since the level began, `time` ago.
    fn set_loops(&mut self, all: Vec<(Blend, Looping<'_>)>, time: f64) {
        let mut old = std::mem::take(&mut self.loops);
        old.retain(|(_, handle)| !handle.has_ended());
        for (blend, Looping { owner, clip, .. }) in loudest(all).filter(|it| it.0.loudness() > 0.0)
        {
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

fn emitter(cue: &Cue) -> Option<Emitter> {
    cue.from.map(|pose| Emitter { room: pose.room, at: pose.at, range: cue.options.range })
}

/// As many as are played, the loudest first.
fn loudest<T>(mut sounds: Vec<(Blend, T)>) -> impl DoubleEndedIterator<Item = (Blend, T)> {
    sounds.sort_by(|a, b| b.0.loudness().total_cmp(&a.0.loudness()));
    sounds.into_iter().take(MOST_SOUNDS)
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
