"""What a format of ratings files must do."""

from yakugo.formats.spreadsheets import Sheet
from yakugo.messages import Message
from yakugo.ratings.formats.rows import Rows


class Format:
    def read(self, sheet: Sheet) -> Rows | None:
        """Every row of one file, or None if the file is not in this format."""
        raise NotImplementedError

    def settle(self, rows: Rows, warnings: list[Message]) -> Rows:
        """From the rows of all its files, those that stand. It warns of any that it drops."""
        return rows.named_by_document()
