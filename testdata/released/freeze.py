#!/usr/bin/env python3
"""Records what a released mgsift accepts and writes, in the folder named for its version.

Usage, from the repository's root: testdata/released/freeze.py BINARY
"""

import json
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

LAB = "testdata/lab"
OC = "testdata/oc/cluster.tar.gz"

BUNDLES = {
    "selector-downgrade": f"{LAB}/selector-downgrade.tar.gz",
    "aggregator-ca-redacted": f"{LAB}/aggregator-ca-missing.tar.gz --redact",
    "rbac-roles-deleted": f"{LAB}/rbac-roles-deleted.tar.gz",
    "pasted-log": "testdata/incidents/install-api-refused.log",
    "healthy": f"{LAB}/healthy.tar.gz",
}

# Each command line, and the file that keeps its output. `@` is the release's folder.
RUNS: list[tuple[str, str | None]] = [
    (f"{LAB}/selector-downgrade.tar.gz -o json", "reports/update.json"),
    (f"{LAB}/apiserver-outage.tar.gz -o json --only apiserver-unreachable,node-not-ready", "reports/recovered.json"),
    ("testdata/incidents/scheduler-rbac.txt -o json --only rbac-bootstrap,leader-lease-lost", "reports/pasted.json"),
    ("@/shop -o json --rules @/rules --only acme-widget-jammed --redact-word grit", "reports/own-rule.json"),
    ("@/damaged.tar.gz -o json --only aggregator-ca", "reports/damaged.json"),
    (
        f"sweep {LAB}/selector-downgrade.tar.gz @/shop @/damaged.tar.gz @/missing --match immutable -o jsonl"
        " --only ccm-downgrade-selector,operator-degraded,aggregator-ca",
        "sweeps/rows.jsonl",
    ),
    ("sweep @/sweeps/rows.jsonl -o json", "sweeps/whole.json"),
    ("sweep @/sweeps/rows.jsonl -o jsonl", "reopened/rows.jsonl"),
    ("sweep @/sweeps/whole.json -o jsonl", "reopened/whole.jsonl"),
    (
        "sweep @/reports/update.json @/reports/recovered.json @/reports/pasted.json @/reports/own-rule.json"
        " @/reports/damaged.json -o jsonl",
        "reopened/reports.jsonl",
    ),
    *[(f"@/bundles/{name}.tar.gz -o json", None) for name in BUNDLES],
    (f"get pod web-2 -n shop -o json --from {OC}", "look-ups/get.json"),
    (f"describe pod web-2 -n shop -o json --from {OC}", "look-ups/describe.json"),
    (f"describe co cloud -o json --from {LAB}/selector-downgrade.tar.gz", "look-ups/describe-findings.json"),
    (f"events -n shop --for pod/web-2 -o json --from {OC}", "look-ups/events.json"),
    (f"can-i get pods --subresource log -n shop --as bo --as-group support -o json --from {OC}", "look-ups/yes.json"),
    (f"can-i list nodes --as system:kube-scheduler -o json --from {LAB}/rbac-roles-deleted.tar.gz", "look-ups/no.json"),
    ("logs web-1 --since 1.5d -o json --from @/shop", "look-ups/logs.json"),
    ("grep -i ledger|grit -o json --from @/shop", "look-ups/grep.json"),
    ("grep ledger --count -o json --from @/shop", "look-ups/grep-count.json"),
    ("errors -o json --from @/shop", "look-ups/errors.json"),
    (
        f"timeline --since 30d --category update,finding -o json --from {LAB}/selector-downgrade.tar.gz",
        "look-ups/timeline.json",
    ),
    (f"diff {LAB}/healthy.tar.gz {LAB}/aggregator-ca-missing.tar.gz -n kube-system -o json", "look-ups/diff.json"),
    (f"analyze {LAB}/healthy.tar.gz --fail-on warning", None),
    (f"{LAB}/endpoints-lock.tar.gz", None),
    (f"{LAB}/endpoints-lock.tar.gz --fail-on warning", None),
    (f"{LAB}/selector-downgrade.tar.gz --fail-on never", None),
    (f"{LAB}/healthy.tar.gz --max-files 3", None),
    (f"{LAB}/healthy.tar.gz --only no-such-check", None),
    ("@/missing", None),
    ("sweep @/missing", None),
    (f"bundle {LAB}/healthy.tar.gz --to @/bundles/healthy.tar.gz", None),
    (f"get pod no-such-pod -n shop --from {OC}", None),
    (f"get pod no-such-pod -n shop --ignore-not-found --from {OC}", None),
    ("grep no-such-text --from @/shop", None),
    ("rules test @/rules", None),
    ("rules list --rules @/rules", None),
    ("explain acme-ledger-locked --rules @/rules", None),
    ("completions bash", None),
]

