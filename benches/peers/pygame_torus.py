#!/usr/bin/env python3
"""The PyGame way of drawing portals, as a baseline for `frame_ms`: recurse through each portal and cut
every polygon at the lines of its shadow. Handles the two torus levels of the conformance cases only.

    pip install pygame-ce
    yes '0.013 0.007' | head -30 | benches/peers/pygame_torus.py tests/conformance/levels/torus-dense.toml [OUT.png]
"""

import json
import math
import statistics
import sys
import time
import tomllib

import pygame

Point = tuple[float, float]
Polygon = tuple[pygame.Color, list[Point]]
Wedge = tuple[Point, Point] | None

W, H = 1920, 1080
CORNERS: list[Point] = [(0, 0), (1, 0), (1, 1), (0, 1)]
NEIGHBOURS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def cross(a: Point, b: Point) -> float:
    return a[0] * b[1] - a[1] * b[0]


def cut(points: list[Point], nx: float, ny: float) -> list[Point]:
    """The part of a polygon where nx * x + ny * y >= 0."""
    kept = []
    for a, b in zip(points, points[1:] + points[:1]):  # noqa: B905 (the lengths are equal, and the check would be timed)
        s, t = nx * a[0] + ny * a[1], nx * b[0] + ny * b[1]
        if s >= 0:
            kept.append(a)
        if s * t < 0:
            k = s / (s - t)
            kept.append((a[0] + k * (b[0] - a[0]), a[1] + k * (b[1] - a[1])))
    return kept


def draw(screen: pygame.Surface, polygons: list[Polygon], scale: float, x: float, y: float, wedge: Wedge) -> None:
    if x > W / 2 / scale or x + 1 < -W / 2 / scale or y > H / 2 / scale or y + 1 < -H / 2 / scale:
        return
    for color, outline in polygons:
        points = [(x + a, y + b) for a, b in outline]
        if wedge:
            points = cut(cut(points, -wedge[0][1], wedge[0][0]), wedge[1][1], -wedge[1][0])
        if len(points) > 2:
            pygame.draw.polygon(screen, color, [(W / 2 + a * scale, H / 2 - b * scale) for a, b in points])
    for k, (dx, dy) in enumerate(NEIGHBOURS):
        low, high = ((x + a, y + b) for a, b in (CORNERS[k], CORNERS[(k + 1) % 4]))
        if cross(low, high) <= 0:
            continue
        if wedge:
            low = wedge[0] if cross(low, wedge[0]) > 0 else low
            high = wedge[1] if cross(wedge[1], high) > 0 else high
        if cross(low, high) > 1e-12:
            draw(screen, polygons, scale, x + dx, y + dy, (low, high))


def main() -> None:
    with open(sys.argv[1], "rb") as file:
        level = tomllib.load(file)
    room, (x, y), radius = level["room"][0], level["player"]["at"], level["player"]["radius"]
    still = [(room["floor"], CORNERS)] + [(shape["color"], shape["points"]) for shape in room["shape"]]
    still = [(pygame.Color(color), outline) for color, outline in still]
    screen, times = pygame.Surface((W, H)), []
    for line in sys.stdin:
        start = time.perf_counter()
        dx, dy = map(float, line.split())
        x, y = (x + dx) % 1, (y + dy) % 1
        body = [(x + radius * math.cos(k * math.pi / 8), y + radius * math.sin(k * math.pi / 8)) for k in range(16)]
        screen.fill("black")
        draw(screen, still + [(pygame.Color("white"), body)], H / level["view"], -x, -y, None)
        times.append((time.perf_counter() - start) * 1000)
    if len(sys.argv) > 2:
        pygame.image.save(screen, sys.argv[2])
    print(json.dumps({"frames": len(times), "frame_ms": round(statistics.median(times), 2)}))


if __name__ == "__main__":
    main()
