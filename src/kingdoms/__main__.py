"""`python -m kingdoms`."""

import sys

from kingdoms.cli import main

if __name__ == "__main__":
    sys.exit(main())
