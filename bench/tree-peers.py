"""tree-peers.py FILE LINKAGE PEER: what `carial tree` does, by SciPy or fastcluster. Prints the merge heights."""
import json
import sys

import numpy as np
from scipy.spatial.distance import squareform

file, linkage, peer = sys.argv[1:]
keys, rows = {}, []
with open(file, "rb") as lines:
    for line in lines:
        rows.append([keys.setdefault(key, len(keys)) for key, count in json.loads(line)["profile"].items() if count > 0])
covered = np.zeros((len(rows), len(keys)), np.float32)
for i, row in enumerate(rows):
    covered[i, row] = 1

shared = covered @ covered.T
sizes = covered.sum(axis=1)
distances = 1 - squareform(shared / np.maximum(sizes[:, None] + sizes[None, :] - shared, 1), checks=False).astype(float)
del shared

if peer == "scipy":
    from scipy.cluster.hierarchy import linkage as cluster

    merges = cluster(distances, linkage)
else:
    from fastcluster import linkage as cluster

    merges = cluster(distances, linkage, preserve_input=False)
print(json.dumps(merges[:, 2].tolist()))
