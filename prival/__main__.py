import sys

from prival.cli import main

sys.exit(main())
