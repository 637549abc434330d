"""Exceptions whose messages are addressed to the user, and helpers that build those messages."""

import annotationlib
import difflib
import functools
import inspect
from collections.abc import Callable, Iterable, Sequence


class InputError(ValueError):
    """Invalid input. The message names the file, the cause and the fix; the CLI prints it and exits with status 2."""


class UserCodeError(InputError):
    """A user's code raised an exception. The message includes its traceback, which pickling would otherwise drop."""


class SimulationError(RuntimeError):
    """SUMO terminated before the end of an episode."""


def format_suggestion(word: str, choices: Iterable[str]) -> str:
    """Return ``" Did you mean '...'?"`` for the closest match of `word` in `choices`, or an empty string."""
    candidates = list(choices)
    matches = difflib.get_close_matches(word.lower(), candidates, 1) or difflib.get_close_matches(word, candidates, 1)
    return f" Did you mean '{matches[0]}'?" if matches else ""


def check_option_names(names: Iterable[str], known_names: Sequence[str]) -> None:
    """Raise `InputError`, with a suggestion, for the first of `names` that is not in `known_names`."""
    for name in names:
        if name not in known_names:
            suggestion = format_suggestion(name, known_names)
            raise InputError(f"There is no option '{name}'.{suggestion} The options are {', '.join(known_names)}.")


def reject_unknown_keywords[**Parameters, Result](
    function: Callable[Parameters, Result],
) -> Callable[Parameters, Result]:
    """Decorate a public function, so that an unknown keyword raises `InputError` with a suggestion, not `TypeError`."""

    @functools.wraps(function)
    def call_checked(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        check_option_names(keywords, _list_keywords(function))
        return function(*arguments, **keywords)

    return call_checked


def _list_keywords(function: Callable[..., object]) -> list[str]:
    # Annotations stay unevaluated, because they may name types that are imported only for type checking.
    signature = inspect.signature(function, annotation_format=annotationlib.Format.STRING)
    return [
        name
        for name, parameter in signature.parameters.items()
        if name != "self" and parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
    ]
