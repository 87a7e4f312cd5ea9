"""Has cvc5 refute each SMT-LIB script in a folder.

usage: recheck.py FOLDER
"""

import subprocess
import sys
from pathlib import Path

# Fewer would mean that proofs have stopped writing their obligations.
FEWEST = 50


def ask(script):
    command = ["cvc5", "--lang", "smt2", "--rlimit", "20000000"]
    # cvc5 would otherwise hold its answer against the script's own claim.
    script = script.replace("(set-info :status unsat)", "")
    done = subprocess.run(
        command, input=script, capture_output=True, text=True, check=False
    )
    return (done.stdout + done.stderr).strip()


def main(folder):
    paths = sorted(Path(folder).glob("*.smt2"))
    answers = {path.name: ask(path.read_text()) for path in paths}
    wrong = {name: answer for name, answer in answers.items() if answer != "unsat"}
    print(f"{len(paths)} obligations; not refuted: {wrong}")
    can_fail = (
        ask("(set-logic ALL)(declare-const p Bool)(assert p)(check-sat)") == "sat"
    )
    return 0 if len(paths) >= FEWEST and can_fail and not wrong else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
