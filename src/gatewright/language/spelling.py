"""Tell a slip of the finger from another word."""

from os.path import commonprefix


def is_typo_of(typed: str, word: str) -> bool:
    """Whether one slip turns `word` into `typed`.

    Real words differ by one letter mostly where they are short, or at either end (mouse and house,
    charger and charged). So there only a swap or a doubling counts.
    """
    if typed == word or not (word.isascii() and word.isalpha()) or len(word) < 4:
        return False
    at = len(commonprefix([typed, word]))  # noqa: RUF071 (they are words, not paths)
    wrong, right = typed[at:], word[at:]
    if at and len(right) > 1 and wrong == right[1] + right[0] + right[2:]:
        return True
    inside = at > 0 and len(right) > 1 and len(word) > 5
    doubled = at > 0 and wrong == typed[at - 1] + right
    undoubled = at > 0 and right == word[at - 1] + wrong and len(word) > 6
    return ((doubled or undoubled) and len(word) > 4) or (
        inside and (wrong == right[1:] or wrong[1:] == right or wrong[1:] == right[1:])
    )
