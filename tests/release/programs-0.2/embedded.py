from minigames_host.embed import Arcade, Store

with Store("games.db") as store:
    arcade = Arcade(store)
    with arcade.start("chess", level="master", clock="5+3") as game:
        game.play("e4")
        print("It answers", game.wait().move)
        print("The coach suggests", game.hint().move)
    with arcade.open(game.id) as game:  # later, or in another process
        print(game.moves, game.time_left(0))
