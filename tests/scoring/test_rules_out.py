import pytest

from freshner.scoring.scores import Gain, rules_out


@pytest.mark.parametrize(
    ("gain", "names", "documents", "expected"),
    [
        (Gain(0, (-0.019, 0.019)), 150, 30, True),
        (Gain(0.01, (-0.021, 0.04)), 5000, 500, False),
        (Gain(0, (-0.019, 0.019)), 150, 10, False),  # 0.019 × 2.262 / 1.96 / √0.9 = 0.023
        (Gain(0, (-0.016, 0.016)), 150, 10, True),
        (Gain(0, (0, 0)), 149, 30, False),
        (Gain(0.5, (0.4, 0.6)), 100, 30, True),
        (Gain(0.5, (0.4, 0.6)), 5000, 9, False),
        (Gain(0, None), 5000, 500, False),
    ],
)
def test_a_loss_is_ruled_out_only_by_the_interval_of_enough_gold(gain, names, documents, expected):
    assert rules_out(0.02, gain, names, documents) is expected
