"""The vector instructions that Numba gives the kernels of tagging, on this machine."""

import os
import re
from collections import Counter
from tempfile import TemporaryDirectory

KERNELS = {
    "kernels.simd_int16": ("sum_rows",),
    "taggers.window.window": ("whole_scores",),
    "taggers.window.decoding": ("_promising",),
    "taggers.window.chain": ("_lattice", "_best_paths", "_names_on"),
    "text.scanner": ("find_tokens",),
    "text.vocabulary": ("_quick_keys", "_gather"),
}
VECTOR_INSTRUCTION = re.compile(r"^\s+(v?(?:p|f|add|mul|max)\w+).*(?:%[xyz]mm|\bv\d+\.)", re.M)
ONE_NUMBER = ("ss", "sd")  # These use a vector register for a single float.

if __name__ == "__main__":
    with TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache  # Numba cannot show what it loaded from a cache.
        from importlib import import_module

        import freshner

        example = freshner.Document("Ana left.", [freshner.Span(0, 3, "PER")])
        freshner.train([example], jobs=1)(example)
        for module, names in KERNELS.items():
            for name in names:
                code = getattr(import_module(f"freshner.{module}"), name).inspect_asm()
                found = VECTOR_INSTRUCTION.findall("\n".join(code.values()))
                counts = Counter(
                    mnemonic for mnemonic in found if not mnemonic.endswith(ONE_NUMBER)
                )
                print(
                    f"{name}:",
                    ", ".join(f"{n} {mnemonic}" for mnemonic, n in counts.most_common(5)),
                )
