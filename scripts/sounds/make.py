"""Writes the built-in sounds and those of the built-in levels, the same each time. Needs numpy and vorbis-tools."""

import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np
from effects import beach_effects, effects
from loops import buzz, chimes, clack, fire, hum, purr, surf, ticking, water
from music import calm, piano, seaside, tense
from synth import RATE, Wave, faded, filtered

PROJECT = Path(__file__).resolve().parents[2]
PEAK = 0.5

Maker = Callable[[], Wave]


def levelled(wave: Wave, decibels: float) -> Wave:
    """The wave with its loudest fifth of a second at the given level, or as near as PEAK allows."""
    window = RATE // 5
    mono = wave.reshape(len(wave), -1).mean(axis=1)
    # The ear, like a small speaker, makes little of the bass.
    energy = np.cumsum(filtered(np.pad(mono, window), 150, RATE) ** 2)
    loudest = np.sqrt((energy[window:] - energy[:-window]).max() / window)
    return wave * min(10 ** (decibels / 20) / loudest, PEAK / np.abs(wave).max())


def settled(wave: Wave) -> Wave:
    """An effect with no offset, between silences that give the encoder room to ring."""
    centred = filtered(np.pad(wave, (0, RATE // 10)), 30, RATE)[: len(wave)]
    return np.pad(faded(centred, 0.001, 0.01), (RATE // 80, RATE // 50))


def encoded(wave: Wave, quality: float) -> bytes:
    raw = ["--raw", f"--raw-rate={RATE}", f"--raw-chan={wave.ndim}"]
    command = ["oggenc", "--quiet", "--serial=1", f"--quality={quality}", *raw, "-"]
    return subprocess.check_output(command, input=np.round(wave * 32767).astype("<i2").tobytes())


def seam(ogg: bytes, channels: int) -> float:
    """How sharply a loop bends where it joins, plus a little for beginning away from zero."""
    raw = subprocess.check_output(["oggdec", "--quiet", "--raw", "--output=-", "-"], input=ogg)
    wave = np.frombuffer(raw, "<i2").reshape(-1, channels) / 32768
    return np.abs(np.diff(np.roll(wave, 3, axis=0)[:6], 3, axis=0)).max() + np.abs(wave[0]).max() / 4


def encoded_loop(wave: Wave, quality: float) -> bytes:
    """The encoder's errors at the two ends do not match, so this tries many beginnings and keeps the smoothest."""
    wave = wave - wave.mean(axis=0)
    size = np.abs(wave.reshape(len(wave), -1)).max(axis=1)
    turns = sorted(range(RATE // 50, RATE // 5), key=lambda turn: size[-turn])[:48]
    tries = (encoded(np.roll(wave, turn, axis=0), quality) for turn in turns)
    return min(tries, key=lambda ogg: seam(ogg, wave.ndim))


def write(folder: str, once: dict[str, Wave], loops: list[Maker], music: list[Maker]) -> None:
    files = {name: encoded(levelled(settled(wave), -17), quality=2) for name, wave in once.items()}
    files |= {make.__name__: encoded_loop(levelled(make(), -20), quality=1) for make in loops}
    files |= {make.__name__: encoded_loop(levelled(make(), -26), quality=0) for make in music}
    for name, ogg in files.items():
        (PROJECT / folder / f"{name}.ogg").write_bytes(ogg)


if __name__ == "__main__":
    write("sounds", effects(), [hum, water, buzz, chimes, ticking], [calm, tense])
    write("levels/art", {}, [fire, purr, piano], [])
    write("levels/low-tide/sounds", beach_effects(), [clack, surf], [seaside])
