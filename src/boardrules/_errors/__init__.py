"""What goes wrong: an illegal action gets a refusal, and bad input has problems."""

from boardrules._errors.exceptions import (
    BoardRulesError,
    HouseRuleError,
    IllegalActionError,
    NotationError,
    Problem,
    Refusal,
    ReplayError,
    ValidationError,
    problem,
)
from boardrules._errors.problems import Problems, as_problem, invalid, paths_as_lines, unreadable
from boardrules._errors.refusals import BaseRefusalCode, Illegal, forbidden, refusal
