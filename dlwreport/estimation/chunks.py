"""Working through many people under many weights, a few people at a time."""

# Arrays of this size stay in the processor's cache, which makes each pass over them several times quicker.
_CELLS = 50_000


def chunks(people: int, replicates: int) -> list[slice]:
    step = max(_CELLS // max(replicates, 10), 100)
    return [slice(start, start + step) for start in range(0, max(people, 1), step)]
