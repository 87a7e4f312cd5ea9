"""Checks that a campaign found nothing, and that most of its cases could have."""

import json
import sys

counts = json.loads(sys.stdin.readlines()[-1])
if counts["findings"] or counts["errors"] or 2 * counts["defined"] < counts["cases"]:
    sys.exit(str(counts))
