"""``python -m boardrules``."""

import sys

from boardrules._cli import main

if __name__ == "__main__":
    sys.exit(main())
