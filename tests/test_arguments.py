import pickle

import numpy as np
import pytest

import freshner
from freshner import InputError
from freshner.arguments import checked


@pytest.mark.parametrize(
    ("name", "inputs", "options", "message"),
    [
        ("study", 1, {"by": 5}, "by must be a string, not 5"),
        ("check", 2, {"by": 5}, "by must be a string, not 5"),
        ("check", 2, {"tolerance": "3%"}, "tolerance must be a number, not '3%'"),
        ("train", 1, {"seed": -1}, "seed must be from 0 to 4294967295, not -1"),
        ("refresh", 2, {"seed": 2**32}, "seed must be from 0"),
        ("score", 2, {"seed": None}, "seed must be a whole number, not None"),
        ("tag", 2, {"jobs": "2"}, "jobs must be a whole number, not '2'"),
        ("suggest", 2, {"n": 2.5}, "n must be a whole number, not 2.5"),
        ("read", 1, {"sinse": "1994"}, "'sinse' is not a reading option. Use: .*since"),
        ("read", 1, {"where": "desk=city"}, "where must be like"),
    ],
)
def test_a_wrong_argument_is_named_before_any_file_is_opened(name, inputs, options, message):
    with pytest.raises(InputError, match=message):
        getattr(freshner, name)(*["absent"] * inputs, **options)


def test_a_list_is_no_path():
    with pytest.raises(InputError, match="each path as its own argument"):
        freshner.read(["a.txt", "b.txt"])


def test_numpy_numbers_arrive_as_pythons_own_and_the_rest_untouched():
    @checked
    def types(n: int, share: float, jobs: int | None, labels: list[str]):
        return [type(value) for value in (n, share, jobs, labels)]

    assert types(np.int64(1), np.float32(1), None, []) == [int, float, type(None), list]


def test_a_wrong_call_names_the_function():
    with pytest.raises(TypeError, match=r"convert\(\) .*'format'"):
        freshner.convert("a", "b", format="conll")


def test_a_public_function_can_go_to_another_process():
    assert pickle.loads(pickle.dumps(freshner.convert)) is freshner.convert
