"""Writes the built-in sounds into sounds/. Needs numpy and oggenc. Every run gives the same files."""

import subprocess
from pathlib import Path

import numpy as np
from effects import effects
from loops import loops
from music import music
from synth import RATE, Wave, faded, filtered

FOLDER = Path(__file__).resolve().parents[2] / "sounds"
PEAK = 0.5


def levelled(wave: Wave, decibels: float) -> Wave:
    """The wave with its loudest fifth of a second at the given level, or as near as PEAK allows."""
    window = RATE // 5
    mono = wave.reshape(len(wave), -1).mean(axis=1)
    # The ear, like a small speaker, makes little of the bass.
    energy = np.cumsum(filtered(np.pad(mono, window), 150, RATE) ** 2)
    loudest = np.sqrt((energy[window:] - energy[:-window]).max() / window)
    return wave * min(10 ** (decibels / 20) / loudest, PEAK / np.abs(wave).max())


def settled(wave: Wave) -> Wave:
    """An effect with no offset, which begins and ends in silence."""
    centred = filtered(np.pad(wave, (0, RATE // 10)), 30, RATE)[: len(wave)]
    return np.pad(faded(centred, 0.001, 0.01), (RATE // 250, RATE // 50))


def joined(wave: Wave) -> Wave:
    """A loop with no offset, turned back by a moment so that it begins and ends nearest to zero."""
    wave = wave - wave.mean(axis=0)
    size = np.abs(wave.reshape(len(wave), -1)).max(axis=1)[-RATE // 10 : -RATE // 50]
    return np.roll(wave, RATE // 10 - 1 - int(np.argmin(size[:-1] + size[1:])), axis=0)


def write(path: Path, wave: Wave, quality: float) -> None:
    raw = ["--raw", f"--raw-rate={RATE}", f"--raw-chan={wave.ndim}"]
    command = ["oggenc", "--quiet", "--serial=1", f"--quality={quality}", *raw, f"--output={path}", "-"]
    subprocess.run(command, input=np.round(wave * 32767).astype("<i2").tobytes(), check=True)


def main() -> None:
    for name, wave in effects().items():
        write(FOLDER / f"{name}.ogg", levelled(settled(wave), -17), quality=2)
    for name, wave in loops().items():
        write(FOLDER / f"{name}.ogg", levelled(joined(wave), -20), quality=1)
    for name, wave in music().items():
        write(FOLDER / f"{name}.ogg", levelled(joined(wave), -24), quality=0)


if __name__ == "__main__":
    main()
