"""The one way that a rule says no."""


class Refusal(Exception):
    """A move that can't be made. The sentence says what is wrong and what to do."""

    def __init__(self, sentence: str) -> None:
        super().__init__(sentence)
        self.sentence = sentence


class TooLate(Refusal):
    """What was pressed has moved on. For a card, the reply links it and says what happened."""

    def __init__(
        self, card: int, sentence: str = "That button is out of date.", explained: bool = False
    ) -> None:
        super().__init__(sentence)
        self.card = card
        self.explained = explained


class NoRoom(Refusal):
    """Something doesn't fit in a character's slots."""


class NotAllowed(Refusal):
    """It is for a GM, or for another character's player."""
