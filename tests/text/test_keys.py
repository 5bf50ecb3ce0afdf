import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from freshner.text.keys import ABSENT, KeyIndex, word_keys

keys = st.lists(st.integers(0, 12) | st.integers(0, 2**64 - 1), max_size=40)


def array(keys):
    return np.array(keys, np.uint64)


def slow_key(word):
    key = 0xCBF29CE484222325
    for character in word:
        key = (key ^ ord(character)) * 0x100000001B3 % 2**64
    return key ^ key >> 32


def keys_of(words):
    codes = np.array([ord(character) for word in words for character in word], np.uint32)
    bounds = np.cumsum([0, *map(len, words)])
    return word_keys(codes, bounds[:-1], bounds[1:]).tolist()


@given(st.lists(st.text(max_size=12), max_size=8))
def test_keys_equal_their_slow_twin(words):
    assert keys_of(words) == [slow_key(word) for word in words]


def test_keys_never_change_since_stored_models_hold_them():
    fnv_1a = 0x85944171F73967E8  # The published 64-bit hash of "foobar".
    assert keys_of(["foobar"]) == [fnv_1a ^ fnv_1a >> 32]


@given(st.integers(0, 30), st.lists(keys, max_size=3), keys)
def test_an_index_behaves_like_a_dictionary_of_limited_size(capacity, additions, sought):
    index, twin = KeyIndex(capacity), {}
    for added in additions:
        for key in added:
            if len(twin) < capacity:
                twin.setdefault(key, len(twin))
        assert index.add(array(added)).tolist() == [twin.get(key, ABSENT) for key in added]
    assert index.find(array(sought)).tolist() == [twin.get(key, ABSENT) for key in sought]
    assert index.keys.tolist() == list(twin)
    assert (len(index), index.room) == (len(twin), capacity - len(twin))


def test_an_empty_index_finds_nothing():
    assert KeyIndex.of(array([])).find(array([0, 7])).tolist() == [ABSENT, ABSENT]
