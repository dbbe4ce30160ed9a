"""Values written in the Inspector. They last until Play Mode ends."""

from .geometry import Vec
from .rules import Game
from .scene import GameObject, Value


def write(game: Game, item: GameObject, component: str, label: str, value: Value) -> None:
    """The game acts on the values that it keeps itself; any other only reads back."""
    match item.path, label, value:
        case "Level/Enemies/Slime", "Health", int(health):
            game.slime_health = max(0, health)
        case "Level", "Score", int(score):
            game.score = score
        case "Player", "Local Position", Vec() as center:
            game.player = center._replace(y=max(0, center.y - 0.9))
        case ("Level/Gate", "Opening", float(opening)) | ("Canvas/GateSlider", "Value", float(opening)):
            game.slider = min(1, max(0, opening))
        case _:
            game.edits.setdefault((item.path, item.id), {})[component, label] = value
