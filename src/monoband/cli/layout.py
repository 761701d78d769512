"""Telling the data below a header from the notes around them, in text and in sheets alike."""

import re
from collections import deque

from monoband.tables.totals import SUMMARY_ROWS, is_total

ROWS_BEFORE_HEADER = 50
COMMENT = "# "
FOOTER = re.compile(
    r"(?i:(?:data )?(?:source|note|footnote|abbreviation|quelle|fuente|fonte)s? ?:)"
)
LETTER = r"[^\W\d_]"


class Body:
    """The rows below a header, which are shown to it in order."""

    def __init__(self, header: list[str]) -> None:
        self.header = header
        self.footer_row = 0
        self.first: list[str] = []
        self.latest: deque[list[str]] = deque(maxlen=SUMMARY_ROWS)

    def keeps(self, row: int, cells: list[str]) -> bool:
        """Return whether a row is data, and not blank, the header again, a comment or a footer."""
        filled = [cell for cell in cells if cell]
        if not filled or cells == self.header:
            return False
        if len(filled) == 1:
            if not self.footer_row and FOOTER.match(filled[0]):
                self.footer_row = row
            if filled[0].startswith(COMMENT) or (self.footer_row and re.search(LETTER, filled[0])):
                return False
        if self.footer_row:
            raise ValueError(
                f"row {row} looks like data, but is below the note in row {self.footer_row}; "
                "remove the note"
            )
        self.first = self.first or cells
        self.latest.append(cells)
        return True

    def columns_with_totals(self) -> list[int]:
        """Return the columns in which the first row or a closing one may be labelled as a total."""
        rows = [self.first, *self.latest]
        return sorted({at for cells in rows for at, cell in enumerate(cells) if is_total(cell)})
