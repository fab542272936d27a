"""Runs a student's Python program for minegrade: plants a layout, or calls its functions.

It reports what the program did and never judges it. It is compiled at every start, so it imports
next to nothing, and the modules that a game does not need are imported only by the job that does.
"""

import sys

# What Python loads before any program runs. A student's file cannot hide one of these.
STARTED_WITH = frozenset(sys.modules)
