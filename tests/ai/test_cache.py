"""Nothing that was compiled or solved under other rules is served from the cache."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from ai.sources import readable_sources

# It compiles in a moment, and goes through the cache just as the search does.
PROBE = """
import json
from ai.calabaza.solo import solution_path
from ai.search.jit import entry_point
from ai.warmup import _receipt
from {module} import {constant}

@entry_point("probe")
def read():
    return {constant}

print(json.dumps([read(), bool(read.stats.cache_hits), solution_path().name, _receipt().name]))
"""


@pytest.mark.parametrize(
    ("module", "constant"),
    [
        ("engine.calabaza.state", "MAX_IDENTICAL"),
        ("engine.calabaza.state", "SOLO_DRAWS"),
        ("engine.kumbha.state", "WINNING_GROUP"),
    ],
)
def test_a_changed_engine_constant_reaches_compiled_code(tmp_path, request, module, constant):
    for package in ("ai", "engine"):
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(request.config.rootpath / package, tmp_path / package, ignore=ignored)
    (tmp_path / "probe.py").write_text(PROBE.format(module=module, constant=constant))

    def probe():
        variables = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "-B", "probe.py"]
        return json.loads(subprocess.check_output(command, cwd=tmp_path, env=variables))

    value, _, solution, receipt = probe()
    assert probe() == [value, True, solution, receipt]

    source = tmp_path / f"{module.replace('.', '/')}.py"
    raised = re.sub(rf"(?m)^{constant} = .*", f"{constant} = {value + 1}", source.read_text())
    source.write_text(raised)
    new_value, was_cached, new_solution, new_receipt = probe()
    assert (new_value, was_cached) == (value + 1, False)
    assert (new_solution != solution) == ("calabaza" in module)
    assert new_receipt != receipt


def test_only_what_compiled_code_can_read_is_watched(request):
    root = request.config.rootpath
    watched = {source.relative_to(root).as_posix() for source in readable_sources()}
    compiling = {
        source.relative_to(root).as_posix()
        for source in root.glob("ai/**/*.py")
        if re.search(r"@compiled|@entry_point|\.intrinsic|\bModel\(", source.read_text())
    }
    assert "ai/kumbha/planner.py" in compiling
    assert compiling <= watched
    assert watched.isdisjoint(
        ["ai/bots.py", "ai/strategy.py", "ai/review/judging.py", "ai/search/halving.py"]
    )
