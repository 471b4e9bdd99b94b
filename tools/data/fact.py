"""A fact, before it is given choices."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Fact:
    subject: str
    answer: str
    # Other answers that are true or arguable. They are never offered as wrong choices.
    arguable: frozenset[str] = field(default=frozenset(), repr=False)

    def gives_away(self, choice: str) -> bool:
        """Whether one name holds the other, as with Mexico and Mexico City."""
        subject, choice = self.subject.lower(), choice.lower()
        is_symbol = len(subject) <= 2
        return choice in subject or (subject in choice and not is_symbol)

    def rules_out(self, choice: str) -> bool:
        return choice != self.answer and choice not in self.arguable and not self.gives_away(choice)
