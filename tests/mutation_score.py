"""Fail unless mutmut's statistics show that 95% of the mutants were killed."""

import json
import sys
from pathlib import Path

if __name__ == "__main__":
    stats = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    killed, total = stats["killed"], stats["total"]
    print(
        f"{killed} of {total} mutants killed ({killed / total:.1%}); {stats['timeout']} timed out"
    )
    sys.exit(killed < 0.95 * total)
