import subprocess
import sys

# In a process of its own, since the benchmark's catalogue loads a plug-in's texts.
UNKNOWN = """
from benchmarks.service.wide.timing import Surface, unknown_operations
print(len(Surface().operations) > 100, sorted(unknown_operations(Surface())))
"""


def test_the_wide_benchmark_has_a_case_for_every_operation(request):
    command = [sys.executable, "-c", UNKNOWN]
    assert subprocess.check_output(command, cwd=request.config.rootpath, text=True) == "True []\n"
