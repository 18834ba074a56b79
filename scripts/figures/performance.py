"""The benchmark's record, for reference/performance."""

from typing import Any

from scripts.figures._timings import RECORD


def numbers() -> dict[str, Any]:
    speed = {name: figures["speed"] for name, figures in RECORD["peers"].items()}
    small, large = (speed[f"semigrad_{n}"] / speed[f"gymnax_jit_{n}"] for n in (100, 2000))
    machine = RECORD["machine"] | {"software": ", ".join(RECORD["machine"]["software"])}
    return RECORD | {"machine": machine, "ratio": {"small": small, "large": large}}


def claims() -> dict[str, bool]:
    peers = numbers()["peers"]
    ranked = sorted(
        (name for name in peers if name.endswith("_100")), key=lambda n: -peers[n]["speed"]
    )
    first = {name: figures["first"] for name, figures in peers.items()}
    return {
        "semigrad is fastest, and gymnax next": ranked[:2] == ["semigrad_100", "gymnax_jit_100"],
        "every peer learned": all(100 < figures["episode"] < 125 for figures in peers.values()),
        "one plain run ends before semigrad has compiled": first["gymnasium_loop_100"]
        < first["semigrad_100"],
    }
