"""The instruments and filters that every built-in sound is made with."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

RATE = 22050

Wave = NDArray[np.float64]
# Plays a frequency in hertz for a number of seconds.
Instrument = Callable[[float, float], Wave]
# A wave and the second at which it starts.
Cue = tuple[float, Wave]


def hertz(note: str) -> float:
    """The frequency of a note such as A4 or F#5."""
    semitone = "C D EF G A B".index(note[0]) + note.count("#") - note.count("b")
    return 440 * 2 ** ((semitone - 9) / 12 + int(note[-1]) - 4)


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def sine(cycles: Wave) -> Wave:
    return np.sin(2 * np.pi * cycles)


def faded(wave: Wave, attack: float, release: float) -> Wave:
    """The wave, rising from zero and falling to it over the given seconds."""
    t = np.arange(len(wave)) / RATE
    ramp = np.minimum(t / attack, 1) * np.minimum(t[::-1] / release, 1)
    return wave * np.sin(ramp * np.pi / 2) ** 2


def filtered(wave: Wave, low: float, high: float) -> Wave:
    """The band between two frequencies. The wave is taken to repeat, so a loop stays whole."""
    f = np.fft.rfftfreq(len(wave), 1 / RATE)
    gain = f**2 / np.sqrt((f**4 + low**4) * (1 + (f / high) ** 4))
    return np.fft.irfft(np.fft.rfft(wave) * gain, len(wave))


def noise(seconds: float, low: float, high: float, seed: int = 0) -> Wave:
    """A band of noise that peaks near 1."""
    band = filtered(np.random.default_rng(seed).normal(size=len(clock(seconds))), low, high)
    return band / (3 * band.std())


def mix(*cues: Cue) -> Wave:
    total = np.zeros(max(round(start * RATE) + len(wave) for start, wave in cues))
    for start, wave in cues:
        total[round(start * RATE) :][: len(wave)] += wave
    return total


def looped(seconds: float, cues: Iterable[Cue]) -> Wave:
    """A mix in which whatever rings past the end is heard at the beginning."""
    wave, length = mix(*cues), round(seconds * RATE)
    return np.pad(wave, (0, -len(wave) % length)).reshape(-1, length).sum(axis=0)


def echo(wave: Wave, seconds: float, seed: int = 0) -> Wave:
    """What a room gives back of a wave that repeats. It dies away in the given seconds."""
    response = faded(noise(seconds, 200, 3000, seed) * 1000 ** (-clock(seconds) / seconds), 0.03, 0.05)
    response /= np.linalg.norm(response)
    return np.fft.irfft(np.fft.rfft(wave) * np.fft.rfft(response, len(wave)), len(wave))


def struck(*partials: tuple[float, float, float], attack: float = 0.002) -> Instrument:
    """An instrument whose partials die away. Each has a ratio, a strength and a share of the time."""

    def play(pitch: float, seconds: float) -> Wave:
        t = clock(seconds)
        wave = np.zeros_like(t)
        for ratio, strength, share in partials:
            if pitch * ratio < 0.4 * RATE:
                wave += strength * sine(pitch * ratio * t) * np.exp(-4 * t / (seconds * share))
        return faded(wave, attack, seconds / 4)

    return play


marimba = struck((1, 1, 1), (2, 0.12, 0.6), (4, 0.3, 0.25), (9.2, 0.06, 0.08))
bell = struck((1, 1, 1), (2, 0.3, 0.6), (3, 0.1, 0.4), (5.4, 0.06, 0.12))
metal = struck((1, 1, 1), (2.76, 0.5, 0.6), (5.4, 0.25, 0.3), attack=0.001)
wood = struck((1, 1, 1), (1.58, 0.6, 0.7), (2.57, 0.5, 0.5), (4.3, 0.3, 0.3), attack=0.001)
harp = struck(*((n, n**-1.7, n**-0.7) for n in range(1, 8)), attack=0.005)
bass = struck(*((n, n**-1.2, n**-0.6) for n in range(1, 10)), attack=0.008)


def reed(pitch: float, seconds: float) -> Wave:
    """A hollow held note, whose vibrato grows."""
    t = clock(seconds)
    cycles = pitch * (t + 0.0001 * np.minimum(t / 0.5, 1) * sine(5.5 * t))
    wave = sine(cycles) + 0.15 * sine(2 * cycles) + 0.3 * sine(3 * cycles) + 0.1 * sine(5 * cycles)
    return faded(wave * (0.6 + 0.4 * np.exp(-8 * t)), 0.015, 0.06)


def pad(pitch: float, seconds: float) -> Wave:
    """A soft note that swells and fades."""
    t = clock(seconds)
    wave = sine(pitch * t) + 0.3 * sine(pitch * 1.004 * t) + 0.2 * sine(pitch * 1.997 * t)
    return faded(wave, seconds / 3, seconds / 2)


def glide(start: float, end: float, seconds: float, edge: float = 0) -> Wave:
    """A dying tone that slides between two frequencies. `edge` adds overtones."""
    t = clock(seconds)
    cycles = np.cumsum(start * (end / start) ** (t / seconds)) / RATE
    wave = sine(cycles + edge / 6 * sine(cycles))
    return faded(wave * np.exp(-3 * t / seconds), 0.002, seconds / 3)


def puff(seconds: float, low: float, high: float, seed: int = 0) -> Wave:
    """Noise that starts at once and dies away."""
    return faded(noise(seconds, low, high, seed) * np.exp(-5 * clock(seconds) / seconds), 0.001, seconds / 4)


def whoosh(start: float, end: float, seconds: float) -> Wave:
    """Air that swells and fades as its pitch slides."""
    t = clock(seconds)
    cycles = np.cumsum(start * (end / start) ** (t / seconds)) / RATE
    return faded(noise(seconds, 20, min(start, end) / 2) * sine(cycles), seconds * 0.35, seconds * 0.65)


def run(instrument: Instrument, notes: str, step: float, ring: float) -> Wave:
    """Notes that start `step` seconds apart and last `ring` seconds each."""
    return mix(*((i * step, instrument(hertz(note), ring)) for i, note in enumerate(notes.split())))
