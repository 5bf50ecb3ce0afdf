import shutil

import pytest

import freshner
from freshner.data.sketch import Sketch


@pytest.mark.parametrize("size", [20, 3000])
def test_a_sketch_knows_its_text_and_no_other(news, size):
    taught = news(size)
    sketch = Sketch.of(taught)
    assert len(sketch.bits) <= 4096
    assert sketch.holds_over(0.2, taught[:20])
    assert not any(sketch.holds_over(0.2, news(20, seed)) for seed in range(1, 20))


def test_a_model_without_its_training_data_refuses_taught_text(model, own_model, news, tmp_path):
    model.tag_only().save(tmp_path / "shared")
    shutil.rmtree(f"{own_model}.training")
    for bare in (tmp_path / "shared", own_model):
        with pytest.raises(freshner.InputError, match="was taught to the model"):
            freshner.evaluate(bare, news(80))
        assert freshner.evaluate(bare, news(80), allow_taught=True).gold
        assert freshner.evaluate(bare, news(30, seed=7)).gold


def test_another_taggers_output_cannot_verify_a_refresh(model, news):
    other = freshner.train(news(30, seed=7), method="lookup", jobs=1)
    with pytest.raises(freshner.InputError, match="holds the predictions of freshner-lookup"):
        freshner.refresh(model, news(10, seed=8), gold=list(other.pipe(news(30, seed=7))))
