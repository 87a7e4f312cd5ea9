"""Checks that there are N programs, which verify, and differ in more than names."""

import subprocess
import sys

text = sys.stdin.read()
if "--no-parse" not in sys.argv:
    # Printing gives the values canonical names.
    command = ["lockstep-opt", "--split-input-file", "--allow-unregistered-dialect"]
    text = subprocess.check_output(command, input=text, text=True)
programs = [program.strip() for program in text.split("// -----")]
if not len(programs) == len(set(programs)) == int(sys.argv[1]):
    sys.exit(f"{len(programs)} programs, {len(set(programs))} different")
