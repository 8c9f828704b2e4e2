"""Sounds that play once. Their notes are from D major, which suits all the music."""

import numpy as np
from synth import RATE, Wave, bell, echo, faded, glide, harp, marimba, metal, mix, puff, reed, run, whoosh, wood


def ringing(wave: Wave, seconds: float = 0.5) -> Wave:
    """The wave in a small room."""
    dry = np.pad(wave, (0, round(seconds * RATE / 2)))
    return faded(dry + 0.2 * echo(dry, seconds), 0.001, seconds / 2)


def effects() -> dict[str, Wave]:
    return {
        "pickup": ringing(run(bell, "A5 D6", 0.065, 0.35)),
        "key": ringing(mix((0, 0.45 * run(metal, "B6 E7 A6", 0.035, 0.14)), (0.1, run(bell, "F#5 A5 E6", 0.08, 0.6)))),
        "door-opened": ringing(
            mix(
                (0, wood(330, 0.07)),
                (0.03, 0.5 * whoosh(300, 900, 0.45)),
                (0.1, 0.7 * run(marimba, "D4 A4", 0.13, 0.4)),
            )
        ),
        "door-closed": ringing(
            mix(
                (0, 0.5 * whoosh(800, 300, 0.22)),
                (0, 0.5 * run(marimba, "A4 D4", 0.15, 0.3)),
                (0.15, wood(147, 0.22)),
                (0.15, 0.4 * puff(0.08, 200, 1500)),
            )
        ),
        "plate-pressed": mix((0, 0.6 * wood(220, 0.08)), (0.01, run(marimba, "A4 D5", 0.055, 0.25))),
        "plate-released": mix((0, run(marimba, "B4 F#4", 0.055, 0.2)), (0.07, 0.3 * wood(440, 0.05))),
        "refused": mix((0, glide(233, 220, 0.13, edge=2)), (0.14, glide(196, 175, 0.24, edge=2))),
        "goal": ringing(
            mix(
                (0, run(marimba, "D5 F#5 A5 B5", 0.09, 0.4)),
                (0.4, 0.7 * run(bell, "A5 D6 F#6", 0.02, 1.3)),
                (0.38, 0.6 * run(harp, "D3 A3 F#4", 0.02, 1.4)),
            ),
            0.9,
        ),
        "hit": mix((0, glide(520, 90, 0.3, edge=2.5)), (0, 0.9 * puff(0.16, 300, 3000)), (0, 0.5 * wood(165, 0.15))),
        "throw": mix((0, whoosh(600, 1900, 0.24)), (0.02, 0.2 * glide(330, 660, 0.18))),
        "shot": mix((0, glide(1500, 300, 0.18, edge=1)), (0, 0.5 * puff(0.04, 1000, 5000))),
        "bump": mix((0, glide(240, 130, 0.14, edge=0.8)), (0, 0.5 * wood(294, 0.08))),
        "portal": ringing(
            mix(
                (0, 0.7 * whoosh(300, 2400, 0.5)),
                (0, 0.6 * glide(147, 587, 0.4, edge=1)),
                (0.1, 0.35 * run(bell, "E5 A5 B5 E6 A6", 0.05, 0.35)),
            ),
            0.7,
        ),
        "lever": mix(
            (0, 0.5 * run(wood, "A5 B5 D6", 0.035, 0.03)), (0.12, wood(247, 0.16)), (0.12, 0.3 * metal(740, 0.25))
        ),
        "checkpoint": ringing(run(harp, "D4 A4 D5 F#5 A5", 0.06, 0.7), 0.8),
        "pop": mix((0, glide(380, 1300, 0.09)), (0, 0.3 * puff(0.015, 800, 4000))),
        "alert": ringing(mix((0, run(reed, "F#5", 0, 0.1)), (0.09, run(reed, "B5 C6", 0.005, 0.2) / 2)), 0.3),
        "click": wood(1175, 0.045),
    }


def beach_effects() -> dict[str, Wave]:
    cracks = [
        (0.03 * i**1.3, 0.85**i * mix((0, wood(f, 0.1)), (0, puff(0.05, f, 4000, i))))
        for i, f in enumerate([310, 520, 240, 680, 410, 290, 590])
    ]
    return {
        "bell": ringing(mix((0, bell(1175, 1.3)), (0, 0.5 * metal(1179, 1.1)), (0, 0.3 * bell(587, 1.4)))),
        "crash": ringing(mix((0, glide(190, 70, 0.3, edge=2)), (0, puff(0.4, 200, 2000)), *cracks), 0.3),
    }
