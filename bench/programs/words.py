"""Dicts and sets of strings, whose hashes Python seeds at random. The argument adds steady work."""
import sys


def audit(turns: int) -> None:
    for _ in range(turns):
        pass


words = [f"word{number * 7919 % 3001}" for number in range(6000)]
counts: dict[str, int] = {}
for word in words:
    counts[word] = counts.get(word, 0) + 1
sorted(set(words) & {word[:-1] for word in counts})
audit(int(sys.argv[1]))
