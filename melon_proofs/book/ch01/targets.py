"""Run a learner against every target function, and count its mistakes: plainly, and 64 targets at a time."""

from dataclasses import dataclass

import numpy as np

from melon_proofs.book.ch01.learners import Labels, Learner

ALL_ONES = np.uint64(2**64 - 1)
BLOCK_POINTS = 19  # 64 kB for each point: long enough for NumPy's fastest loops, short enough for the cache


@dataclass(frozen=True)
class Tally:
    targets: int  # how many were visited
    mistakes: tuple[int, ...]  # for each point, on how many of them the learner is wrong there


def all_targets(points: int) -> Labels:
    """A row for each function from the points into {0, 1}: its number in binary, the first point the highest digit."""
    numbers = np.arange(2**points, dtype=">u4").view(np.uint8).reshape(-1, 4)
    return np.unpackbits(numbers, axis=1)[:, 32 - points :].view(bool)


def mistakes(learner: Learner, targets: Labels, trained: int) -> Labels:
    """For each target and point, is the learner wrong there, having seen the target's first `trained` labels?"""
    wrong: Labels = learner(targets[:, :trained], targets.shape[1]) != targets
    return wrong


def tally(learner: Learner, points: int, trained: int) -> Tally:
    targets = all_targets(points)
    return Tally(len(targets), tuple(mistakes(learner, targets, trained).sum(axis=0).tolist()))


def packed_tally(learner: Learner, points: int, trained: int) -> Tally:
    """The same as `tally`, with one bit for each target at each point, and in a fixed amount of memory.

    The targets come in blocks that agree on the first points, the training set among them, and take every labelling
    of the last. So the learner is trained once for a block, and its hypothesis is compared with each target in it.
    """
    varying = min(points - trained, BLOCK_POINTS)
    if varying < 6:  # a block would not fill one word
        return tally(learner, points, trained)
    fixed = points - varying
    heads = all_targets(fixed)
    hypotheses = learner(heads[:, :trained], points)

    # A row for each point, whose k-th bit is the label that the block's k-th target gives it. The last six points take
    # their 64 labellings within a word; the others have one label for a whole word.
    wrong = np.zeros((points, 2**varying // 64), dtype=np.uint64)
    wrong[-6:] = np.packbits(all_targets(6).T.copy(), axis=1).view(np.uint64)
    np.multiply(all_targets(varying - 6).T, ALL_ONES, out=wrong[fixed:-6])

    # Those labels are also the mistakes of answering 0 where the first points are all 0. From one block to the next,
    # a point's mistakes flip where either the answer or the fixed label changes, so one array serves every block.
    flipped = hypotheses ^ np.pad(heads, ((0, 0), (0, varying)))
    counts, visited, total = np.empty(wrong.shape, dtype=np.uint8), 0, np.zeros(points, dtype=np.int64)
    for change in np.diff(flipped, axis=0, prepend=False):
        wrong ^= (change * ALL_ONES)[:, None]
        total += np.bitwise_count(wrong, out=counts).sum(axis=1, dtype=np.uint32)
        visited += 64 * wrong.shape[1]
    return Tally(visited, tuple(total.tolist()))
