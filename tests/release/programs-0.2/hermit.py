from minigames import Challenge, hookimpl

results = []


@hookimpl
def minigames_discover(game):
    if game.id == "gomoku":
        yield Challenge(id="tiny", challenger="A hermit", text="A small board will do.", options={"size": 9})
        yield Challenge(
            id="edge",
            series="lessons",
            challenger="The edge",
            text="A four that ends at the edge has only one point left. Make five.",
            moves=["a1", "h8", "b1", "h10", "c1", "k8", "d1", "k10"],
            solutions=[["e1"]],
        )


@hookimpl
def minigames_finished(result):
    results.append(result)
