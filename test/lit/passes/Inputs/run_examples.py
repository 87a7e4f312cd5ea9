"""Checks that each pass on a page turns its first example into its second."""

import re
import subprocess
import sys
from pathlib import Path


def opt(text, *flags):
    return subprocess.check_output(["lockstep-opt", *flags], input=text, text=True)


sections = re.split(r"^### ", Path(sys.argv[1]).read_text(), flags=re.MULTILINE)[1:]
for section in sections:
    flag = section.split("`")[1]
    before, after = re.findall(r"```mlir\n(.*?)```", section, re.DOTALL)
    if opt(before, flag) != opt(after):
        sys.exit(f"{flag} gives:\n{opt(before, flag)}")
print(len(sections), "examples hold")
