"""Sounds that repeat. Each frequency in them fits a whole number of times, so they have no seam."""

import numpy as np
from synth import Cue, Wave, bell, clock, echo, filtered, glide, hertz, looped, metal, noise, puff, sine, wood


def hum() -> Wave:
    """A drone on D and A, with each partial swelling at its own pace."""
    t = clock(4)
    partials = [(73.5, 0.5, 1), (147, 1, 2), (220.25, 0.6, 3), (294, 0.45, 1), (440.5, 0.25, 5), (588, 0.12, 2)]
    return np.sum([level * sine(f * t) * (1 + 0.4 * sine(swells * t / 4 + f)) for f, level, swells in partials], axis=0)


def water() -> Wave:
    """A brook: many bubbles, each rising in pitch, over a faint rush."""
    draws = np.random.default_rng(1).random((420, 3))
    bubbles: list[Cue] = []
    for start, size, level in draws:
        pitch = 2300 * 0.17**size
        bubbles.append((5 * start, (0.15 + level**3) * glide(pitch, 1.5 * pitch, 0.02 + 0.05 * size)))
    wave = looped(5, bubbles)
    return wave + 0.4 * echo(wave, 0.4) + 0.15 * noise(5, 300, 1800)


def buzz() -> Wave:
    """An insect's wings."""
    t = clock(2)
    cycles = 185 * t + 0.9 * sine(t) + 0.25 * sine(2.5 * t) + 0.05 * sine(11 * t)
    wave = np.sum([sine(n * cycles + n * n / 20) / n for n in range(1, 20)], axis=0)
    return filtered(wave * (1 + 0.2 * sine(1.5 * t) + 0.12 * sine(23 * t)), 250, 1500)


def chimes() -> Wave:
    """Wind chimes, with no long pause, so that a listener can steer by them."""
    starts = [0, 0.42, 0.61, 1.3, 1.75, 2.36, 2.52, 2.95, 3.6, 4.1, 4.28, 4.85, 5.4]
    notes = ["A5", "E6", "D6", "B5", "F#6", "A5", "D6", "A6", "E6", "B5", "F#6", "D6", "B6"]
    cues = [
        (start, (1 - 0.2 * (i % 3)) * (bell(hertz(note), 1.8) + 0.3 * metal(hertz(note) + 2, 1.8)))
        for i, (start, note) in enumerate(zip(starts, notes, strict=True))
    ]
    wave = looped(6, cues)
    return wave + 0.3 * echo(wave, 1.2)


def ticking() -> Wave:
    """A clock that ticks twice a second."""
    cues: list[Cue] = []
    for i, pitch in enumerate([1175, 880, 1160, 870]):
        start = 0.05 + i / 2
        cues += [
            (start, wood(pitch, 0.07)),
            (start, 0.5 * wood(pitch / 3, 0.12)),
            (start, puff(0.01, 2000, 6000, i) / 2),
        ]
    wave = looped(2, cues)
    return wave + 0.2 * echo(wave, 0.35)


def fire() -> Wave:
    """Logs that crackle over a low flutter."""
    draws = np.random.default_rng(3).random((70, 3))
    cracks = [
        (6 * start, (0.12 + level**5) * puff(0.008 + 0.03 * size, 2500 * 0.25**size, 5000, seed))
        for seed, (start, size, level) in enumerate(draws)
    ]
    return looped(6, cracks) + 0.16 * noise(6, 90, 450) * (1 + 0.7 * noise(6, 1, 9, seed=1))


def purr() -> Wave:
    """A cat that breathes in and out twice."""
    t = clock(5)
    breath = sine(0.4 * t)
    beats = (0.5 + 0.5 * sine(25 * t + 0.8 * breath)) ** 4
    return filtered(noise(5, 110, 500) * beats * breath**2 * (1 + 0.35 * breath), 90, 700)


def clack() -> Wave:
    """A lobster: hurrying feet, and claws that snap twice."""
    feet = [(0.04 + i / 8, 0.35 * wood(1300 + 170 * (i * 3 % 5), 0.03)) for i in range(16)]
    claws = [(start, wood(pitch, 0.09)) for start, pitch in [(0.1, 740), (0.23, 587), (1.1, 740), (1.23, 554)]]
    wave = looped(2, feet + claws)
    return wave + 0.2 * echo(wave, 0.3)


def surf() -> Wave:
    """Two waves, each a rumble that breaks into a hiss."""
    t = clock(9)
    phase = t / 4.5 + 0.06 * sine(t / 9)
    rumble, hiss = ((0.5 + 0.5 * sine(phase - lag + 0.1 * sine(phase - lag))) ** 2 for lag in (0.3, 0.45))
    return noise(9, 120, 600) * (0.25 + rumble) + 0.5 * noise(9, 700, 2200, seed=1) * (0.12 + hiss)
