"""Plant each fault of the catalog, and require a focused test of its clause to catch it."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from tests.spec.faults.running import FAULTS, try_fault, try_without_faults

parser = argparse.ArgumentParser(prog="python -m tests.spec.faults", description=__doc__)
parser.add_argument("only", nargs="*", help="a clause, or words from a fault's name (default: all)")
parser.add_argument("--jobs", type=int, default=1, help="worker processes (default: 1)")
args = parser.parse_args()

chosen = {
    number: fault
    for number, fault in enumerate(FAULTS)
    if not args.only or any(text == fault.clause or text in fault.name for text in args.only)
}
if not chosen:
    parser.error("no fault has such a clause or name")

# Each fault gets a fresh process, since it taints the engine's caches. The imports are shared.
context, catchers = get_context("forkserver"), []
context.set_forkserver_preload([try_fault.__module__, "boardrules.testing"])
with ProcessPoolExecutor(args.jobs, context, max_tasks_per_child=1) as pool:
    for fault, (test, crashes) in zip(chosen.values(), pool.map(try_fault, chosen), strict=True):
        print("caught" if test else "MISSED", fault.clause, fault.name, flush=True)
        print(*(f"    CRASHED {crash}\n" for crash in crashes), sep="", end="")
        if test:
            print(f"    by {test}", flush=True)
            catchers.append(test)
    if catchers and (report := pool.submit(try_without_faults, {*catchers}).result()):
        sys.exit(f"{report}Those tests fail with no fault planted.")

print(f"{len(catchers)} of {len(chosen)} faults fail a focused test that names their clause")
sys.exit(len(catchers) < len(chosen))
