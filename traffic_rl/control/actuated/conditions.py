"""The named conditions of one SUMO program."""

from collections.abc import Iterable
from xml.sax.saxutils import quoteattr

TRUE = "1"
FALSE = "0"


class ConditionTable:
    """Assigns names to expressions.

    SUMO parses a condition at every use, in a time that is quadratic in its length. So each condition has a single
    operator, and refers to the others by name.
    """

    def __init__(self) -> None:
        self._names_by_expression: dict[str, str] = {}

    def define_condition(self, left: str, operator: str, right: str | float) -> str:
        """Return the name of the condition ``left operator right``, which is defined on first use."""
        return self._names_by_expression.setdefault(f"{left} {operator} {right}", f"c{len(self._names_by_expression)}")

    def define_disjunction(self, operands: Iterable[str]) -> str:
        """Return an expression that is true if any of `operands` is, as a balanced tree of conditions."""
        unique_operands = [operand for operand in dict.fromkeys(operands) if operand != FALSE]
        if TRUE in unique_operands:
            return TRUE
        if not unique_operands:
            return FALSE
        if len(unique_operands) == 1:
            return unique_operands[0]
        left = self.define_disjunction(unique_operands[::2])
        right = self.define_disjunction(unique_operands[1::2])
        return self.define_condition(left, "or", right)

    def format_elements(self) -> tuple[str, ...]:
        """Return the XML element of each condition."""
        return tuple(
            f'<condition id="{name}" value={quoteattr(expression)}/>'
            for expression, name in self._names_by_expression.items()
        )
