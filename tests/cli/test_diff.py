import json

import freshner


def test_the_gate_fails_after_the_result_unless_b_is_proved_no_worse(run, news, marked):
    freshner.train(
        [marked("[Ana PER] left [Faro LOC] for [Acme ORG].")], method="lookup", jobs=1
    ).save("poor")
    freshner.convert([*news(30, seed=7), marked("[Rain PER] fell.")], "test.jsonl")
    options = "note.txt --gold test.jsonl --tolerance 0.05"
    passed = run(f"diff poor model {options}")
    assert (passed.status, "B is no worse" in passed.out) == (0, True)
    failed = run(f"diff model poor {options} --json")
    assert (failed.status, json.loads(failed.out)["no_worse"]) == (3, False)
    assert "seems to lose 5 points" in run(f"diff model poor {options}").out
