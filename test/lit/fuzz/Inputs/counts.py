"""Says what holds of the counts of `lockstep fuzz --json`."""

import json
import sys

counts = json.load(sys.stdin)
for key in ("cases", "findings", "errors"):
    print(key, counts[key])
print("changed >= defined > 100:", counts["changed"] >= counts["defined"] > 100)
print("8 inputs a changed case:", counts["inputs"] >= 8 * counts["changed"])
