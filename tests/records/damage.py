"""Strategies that damage good input."""

import copy

from hypothesis import strategies as st

WORDS = [
    "",
    "p1",
    "p2",
    "red",
    "hero",
    "sword",
    "x",
    "ss",
    "roll",
    "over",
    "start",
    "battle",
    "yes",
    "none",
]
JSON_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 13)
    | st.integers()
    | st.floats()
    | st.sampled_from(WORDS)
    | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "face", "type"]), inner)
    ),
    max_leaves=4,
)
SCRAPS = st.sampled_from(
    [*WORDS, *'\n :#+-.09"[{\\\0\ud800²', "end", "position", "expect "]
) | st.text(max_size=3)


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@st.composite
def damaged_data(draw, data):
    data = copy.deepcopy(data)
    for _ in range(draw(st.integers(1, 2))):
        everywhere = list(places(data)) or [([0], 0)]
        # Uniform, since Hypothesis would favor the first keys.
        rng = draw(st.randoms(use_true_random=True))
        (parent, key), (other, other_key) = rng.choice(everywhere), rng.choice(everywhere)
        match draw(st.integers(0, 4)):
            case 0:
                del parent[key]
            case 1:
                parent[key] = copy.deepcopy(other[other_key])
            case _:
                parent[key] = draw(JSON_VALUES)
    return data


@st.composite
def damaged_text(draw, text):
    rng = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 3))):
        start = rng.randrange(len(text) + 1)
        text = text[:start] + draw(SCRAPS) + text[start + rng.choice([0, 1, 3, 12]) :]
    return text
