import json
import os
import re
import subprocess
import sys

import pytest
from llvmlite import binding as llvm

# Prints the names, and keeps the LLVM code of each kernel that it compiled.
TAG = """
import gc, json, pathlib, sys
import freshner, numba
names = [freshner.load(sys.argv[1])(text) for text in json.load(sys.stdin)]
print(json.dumps([[s.start, s.end, s.label, s.score] for own in names for s in own]))
for each in gc.get_objects():
    if type(each) is numba.core.registry.CPUDispatcher and each.__name__ in sys.argv[3:]:
        code = "".join(each.inspect_llvm().values())
        pathlib.Path(sys.argv[2], f"{each.__name__}.ll").write_text(code)
"""
ARM = "aarch64-unknown-linux-gnu"
WITH_VECTORS = ["find_tokens", "_quick_keys", "_gather", "whole_scores", "_promising", "_names_on"]


@pytest.fixture(scope="module")
def generic(model_folder, news, tmp_path_factory):
    """A text, the names that code for no processor in particular finds there, and that code."""
    text, folder = " ".join(d.text for d in news(40, seed=7)), tmp_path_factory.mktemp("generic")
    target = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_BOUNDSCHECK": "0"}
    output = subprocess.check_output(
        [sys.executable, "-c", TAG, model_folder, folder, *WITH_VECTORS],
        input=json.dumps([text]).encode(),
        env=os.environ | target | {"NUMBA_CACHE_DIR": str(folder / "cache")},
    )
    return text, json.loads(output), [(folder / f"{k}.ll").read_text() for k in WITH_VECTORS]


def test_a_processor_with_no_extension_finds_the_same_names_and_arm_gets_vectors(generic, model):
    text, found, kernels = generic
    native = [[span.start, span.end, span.label, span.score] for span in model(text)]
    assert len(native) > 100
    assert found == [pytest.approx(name, abs=0.001) for name in native]

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    arm = llvm.Target.from_triple(ARM).create_target_machine()
    for code in kernels:
        # Numba's reference counts have been fitted to this machine already.
        module = llvm.parse_assembly(
            code.replace("@llvm.x86.atomic.", "@count.").replace(" immarg", "")
        )
        module.triple, module.data_layout = ARM, str(arm.target_data)
        assert re.search(r"\bv\d+\.(16b|8h|4s)\b", arm.emit_assembly(module))
