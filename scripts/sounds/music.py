"""Pieces that repeat. A score has a word for each quaver: a note, `-` to hold it or `.` to rest."""

import re
from dataclasses import dataclass

import numpy as np
from synth import Cue, Instrument, Wave, bass, bell, echo, glide, harp, hertz, looped, marimba, pad, puff, reed, wood


@dataclass
class Part:
    instrument: Instrument
    score: str
    level: float
    # From -1 on the left to 1 on the right.
    pan: float = 0
    # Seconds that a note goes on after its written length.
    ring: float = 0


def perform(parts: list[Part], quaver: float, bar: int, room: float) -> Wave:
    """The parts in stereo, in a room of the given share. A short score repeats."""
    scores = [re.findall(r"[^\s|]+", part.score) for part in parts]
    length = max(map(len, scores))
    touch = np.random.default_rng(2)
    channels = np.zeros((2, 1))
    for part, score in zip(parts, scores, strict=True):
        if len(score) % bar or length % len(score):
            raise ValueError(f"a score of {len(score)} quavers does not fit: {part.score}")
        words = score * (length // len(score))
        cues: list[Cue] = []
        for i, word in enumerate(words):
            if word not in ("-", "."):
                held = next(n for n, later in enumerate([*words[i + 1 :], "."], 1) if later != "-")
                stress = (0.8 if i % 2 else 1) * touch.uniform(0.88, 1)
                cues.append((i * quaver, stress * part.instrument(hertz(word), held * quaver + part.ring)))
        sides = np.sqrt([1 - part.pan, 1 + part.pan])
        channels = channels + np.outer(sides, part.level * looped(length * quaver, cues))
    return np.stack([side + room * echo(side, 2, seed) for seed, side in enumerate(channels)], axis=1)


def figure(chords: str, pattern: str) -> str:
    """A bar for each chord. The pattern's digits pick the chord's notes."""
    bars = [chord.split() for chord in chords.split("|")]
    return " ".join(notes[int(word)] if word.isdigit() else word for notes in bars for word in pattern.split())


def calm() -> Wave:
    """A slow waltz in D major: a phrase, its answer, and a middle that leads back."""
    melody = """
        F#5 - - - A5 -    | E5 - - - C#5 -   | D5 - - E5 F#5 -   | B4 - - - - -     |
        A4 - D5 - F#5 -   | G5 - - F#5 E5 -  | D5 - - - E5 F#5   | E5 - - - - -     |
        F#5 - - - A5 -    | C#6 - - - A5 -   | B5 - - A5 F#5 -   | D5 - - - . E5    |
        F#5 - A5 - D5 -   | E5 - - D5 C#5 -  | D5 - - - - -      | . . . . F#4 A4   |
        B4 - - D5 G5 -    | F#5 - - - C#5 -  | E5 - - G5 B5 -    | A5 - - - F#5 -   |
        G5 - - F#5 D5 -   | Bb4 - - - D5 -   | E5 - - - - -      | . . A4 - C#5 E5  """
    chords = """
        D3 A3 D4 F#4   | C#3 A3 C#4 E4  | B2 F#3 B3 D4   | G2 G3 B3 D4   |
        F#2 F#3 A3 D4  | E2 G3 B3 E4    | G2 G3 B3 D4    | A2 A3 C#4 E4  |
        D3 A3 D4 F#4   | F#2 A3 C#4 F#4 | B2 B3 D4 F#4   | G2 G3 B3 D4   |
        A2 A3 D4 F#4   | A2 G3 A3 E4    | D3 A3 D4 F#4   | D3 F#3 A3 D4  |
        G2 G3 B3 D4    | F#2 F#3 A3 C#4 | E2 G3 B3 E4    | F#2 A3 D4 F#4 |
        G2 G3 B3 D4    | G2 G3 Bb3 E4   | A2 A3 D4 E4    | A2 G3 C#4 E4  """
    parts = [
        Part(bell, melody, 0.75, pan=0.2, ring=0.9),
        Part(harp, figure(chords, ". 1 2 3 2 ."), 0.4, pan=-0.35, ring=0.8),
        Part(harp, figure(chords, "0 - - - - -"), 0.75, ring=0.5),
        Part(pad, figure(chords, "1 - - - - -"), 0.09, pan=0.4, ring=0.4),
        Part(pad, figure(chords, "3 - - - - -"), 0.07, pan=-0.2, ring=0.4),
    ]
    return perform(parts, quaver=1 / 3, bar=6, room=0.35)


def tense() -> Wave:
    """A chase in B minor: the tune on tiptoe, a rising middle, and the tune in full cry."""
    tiptoe = """
        B4 . . D5 . . F#5 .   | F5 F#5 . D5 . . . .   | B4 . . D5 . . G5 .    | F#5 G5 . D5 . . . .   |
        E5 . . G5 . . B5 .    | A5 G5 . E5 . . G5 .   | F#5 . . C#5 . . E5 .  | D5 C#5 . A#4 . . . .  |"""
    sung = """
        G4 - - - - - B4 -     | A4 - - - - - C#5 -    | D5 - - C#5 - - B4 -   | F#4 - - - - - . .     |
        G4 - - B4 - - E5 -    | G5 - - - E5 - C5 -    | C#5 - - - - - B4 -    | A#4 - - - C#5 - - .   |
        B4 - - D5 - - F#5 -   | F5 F#5 - D5 - - . .   | B4 - - D5 - - G5 -    | F#5 G5 - B5 - - . .   |
        B5 - - G5 - - E5 -    | G5 - - E5 - - C5 -    | C#5 - - F#5 - - E5 -  | C#5 - - - A#4 - . .   |"""
    chords = """
        B1 B2 F#3 B3 D4   | B1 B2 F#3 B3 D4   | G1 G2 G3 B3 D4      | G1 G2 G3 B3 D4      |
        E2 E3 G3 B3 E4    | E2 E3 G3 B3 E4    | F#2 F#3 F#3 A#3 C#4 | F#2 F#3 F#3 A#3 E4  |
        E2 E3 G3 B3 E4    | A1 A2 A3 C#4 E4   | B1 B2 F#3 B3 D4     | D2 D3 F#3 A3 D4     |
        E2 E3 G3 B3 E4    | C2 C3 G3 C4 E4    | F#2 F#3 F#3 B3 C#4  | F#2 F#3 F#3 A#3 C#4 |
        B1 B2 F#3 B3 D4   | B1 B2 F#3 B3 D4   | G1 G2 G3 B3 D4      | G1 G2 G3 B3 D4      |
        E2 E3 G3 B3 E4    | C2 C3 G3 C4 E4    | F#2 F#3 F#3 A#3 C#4 | F#2 F#3 F#3 A#3 E4  """
    parts = [
        Part(marimba, tiptoe + " ." * 128, 0.9, pan=0.2, ring=0.25),
        Part(reed, ". " * 64 + sung, 0.42, pan=0.2),
        Part(marimba, figure(chords, "2 3 4 2 3 4 3 4"), 0.36, pan=-0.4, ring=0.1),
        Part(bass, figure(chords, "0 - 1 0 - 1 0 1"), 0.65, ring=0.08),
        Part(lambda f, s: glide(2.5 * f, 0.7 * f, s), "B1 . . . B1 . . .  B1 . . . B1 . . B1", 0.6),
        Part(wood, ". . B4 . . . B4 .", 0.22, pan=0.3, ring=-0.13),
        Part(lambda f, s: puff(s, f, 1.5 * f), ". B7 . B7 . B7 . B7", 0.1, pan=-0.2, ring=-0.14),
    ]
    return perform(parts, quaver=0.21, bar=8, room=0.16)


def piano() -> Wave:
    """Eight bars that someone practises, in mono, to be placed in a room."""
    melody = """
        A4 - D5 E5 F#5 D5  | G5 - B4 - D5 -   | C#5 - E5 F#5 G5 E5 | F#5 - D5 - A4 -  |
        B4 - D5 E5 F#5 B5  | G5 - E5 - B4 -   | A4 D5 F#5 - E5 -   | D5 - - - . .     """
    chords = "D3 F#3 A3 | D3 G3 B3 | A2 G3 A3 | D3 F#3 A3 | B2 F#3 B3 | E3 G3 B3 | A2 A3 G3 | D3 F#3 A3"
    parts = [Part(harp, melody, 1, ring=0.5), Part(harp, figure(chords, "0 - 1 - 2 -"), 0.6, ring=0.7)]
    return perform(parts, quaver=0.25, bar=6, room=0.25).mean(axis=1)


def seaside() -> Wave:
    """A jig in D major: the tune on the marimba, and its second half on a pipe."""
    first = """
        A4 - D5 F#5 - D5   | E5 - F#5 D5 - .   | B4 - D5 G5 - F#5   | E5 - - A4 - .     |
        A4 - D5 F#5 - A5   | B5 - A5 G5 - F#5  | E5 F#5 G5 C#5 - E5 | D5 - - . . .      |"""
    second = """
        B4 - - F#5 - -     | E5 - D5 C#5 - A4  | B4 - - D5 - G5     | F#5 - - - - .     |
        G5 - - E5 - B4     | F#5 - - D5 - A4   | G#4 - B4 E5 - D5   | C#5 - - - - .     |"""
    home = """
        D3 A2 F#3 A3 D4 | D3 A2 F#3 A3 D4 | G2 D3 G3 B3 D4 | A2 E3 A3 C#4 E4 |
        D3 F#2 F#3 A3 D4 | G2 B2 G3 B3 D4 | A2 E2 G3 C#4 E4 | D3 A2 F#3 A3 D4 |"""
    away = """
        B2 F#2 F#3 B3 D4 | A2 F#2 F#3 A3 C#4 | G2 B2 G3 B3 D4 | D3 A2 F#3 A3 D4 |
        E2 G2 G3 B3 E4 | F#2 A2 F#3 A3 D4 | E2 G#2 G#3 B3 D4 | A2 C#3 G3 A3 E4 |"""
    chords, rest = (home + away + home).rstrip("|"), " . " * 48
    parts = [
        Part(marimba, first + rest + first, 0.9, pan=0.2, ring=0.3),
        Part(reed, rest + second + rest, 0.33, pan=0.2),
        Part(lambda f, s: bell(2 * f, s), rest + rest + first, 0.16, pan=0.5, ring=0.3),
        Part(harp, figure(chords, "0 - - 1 - -"), 0.8, ring=0.1),
        *(Part(harp, figure(chords, f". . {n} . . {n}"), 0.24, pan=-0.35, ring=0.15) for n in (2, 3, 4)),
        Part(lambda f, s: puff(s, f, 1.5 * f), "B7 . B7 B7 . B7", 0.06, pan=-0.2, ring=-0.17),
    ]
    return perform(parts, quaver=0.25, bar=6, room=0.2)
