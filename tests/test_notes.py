import copy
import json
import pickle

import pytest

from freshner.notes import Note
from freshner.results import json_of

NOTE = Note("few", "{names:,} names of {labels}.", names=1200, labels=["LOC", "{PER}"])


def test_a_note_is_its_sentence_in_python_and_in_json():
    assert NOTE == "1,200 names of LOC, {PER}."
    assert json.loads(json_of([NOTE])) == json.loads(json.dumps([NOTE])) == [NOTE]


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda note: pickle.loads(pickle.dumps(note))])
def test_a_copy_keeps_the_code_and_the_values(copied):
    note = copied(NOTE)
    assert (note, note.code, note.values) == (NOTE, "few", NOTE.values)
