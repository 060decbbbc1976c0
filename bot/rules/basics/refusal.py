"""The one way that a rule says no."""


class Refusal(Exception):
    """A move that can't be made. The sentence says what is wrong and what to do."""

    def __init__(self, sentence: str) -> None:
        super().__init__(sentence)
        self.sentence = sentence


class TooLate(Refusal):
    """A press on a card that has moved on. The reply adds what happened to the card."""

    def __init__(self, card: int, sentence: str = "That button is out of date.") -> None:
        super().__init__(sentence)
        self.card = card


class NoRoom(Refusal):
    """Something doesn't fit in a character's slots."""
