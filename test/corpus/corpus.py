#!/usr/bin/env python3
"""Keeps corpus/findings, and the page that is generated from it."""

import argparse
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from page import format_page

ROOT = Path(__file__).resolve().parents[2]
FINDINGS, PAGE = ROOT / "corpus" / "findings", ROOT / "docs" / "findings.md"
#: What describes one campaign, and not the fault.
PASSING_KEYS = ("count", "counts", "symptoms")
FAULTS = ("miscompile", "crash", "invalid-ir", "hang")


def read_cases():
    return {
        path.parent.name: json.loads(path.read_text())
        for path in sorted(FINDINGS.glob("*/case.json"))
    }


def write_case(name, case):
    lines = [f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in case.items()]
    (FINDINGS / name / "case.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def replay(names, *options):
    """The verdict of each case, by name."""
    command = ["lockstep", "repro", "--json", *options]
    done = subprocess.run(
        [*command, *(FINDINGS / name for name in names)],
        stdout=subprocess.PIPE,
        text=True,
        check=False,
    )
    lines = map(json.loads, done.stdout.splitlines())
    return {Path(line["file"]).name: line["verdict"] for line in lines}


def shows_fault(case, verdict):
    # A pass that damages memory, or runs away, may end in any of several ways.
    if "miscompile" in (case["kind"], verdict):
        return verdict == case["kind"]
    return verdict in FAULTS


def add(options):
    """Copies a finding in, with its labels."""
    case = json.loads((options.finding / "case.json").read_text())
    for key in PASSING_KEYS:
        case.pop(key, None)
    for key in ("fault", "disputed", "found_by", "other_causes"):
        if value := getattr(options, key):
            case[key] = value
    case["faulty"], case["fixed"] = [int(case["mlir"].split(".")[0])], []
    (FINDINGS / options.name).mkdir(parents=True, exist_ok=True)
    shutil.copy(options.finding / "before.mlir", FINDINGS / options.name)
    write_case(options.name, case)


def versions(options):
    """Records which cases an mlir-opt-NN has too."""
    major = int(re.search(r"\d+$", options.opt)[0])
    cases = {
        name: case
        for name, case in read_cases().items()
        if major not in case["faulty"] + case["fixed"]
    }
    verdicts = replay(cases, "--opt", options.opt, "--pass-timeout", "3")
    for name, case in cases.items():
        if shows_fault(case, verdicts[name]):
            case["faulty"] = sorted([*case["faulty"], major], reverse=True)
        elif verdicts[name] in ("tested", "unchanged"):
            case["fixed"] = sorted([*case["fixed"], major], reverse=True)
        write_case(name, case)


def page(_options):
    """Writes docs/findings.md."""
    PAGE.write_text(format_page(read_cases()))


def check(_options):
    """Fails unless the page is current, and each case that is not flaky still fails."""
    cases = read_cases()
    problems = []
    if PAGE.read_text() != format_page(cases):
        problems.append(f"{PAGE} is out of date: run {__file__} page")
    steady = [name for name, case in cases.items() if not case.get("flaky")]
    # Only a case that is known to hang is given a short time.
    hanging = [name for name in steady if cases[name]["cause"].endswith(" runaway")]
    verdicts = replay(name for name in steady if name not in hanging)
    if hanging:
        verdicts |= replay(hanging, "--pass-timeout", "0.2")
    lost = [name for name in steady if not shows_fault(cases[name], verdicts.get(name))]
    # A stray pointer may do no harm on another heap, so a few cases may be lost,
    # but no miscompile.
    loose = [name for name in steady if cases[name]["kind"] != "miscompile"]
    if len(set(lost) & set(loose)) <= len(loose) // 10:
        lost = [name for name in lost if name not in loose]
    problems += [
        f"{name}: {verdicts.get(name)}, not {cases[name]['kind']}" for name in lost
    ]
    print(*problems, f"{len(steady)} of {len(cases)} cases replayed", sep="\n")
    return bool(problems) or not steady


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    parsers = {}
    for function in (add, versions, page, check):
        parsers[function] = commands.add_parser(
            function.__name__, help=function.__doc__
        )
        parsers[function].set_defaults(run=function)
    parsers[add].add_argument("finding", type=Path)
    parsers[add].add_argument("name")
    parsers[add].add_argument("--fault", required=True, help="in one sentence")
    parsers[add].add_argument("--disputed", help="why upstream might allow it")
    parsers[add].add_argument("--found-by", default="fuzz", help="the command")
    parsers[add].add_argument(
        "--other-causes", nargs="*", help="causes that are this fault too"
    )
    parsers[versions].add_argument("opt")
    options = parser.parse_args()
    return options.run(options)


if __name__ == "__main__":
    sys.exit(main())
