"""A public card shows everybody's controls. A private copy needs only its viewer's."""

from contextlib import suppress

from msgspec.structs import replace

from bot.rules.basics.refusal import NotAllowed, Refusal
from bot.rules.core import Move, Viewpoint
from bot.ui.drawing.controls import CONTROLS
from bot.ui.drawing.messages import Binding, Block, Menu, Message


def only_own(view: Viewpoint, message: Message) -> Message:
    def kept(block: Block) -> Block:
        if isinstance(block, Menu):
            values = [str(option.value) for option in block.options[:1]]
            return block if values and _is_permitted(view, block.binding, values) else ""
        if isinstance(block, str):
            return block
        return [button for button in block if _is_permitted(view, button.binding)]

    return message if view.is_gm else replace(message, parts=[*map(kept, message.parts)])


def _is_permitted(view: Viewpoint, binding: Binding, *picked: list[str]) -> bool:
    """One that would be refused for another reason stays, so that it can give that reason."""
    control = CONTROLS[binding.control]
    with suppress(Refusal):
        try:
            if control.screen:
                control.screen(view, *binding.arguments)
            elif control.rule:
                control.rule(Move.trial(view), *picked, *binding.arguments)
        except NotAllowed:
            return False
    return True
