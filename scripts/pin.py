"""Turn pip's report of an installation, on standard input, into constraints.txt."""

import json
import sys

if __name__ == "__main__":
    packages = [
        item["metadata"] for item in json.load(sys.stdin)["install"] if not item["is_direct"]
    ]
    print("# Written by `make constraints`.")
    print(*sorted(f"{p['name'].lower()}=={p['version']}" for p in packages), sep="\n")
