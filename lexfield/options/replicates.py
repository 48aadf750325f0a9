"""Options for training a corpus space again on halves of its texts."""

from lexfield.options.base import option, shared
from lexfield.options.common import Distributed
from lexfield.options.texts import FindsCorpus


@shared
class Replicated(Distributed, FindsCorpus):
    unit: str | None = option(None, "text", "What is independent: a column such as author, `document` or `stretch`.")


@shared
class WithIntervals(Replicated):
    no_intervals: bool = option(
        False, "flag", "Skip the intervals over texts, for which a corpus is trained again once."
    )


@shared
class Repeats(Replicated):
    repeat: bool = option(False, "flag", "In a corpus space, see how well the field repeats in halves of the texts.")
