"""Damages a text at random, word by word, for the tests of the parsers."""

import random
import re
from collections.abc import Sequence


def mutated(text: str, seed: int, extras: Sequence[str]) -> str:
    """The same seed gives the same text. `extras` are words that may be put in."""
    choice = random.Random(seed)
    words = re.findall(r"\w+\s*|\W\s*", text)
    for _ in range(choice.choice([1, 1, 2, 4])):
        at = choice.randrange(len(words))
        other = choice.randrange(len(words))
        length = choice.choice([1, 1, 1, 2, 5])
        match choice.randrange(5):
            case 0:
                del words[at : at + length]
            case 1:
                words[at:at] = words[other : other + length]
            case 2:
                words[at], words[other] = words[other], words[at]
            case 3:
                words[at] = choice.choice(extras)
            case _:
                words.insert(at, choice.choice(extras))
    return "".join(words)
