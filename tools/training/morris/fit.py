"""Fit the network to files from `selfplay`, and write the kernel's weights. Needs numpy and numba."""

import click
import numpy as np
from librt.vecs import vec
from mypy_extensions import i64

from minigames_morris.ai.kernel.board import ALL
from minigames_morris.ai.kernel.network import (
    ACTIVE,
    FEATURES,
    OUTPUT_UNIT,
    STAGES,
    UNIT,
    WIDTH,
    list_features,
)
from minigames_morris.ai.kernel.symmetry import SYMMETRIES, image

from ..network import Samples, fit, quantised

KEPT_BACK = 20_000


def samples(positions, images):
    """Each position is shown in several of its images, by turns."""
    found, features, stages = vec[i64]([0] * ACTIVE), [], bytearray()
    view = memoryview(found).cast("B").cast("H")[::4]
    for number, key in enumerate(positions["key"].tolist()):
        own, other, hand, other_hand = key & ALL, key >> 24 & ALL, key >> 48 & 15, key >> 52
        rows = []
        for symmetry in range(number * images, (number + 1) * images):
            symmetry %= SYMMETRIES
            stages.append(
                list_features(found, image(own, symmetry), image(other, symmetry), hand, other_hand)
            )
            rows.append(view.tobytes())
        features.append(b"".join(rows))
    return Samples(
        np.frombuffer(b"".join(features), np.uint16).reshape(-1, ACTIVE),
        np.frombuffer(stages, np.uint8),
        np.zeros(len(stages), np.float32),
        positions["result"].repeat(images),
    )


@click.command(help=__doc__)
@click.argument("files", type=click.Path(exists=True), nargs=-1, required=True)
@click.option("--output", type=click.File("wb"), required=True)
@click.option("--images", default=8, show_default=True)
@click.option("--epochs", default=3, show_default=True)
def main(files, output, images, epochs):
    positions = np.concatenate([np.fromfile(file, [("key", "<i8"), ("result", "<f4")]) for file in files])
    seen, unseen = samples(positions[:-KEPT_BACK], images), samples(positions[-KEPT_BACK:], 1)
    weights = fit(seen, unseen, features=FEATURES, stages=STAGES, width=WIDTH, epochs=epochs)
    output.write(quantised(weights, FEATURES, UNIT, OUTPUT_UNIT))


if __name__ == "__main__":
    main()
