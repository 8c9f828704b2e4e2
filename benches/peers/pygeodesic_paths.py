#!/usr/bin/env python3
"""Times `pygeodesic` on a mesh of triangles and on queries `fK x y fK x y`, as `unflat path` takes them.

It measures between vertices, so each point is first made one, by cutting its face in three. That is not timed.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
from pygeodesic.geodesic import PyGeodesicAlgorithmExact


def main() -> None:
    mesh, queries = ([line.split() for line in Path(name).read_text().splitlines()] for name in sys.argv[1:3])
    points = [np.array(words[1:4], dtype=float) for words in mesh if words[:1] == ["v"]]
    faces = [[int(word.split("/")[0]) - 1 for word in words[1:]] for words in mesh if words[:1] == ["f"]]
    seconds, lengths = 0.0, []
    for words in queries:
        vertices, triangles = list(points), list(faces)
        for name, x, y in (words[:3], words[3:6]):
            number = int(name[1:]) - 1
            a, b, c = faces[number]
            along, across = points[b] - points[a], points[c] - points[a]
            along /= np.linalg.norm(along)
            across -= along * across.dot(along)
            new = len(vertices)
            vertices.append(points[a] + float(x) * along + float(y) * across / np.linalg.norm(across))
            triangles[number] = [a, b, new]
            triangles += [[b, c, new], [c, a, new]]
        algorithm = PyGeodesicAlgorithmExact(np.array(vertices), np.array(triangles))
        start = time.perf_counter()
        lengths.append(algorithm.geodesicDistance(len(points), len(points) + 1)[0])
        seconds += time.perf_counter() - start
    print(json.dumps({"mean_us": 1e6 * seconds / len(lengths), "total_length": sum(lengths)}))


if __name__ == "__main__":
    main()
