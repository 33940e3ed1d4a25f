#!/usr/bin/env python3
"""Synthesises every sound and tune in this folder. It needs `pip install numpy soundfile`."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

Wave = NDArray[np.float64]
RATE = 32_000
NOISE = np.random.default_rng(1)


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE)) / RATE


def hertz(note: float) -> float:
    """The frequency of a MIDI note number."""
    return 440.0 * 2.0 ** ((note - 69.0) / 12.0)


def shaped(wave: Wave, attack: float, decay: float, release: float = 0.02) -> Wave:
    """Fades in, dies away by 1/e every `decay` seconds, and ends on silence."""
    t = np.arange(len(wave)) / RATE
    return wave * np.minimum(t / attack, 1) * np.exp(-t / decay) * np.minimum(t[::-1] / release, 1)


def glide(start: float, end: float, seconds: float, quickness: float) -> Wave:
    """A sine that slides from one frequency towards another."""
    frequency = end + (start - end) * np.exp(-clock(seconds) * quickness)
    return np.sin(2 * np.pi * np.cumsum(frequency) / RATE)


def hiss(seconds: float, low: float, high: float) -> Wave:
    """Noise between two frequencies."""
    count = len(clock(seconds))
    bins = np.fft.rfftfreq(count, 1 / RATE) + 1e-6
    band = 1 / (1 + (low / bins) ** 4) / (1 + (bins / high) ** 4)
    wave = np.fft.irfft(np.fft.rfft(NOISE.standard_normal(count)) * band, count)
    return wave / np.abs(wave).max()


def bell(note: float, seconds: float) -> Wave:
    t = clock(seconds)
    phase = 2 * np.pi * hertz(note) * t
    return shaped(np.sin(phase + 1.4 * np.exp(-9 * t) * np.sin(2 * phase)), 0.003, seconds / 4)


def reed(note: float, seconds: float, brightness: float) -> Wave:
    """A sawtooth whose overtones die before its root does."""
    t = clock(seconds)
    partials = (np.sin(2 * np.pi * hertz(note) * n * t) / n * np.exp(-t * (n - 1) / brightness) for n in range(1, 9))
    return np.sum(list(partials), axis=0)


def pad(note: float, seconds: float) -> Wave:
    voices = reed(note - 0.06, seconds, 3.0) + reed(note + 0.06, seconds, 3.0)
    return shaped(voices, seconds / 4, seconds * 2, seconds / 3)


class Track:
    """A stereo mix. In a loop, whatever runs past the end comes in again at the start."""

    def __init__(self, seconds: float, loops: bool = False) -> None:
        self.samples: Wave = np.zeros((len(clock(seconds)), 2))
        self.loops = loops

    def add(self, wave: Wave, at: float = 0.0, gain: float = 1.0, pan: float = 0.0) -> "Track":
        places = round(at * RATE) + np.arange(len(wave))
        kept = np.full(len(wave), True) if self.loops else places < len(self.samples)
        sides = np.sqrt([(1 - pan) / 2, (1 + pan) / 2]) * gain
        np.add.at(self.samples, places[kept] % len(self.samples), np.outer(wave[kept], sides))
        return self

    def echo(self, wave: Wave, at: float, gain: float, delay: float) -> "Track":
        for bounce, pan in enumerate([0.0, -0.7, 0.7, -0.4]):
            self.add(wave, at + bounce * delay, gain * 0.42**bounce, pan)
        return self

    def save(self, name: str, peak: float) -> None:
        samples = self.samples * peak / np.abs(self.samples).max()
        if not self.loops:
            samples *= np.minimum(np.arange(len(samples))[::-1] / (0.02 * RATE), 1)[:, None]
        path = Path(__file__).parent / f"{name}.ogg"
        path.parent.mkdir(exist_ok=True)
        with soundfile.SoundFile(path, "w", RATE, 2, compression_level=0.8 if self.loops else 0.7) as file:
            for second in np.array_split(samples, len(samples) // RATE + 1):
                file.write(second)


def run(notes: Sequence[float], gap: float, voice: Callable[[float], Wave], seconds: float) -> Track:
    track = Track(seconds)
    for index, note in enumerate(notes):
        track.echo(voice(note), index * gap, 1.0, 0.11)
    return track


def boom(seconds: float, pitch: float, crackle: float) -> Track:
    thud = shaped(glide(pitch * 4, pitch, seconds, 18), 0.002, seconds / 4)
    return Track(seconds).add(thud).add(shaped(hiss(seconds, 150, crackle), 0.002, seconds / 6), gain=1.1)


# Chords in D minor: a bass note, then four for the upper voices.
D_MINOR = (38, 62, 65, 69, 76)
B_FLAT = (34, 62, 65, 70, 77)
F_MAJOR = (41, 60, 65, 69, 79)
C_MAJOR = (36, 60, 64, 67, 74)
G_MINOR = (43, 62, 67, 70, 77)
A_SEVENTH = (33, 61, 64, 69, 79)


def menu_music() -> Track:
    bar = 4.0
    chords = [D_MINOR, B_FLAT, F_MAJOR, C_MAJOR, D_MINOR, G_MINOR]
    track = Track(bar * len(chords), loops=True)
    for number, (bass, *upper) in enumerate(chords):
        for voice, note in enumerate([bass + 12, *upper[:3]]):
            track.add(pad(note, bar * 1.4), number * bar, 0.16, (voice - 1.5) * 0.4)
        for eighth, voice in [(0, 3), (3, 2), (5, 1)] if number % 2 else [(0, 2), (2, 3), (6, 0)]:
            track.echo(bell(upper[voice] + 12, 2.0), (number + eighth / 8) * bar, 0.13, 0.375)
    return track


def swarm_music() -> Track:
    step = 60 / 120 / 4
    chords = [D_MINOR, B_FLAT, F_MAJOR, C_MAJOR, D_MINOR, B_FLAT, G_MINOR, A_SEVENTH] * 2
    tune = [(81, 77, 76), (77, 74, 77), (81, 84, 81), (79, 76, 72), (74, 77, 81), (86, 84, 82), (82, 79, 77), (76, 79, 73)]
    track = Track(16 * step * len(chords), loops=True)
    kick = shaped(glide(150, 46, 0.3, 35), 0.002, 0.09)
    for number, (bass, *upper) in enumerate(chords):
        start, is_full = number * 16 * step, number >= 8
        for voice, note in enumerate(upper[:3]):
            track.add(pad(note - 12, 20 * step), start, 0.07, (voice - 1) * 0.6)
        for index, voice in enumerate([0, 2, 1, 3, 2, 0, 3, 1] * 2):
            at = start + index * step
            pluck = shaped(reed(upper[voice], 0.3, 0.25), 0.003, 0.07)
            track.echo(pluck, at, 0.13 if index % 4 == 0 else 0.085, 3 * step)
            if index % 4 == 0:
                track.add(kick, at, 0.6)
            if index % 4 >= 2:
                track.add(shaped(reed(bass, 2 * step, 0.5), 0.004, 0.11), at, 0.3)
            if index % 4 == 2 or (is_full and index % 2 == 1):
                track.add(shaped(hiss(0.1, 6_000, 12_000), 0.001, 0.02), at, 0.16 if index % 2 == 0 else 0.07, 0.3)
            if is_full and index % 8 == 4:
                track.add(shaped(hiss(0.25, 900, 5_000), 0.002, 0.05), at, 0.35, -0.15)
        for index, note in zip([0, 6, 10], tune[number % 8] if is_full else ()):
            track.echo(bell(note, 1.2), start + index * step, 0.2, 3 * step)
    return track


def drive(chords: Sequence[Sequence[int]], tune: Sequence[Sequence[int]], tempo: float, kicks: Sequence[int]) -> Track:
    """A galloping bass and drums, with a lead of four notes a bar on the second time through."""
    step = 60 / tempo / 4
    track = Track(32 * step * len(chords), loops=True)
    kick = shaped(glide(170, 48, 0.25, 40), 0.002, 0.08)
    for number, (bass, *upper) in enumerate([*chords, *chords]):
        start = number * 16 * step
        for voice, note in enumerate(upper[:3]):
            track.add(pad(note - 12, 19 * step), start, 0.06, (voice - 1) * 0.7)
        for index in range(16):
            at = start + index * step
            if index % 4 != 1:
                track.add(shaped(reed(bass + 12 * (index % 8 == 6), step, 0.3), 0.003, 0.09), at, 0.3)
            if index in kicks:
                track.add(kick, at, 0.6)
            if index % 8 == 4:
                track.add(shaped(hiss(0.2, 700, 6_000), 0.002, 0.045), at, 0.4, 0.1)
            track.add(shaped(hiss(0.06, 7_000, 13_000), 0.001, 0.012), at, 0.13 if index % 4 == 2 else 0.05, -0.3)
            track.add(bell(upper[index % 4] + 12, 0.25), at, 0.045, 0.6 if index % 2 else -0.6)
        for index, note in zip([0, 6, 8, 12], tune[number % len(tune)] if number >= len(chords) else ()):
            lead = reed(note, 5 * step, 0.9) + reed(note + 0.1, 5 * step, 0.9)
            track.echo(shaped(lead, 0.01, 0.35, 0.1), start + index * step, 0.085, 3 * step)
    return track


def starfall() -> None:
    chords = [D_MINOR, D_MINOR, B_FLAT, C_MAJOR, F_MAJOR, C_MAJOR, G_MINOR, A_SEVENTH]
    tune = [(74, 77, 81, 79), (77, 76, 74, 69), (70, 74, 77, 82), (79, 76, 79, 84)]
    tune += [(81, 84, 81, 77), (79, 76, 72, 76), (74, 79, 82, 86), (85, 81, 79, 76)]
    drive(chords, tune, 140, [0, 8, 10]).save("starfall/music", 0.6)
    e_flat = (39, 63, 67, 70, 75)
    duel = [(74, 81, 80, 81), (82, 79, 75, 79), (86, 81, 77, 74), (73, 76, 81, 85)]
    drive([D_MINOR, e_flat, D_MINOR, A_SEVENTH], duel, 160, [0, 4, 8, 12, 14]).save("starfall/boss_music", 0.6)
    Track(0.08).add(shaped(glide(1_900, 500, 0.08, 45), 0.001, 0.025)).save("starfall/gun", 0.1)
    boom(0.25, 190, 6_000).save("starfall/pop", 0.35)
    boom(0.9, 62, 3_000).save("starfall/boom", 0.65)
    Track(0.06).add(shaped(hiss(0.06, 5_000, 11_000), 0.001, 0.015)).add(bell(98, 0.06), gain=0.4).save("starfall/graze", 0.2)
    boom(0.8, 75, 2_000).add(shaped(glide(900, 120, 0.5, 7), 0.002, 0.2), gain=0.6).save("starfall/hit", 0.8)
    run([77, 81, 84, 89], 0.05, lambda note: bell(note, 0.4), 0.9).save("starfall/pickup", 0.5)
    bomb = boom(2.0, 38, 1_200).add(shaped(hiss(1.8, 1_500, 9_000), 0.5, 0.6, 0.5), gain=0.5)
    for index, note in enumerate([74, 77, 81, 86, 89, 93]):
        bomb.echo(bell(note, 0.5), 0.25 + index * 0.12, 0.2, 0.11)
    bomb.save("starfall/bomb", 0.8)
    run([62, 68] * 3, 0.4, lambda note: shaped(reed(note, 0.38, 2.0), 0.03, 1.0, 0.08), 3.0).save("starfall/alarm", 0.4)
    run([62, 69, 74, 78, 81, 86, 90], 0.17, lambda note: bell(note, 1.6), 3.2).save("starfall/won", 0.6)
    boom(2.4, 40, 1_800).echo(shaped(glide(700, 60, 1.6, 2), 0.01, 0.6), 0.1, 0.5, 0.17).save("starfall/over", 0.8)


def swing_music() -> Track:
    """A lilting tune in F major, on a marimba over a plucked bass."""
    step = 60 / 112 / 3
    chords = [F_MAJOR, C_MAJOR, D_MINOR, B_FLAT, F_MAJOR, G_MINOR, C_MAJOR, F_MAJOR] * 2
    tune = [(77, 81, 84, 81, 77), (79, 76, 72, 76, 79), (81, 77, 74, 77, 81), (82, 81, 79, 77, 74)]
    tune += [(77, 81, 84, 89, 84), (86, 82, 79, 82, 86), (84, 82, 81, 79, 76), (77, 72, 77, 81, 77)]
    track = Track(12 * step * len(chords), loops=True)
    for number, (bass, *upper) in enumerate(chords):
        start = number * 12 * step
        for beat in range(4):
            at = start + 3 * beat * step
            track.add(shaped(reed(bass + 12 + 7 * (beat % 2), 0.4, 0.12), 0.004, 0.16), at, 0.34)
            track.add(shaped(hiss(0.1, 4_000, 9_000), 0.01, 0.025), at + 2 * step, 0.09, 0.4)
            for note in upper[:3]:
                track.add(shaped(reed(note, 0.2, 0.08), 0.003, 0.06), at + 2 * step, 0.07, -0.4)
        for index, note in zip([0, 3, 5, 6, 9], tune[number % 8]):
            track.echo(bell(note, 0.6), start + index * step, 0.24, 2 * step)
            if number >= 8:
                track.add(pad(note - 12, 4 * step), start + index * step, 0.06, 0.3)
    return track


def swing() -> None:
    swing_music().save("swing/music", 0.55)
    Track(0.25).add(shaped(hiss(0.25, 1_200, 5_000), 0.06, 0.06)).add(shaped(glide(400, 1_300, 0.2, 9), 0.02, 0.07), gain=0.4).save("swing/throw", 0.25)
    Track(0.14).add(shaped(glide(620, 260, 0.14, 50), 0.001, 0.03)).add(bell(89, 0.1), gain=0.3).save("swing/latch", 0.4)
    Track(0.5).add(shaped(hiss(0.5, 300, 2_200), 0.08, 0.14)).save("swing/boost", 0.4)
    Track(0.25).add(shaped(glide(240, 110, 0.25, 20), 0.004, 0.07)).save("swing/bump", 0.45)
    run([84, 89, 93, 96], 0.05, lambda note: bell(note, 0.45), 0.9).save("swing/star", 0.5)
    run([65, 69, 72, 77, 81, 84], 0.055, lambda note: shaped(reed(note, 0.2, 0.3), 0.004, 0.08), 0.9).save("swing/mushroom", 0.5)
    boom(0.35, 140, 3_000).add(shaped(glide(260, 900, 0.3, 10), 0.004, 0.1), 0.03).save("swing/stomp", 0.6)
    run([77, 81, 84, 89], 0.11, lambda note: bell(note, 0.8), 1.4).save("swing/praise", 0.5)
    boom(1.5, 80, 1_500).echo(shaped(glide(1_100, 190, 1.0, 2.5), 0.01, 0.45), 0.05, 0.6, 0.15).save("swing/over", 0.7)


def square(note: float, seconds: float, decay: float) -> Wave:
    """A square wave with its harshest overtones left out."""
    t = clock(seconds)
    return shaped(np.sum([np.sin(2 * np.pi * hertz(note) * n * t) / n for n in (1, 3, 5, 7)], axis=0), 0.003, decay)


def ledge_music() -> Track:
    """A walking tune for two square waves and a sine."""
    step = 60 / 126 / 2
    chords = [D_MINOR, F_MAJOR, G_MINOR, D_MINOR, B_FLAT, F_MAJOR, G_MINOR, A_SEVENTH] * 2
    tune = [(69, 74, 76, 77), (81, 79, 77, 72), (74, 79, 77, 76), (77, 74, 69, 74)]
    tune += [(70, 74, 77, 82), (81, 77, 72, 77), (79, 77, 76, 74), (76, 73, 69, 73)]
    track = Track(8 * step * len(chords), loops=True)
    for number, (bass, *upper) in enumerate(chords):
        start = number * 8 * step
        for index in range(8):
            at, low = start + index * step, hertz(bass + [12, 12, 19, 24][index % 4])
            track.add(shaped(glide(low, low, step, 1), 0.004, 0.2), at, 0.4)
            track.add(square(upper[[0, 1, 2, 1][index % 4]] - 12 * (number < 8), step, 0.07), at, 0.07, -0.5)
            track.add(shaped(hiss(0.1, 2_000 if index % 4 == 2 else 7_000, 11_000), 0.001, 0.018), at, 0.14 if index % 4 == 2 else 0.05, 0.3)
        for index, note in zip([0, 3, 4, 6], tune[number % 8]):
            track.echo(square(note, 2 * step, 0.25), start + index * step, 0.13, 1.5 * step)
    return track


def ledge() -> None:
    ledge_music().save("ledge/music", 0.55)
    Track(0.16).add(shaped(glide(260, 720, 0.16, 12), 0.003, 0.07)).save("ledge/jump", 0.3)
    Track(0.1).add(shaped(hiss(0.1, 100, 700), 0.002, 0.025)).save("ledge/land", 0.3)
    Track(0.25).add(bell(89, 0.1)).add(bell(93, 0.2), 0.045).save("ledge/coin", 0.3)
    run([74, 81, 86, 89, 93], 0.05, lambda note: square(note, 0.15, 0.06), 0.8).save("ledge/treasure", 0.35)
    boom(0.35, 110, 3_500).save("ledge/smash", 0.55)
    Track(0.2).add(shaped(glide(700, 160, 0.2, 25), 0.002, 0.06)).save("ledge/stomp", 0.5)
    Track(0.12).add(shaped(hiss(0.12, 3_000, 10_000), 0.01, 0.05)).save("ledge/sizzle", 0.25)
    run([69, 74, 81], 0.09, lambda note: bell(note, 0.7), 1.1).save("ledge/lamp", 0.45)
    run([74, 70, 67, 61, 50], 0.08, lambda note: square(note, 0.14, 0.08), 1.0).save("ledge/hurt", 0.45)
    run([62, 69, 74, 78, 81, 78, 86], 0.11, lambda note: square(note, 0.4, 0.2), 1.8).save("ledge/clear", 0.45)


def main() -> None:
    menu_music().save("shell/music", 0.5)
    Track(0.08).add(bell(86, 0.08)).save("shell/move", 0.2)
    run([74, 81], 0.06, lambda note: bell(note, 0.25), 0.55).save("shell/accept", 0.35)

    swarm_music().save("swarm/music", 0.6)
    Track(0.3).add(bell(74, 0.3)).save("swarm/harvest", 0.22)
    Track(0.2).add(shaped(hiss(0.2, 2_500, 9_000), 0.03, 0.1)).save("swarm/sizzle", 0.4)
    Track(1.3).add(shaped(hiss(1.3, 90, 600), 0.6, 0.8, 0.5)).save("swarm/front", 0.4)
    boom(0.3, 170, 5_000).add(bell(86, 0.25), gain=0.4).save("swarm/kill", 0.5)
    boom(0.8, 60, 2_500).save("swarm/hit", 0.8)
    run([74, 77, 81, 86], 0.055, lambda note: bell(note, 0.4), 0.9).save("swarm/pickup", 0.5)
    run([69, 76, 81], 0.12, lambda note: shaped(reed(note, 0.5, 0.4), 0.01, 0.15), 1.1).save("swarm/level", 0.35)
    run([81, 74], 0.1, lambda note: bell(note, 0.2), 0.6).save("swarm/fading", 0.3)
    ending = boom(2.4, 42, 1_500)
    for index, note in enumerate([69, 65, 62, 57]):
        ending.echo(bell(note, 1.0), 0.3 + index * 0.22, 0.3, 0.17)
    ending.save("swarm/over", 0.8)

    starfall()
    swing()
    ledge()


if __name__ == "__main__":
    main()
