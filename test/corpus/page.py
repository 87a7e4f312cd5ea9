"""Formats docs/findings.md."""

from pathlib import Path

INTRODUCTION = Path(__file__).with_name("introduction.md")
SECTIONS = {
    "Miscompiles": lambda case: case["kind"] == "miscompile" and "disputed" not in case,
    "Miscompiles that upstream might call allowed": lambda case: (
        case["kind"] == "miscompile" and "disputed" in case
    ),
    "Crashes and hangs": lambda case: case["kind"] in ("crash", "hang"),
    "Invalid output": lambda case: case["kind"] == "invalid-ir",
}


def get_evidence(case):
    if case["kind"] != "miscompile":
        return case["kind"]
    if case["machine_code"] == "confirmed":
        return "machine code"
    if case["got"] == "ub":
        return "adds poison" if "differs" in case["reason"] else "adds UB"
    return "lowering shares it" if case["machine_code"] == "disputed" else "interpreter"


def format_row(name, case):
    fault = case["fault"]
    if "disputed" in case:
        fault += f" *{case['disputed']}*"
    cells = [
        f"[`{case['blame']['pass']}`](../corpus/findings/{name}/before.mlir)",
        fault.replace("|", "\\|"),
        ", ".join(map(str, case["faulty"])),
        ", ".join(map(str, case["fixed"])),
        get_evidence(case) + (", flaky" if case.get("flaky") else ""),
        f"`{case['found_by']}`",
    ]
    return "| " + " | ".join(cells) + " |"


def format_page(cases):
    totals = ["| Kind | Faults | Found by `fuzz` |", "|---|---|---|"]
    tables = []
    for title, belongs in SECTIONS.items():
        rows = {name: case for name, case in cases.items() if belongs(case)}
        fuzzed = sum(case["found_by"] == "fuzz" for case in rows.values())
        totals.append(f"| {title} | {len(rows)} | {fuzzed} |")
        tables += ["", f"## {title}", ""]
        tables += ["| Pass | Fault | In | Not in | Evidence | Found by |"]
        tables += ["|---|---|---|---|---|---|"]
        tables += [format_row(name, case) for name, case in rows.items()]
    text = INTRODUCTION.read_text().replace("{totals}", "\n".join(totals))
    return text + "\n".join(tables) + "\n"
