import argparse
import random
import sys
from functools import partial

from tests.soak.run import soak

parser = argparse.ArgumentParser(prog="python -m tests.soak", description="Run the panel under random faults.")
parser.add_argument("--minutes", type=float, default=20, help="no round starts after this long")
parser.add_argument("--seed", type=int, default=random.randrange(10_000))
parser.add_argument("--stretch", type=float, default=1, help="scales how long faults last, and the rests between them")
options = parser.parse_args()
sys.exit(bool(soak(options.seed, options.minutes, stretch=options.stretch, say=partial(print, flush=True))))
