import subprocess
import sys

# In a process of its own, since forking is unsafe beside the threads of other tests.
PROGRAM = """
from yakugo.commands.cores import map_on_cores
print(map_on_cores(lambda number: 12 // number, [1, 2, 3, 4, 6]), map_on_cores(str, []))
map_on_cores(lambda number: 12 // number, [1, 0])
"""


def test_results_keep_their_order_and_a_childs_error_is_raised():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert done.stdout == "[12, 6, 4, 3, 2] []\n"
    assert done.stderr.count("ZeroDivisionError") == 1