# Values for the flags whose help lists none: by command and flag, by flag, or by the value's name.
VALUES = {
    "get --output": ["wide", "yaml", "json", "name", "jsonpath={.metadata.name}", "custom-columns=A:.kind"],
    "sweep --output": ["table"],
    "--field-selector": ["status.phase!=Running"],
    "--selector": ["app=web,tier!=front", "app in (web,db)"],
    "--tail": ["10", "-1"],
    "--for": ["pod/web"],
    "JSONPATH": [".metadata.name"],
    "N": ["3"],
    "SIZE": ["1000", "2GiB"],
    "DURATION": ["0", "90s", "1h30m", "1.5d", ".5h"],
    "TIME": ["2024-10-24T14:42:00Z", "2024-10-24 14:42", "14:42", "30m"],
}
FLAG = re.compile(r"^ +(?:(-\w), )?(--[\w-]+)(?: <(\S+)>)?(.*(?:\n {10,}\S.*)*)", re.MULTILINE)


def run(arguments: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.argv[1], *arguments], capture_output=True, text=True, check=False)


def output(*arguments: str) -> str:
    result = run(list(arguments))
    if result.returncode != 0:
        sys.exit(f"{shlex.join(arguments)} failed: {result.stderr}")
    return result.stdout


def usages(command: list[str]) -> Iterator[list[str]]:
    """Each flag of a command and of those below it, under each of its names and with each value."""
    page = output(*command, "-h")
    for short, long, placeholder, text in FLAG.findall(page):
        listed = re.search(r"\[possible values: (.*?)\]", " ".join(text.split()))
        values = listed[1].split(", ") if listed else []
        for key in (" ".join([*command, long]), long, placeholder):
            values += VALUES.get(key, [])
        endings = [[value] for value in values or ["word"]] if placeholder else [[]]
        yield from ([*command, long, *ending] for ending in endings)
        if short:
            yield [*command, short, *endings[0]]
    below = page.partition("Commands:\n")[2].partition("\n\n")[0]
    for name in re.findall(r"^  (\S+)", below, re.MULTILINE):
        if name != "help":
            yield from usages([*command, name])


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def main() -> None:
    folder = Path("testdata/released", output("--version").split()[1])
    if (folder / "runs.json").exists():
        sys.exit(f"{folder} is frozen already")

    accepted = [*usages([]), *(["completions", shell] for shell in ("bash", "zsh", "fish")), ["manual", "word"]]
    for usage in accepted:
        output(*usage, "--help")
    write(folder / "usages.txt", "".join(shlex.join(usage) + "\n" for usage in accepted))

    checks = output("rules", "list").splitlines()[1:]
    write(folder / "rule-ids.txt", "".join(sorted(line.split()[0] + "\n" for line in checks)))
    write(folder / "rule.schema.json", output("rules", "schema"))
    write(folder / "report.schema.json", Path("docs/report.schema.json").read_text(encoding="utf-8"))

    whole = Path(LAB, "healthy.tar.gz").read_bytes()
    (folder / "damaged.tar.gz").write_bytes(whole[: len(whole) // 4])
    (folder / "bundles").mkdir(exist_ok=True)
    for name, arguments in BUNDLES.items():
        output("bundle", *arguments.split(), "--force", "--to", f"{folder}/bundles/{name}.tar.gz")

    records = []
    for line, kept in RUNS:
        line = line.replace("@", str(folder))
        result = run(line.split())
        records.append({"arguments": line, "exit": result.returncode, "output": kept})
        if kept:
            write(folder / kept, result.stdout)
    write(folder / "runs.json", json.dumps(records, indent=1) + "\n")


if __name__ == "__main__":
    main()
