"""The whole text around an item's choice: instruction, description, examples and chat markup."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from harness.scoring.aliases import without_aliases
from harness.tasks.items import BLANK, Example, Item
from harness.tasks.schema import TaskConfig

Chat = Callable[[list[dict[str, str]]], str]

DEFAULT_REQUEST = "Complete the sentence."


class Prompt(NamedTuple):
    """The text on each side of a choice. Without a blank, the choice simply comes last."""

    left: str
    right: str
    has_blank: bool

    @property
    def shown(self) -> str:
        """The prompt for a person to read."""
        return without_aliases(self.left + BLANK * self.has_blank + self.right)


@dataclass(frozen=True)
class Prompter:
    """Lays prompts out as lm-eval does."""

    target_delimiter: str = " "
    fewshot_delimiter: str = "\n\n"
    system_instruction: str | None = None
    chat: Chat | None = None

    @classmethod
    def for_task(
        cls, config: TaskConfig, system_instruction: str | None = None, chat: Chat | None = None
    ) -> "Prompter":
        """With a task's delimiters."""
        return cls(config.target_delimiter, config.fewshot_delimiter, system_instruction, chat)

    def prompt(self, item: Item, text: str) -> Prompt:
        """The prompt for one of the item's texts."""
        left, blank, right = text.partition(BLANK)
        if self.chat:
            markup = self.chat(self._messages(item, text))
            return Prompt(markup + left if blank else markup, right, bool(blank))
        before = self._instruction(item.description)
        for example in item.examples:
            before += self._solved(example) + self.fewshot_delimiter
        return Prompt(before + left + ("" if blank else self.target_delimiter), right, bool(blank))

    def _instruction(self, description: str) -> str:
        system = self.system_instruction or ""
        touching = system and description and not (system[-1].isspace() or description[0].isspace())
        return system + (self.fewshot_delimiter if touching else "") + description

    def _solved(self, example: Example) -> str:
        if BLANK in example.text:
            return example.text.replace(BLANK, example.answer, 1)
        return example.text + self.target_delimiter + example.answer

    def _messages(self, item: Item, text: str) -> list[dict[str, str]]:
        """A question is the user's turn. A text with a blank is the assistant's reply."""
        has_blank = BLANK in text
        request = item.description.strip() or DEFAULT_REQUEST
        system = self._instruction("" if has_blank else item.description)
        turns = [("system", system)] if system else []
        for example in item.examples:
            reply = self._solved(example) if has_blank else example.answer
            turns += [("user", request if has_blank else example.text), ("assistant", reply)]
        turns.append(("user", request if has_blank else text))
        return [{"role": role, "content": content} for role, content in turns]
