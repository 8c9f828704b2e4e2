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


def loops() -> dict[str, Wave]:
    return {make.__name__: make() for make in (hum, water, buzz, chimes, ticking)}
