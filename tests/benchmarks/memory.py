"""A million games under a thousand variants: python -m tests.benchmarks.memory"""

import gc
import random
import sys

import attrs

import badam_satti as bs
from tests.helpers import finished


def thousand_variants():
    rng, presets = random.Random(1), list(bs.PRESETS.values())
    variants = set()
    while len(variants) < 1000:
        preset = rng.choice(presets)
        others = [rank for rank in preset.ranks if rank != preset.start_rank]
        rng.shuffle(others)
        variants.add(attrs.evolve(preset, ranks=[*others[:3], preset.start_rank, *others[3:]]))
    return sorted(variants, key=repr)


def main():
    variants = thousand_variants()
    for number in range(1, 1_000_001):
        variant = variants[number // 10 % 1000]
        bs.score(finished(variant, seed=number))
        if number % 100_000 == 0:
            gc.collect()
            print(f"{number:>9,} games: {sys.getallocatedblocks():,} objects alive", flush=True)


if __name__ == "__main__":
    main()
