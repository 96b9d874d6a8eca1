"""What a `task.toml` may say."""

import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from yakugo.formats.files import decode, read_bytes
from yakugo.languages import language_code
from yakugo.messages import InputError, naming
from yakugo.metrics.catalog import WAT_METRICS, metric_key, ranking_key
from yakugo.metrics.tokenizers import Tokenizer
from yakugo_platform.organising.presets import preset_settings
from yakugo_platform.summary.layout import Layout
from yakugo_platform.tasks.models import DAILY_LIMIT, Track
from yakugo_platform.tasks.outside import outside_keys

Slug = Annotated[str, Field(pattern="^[-a-zA-Z0-9_]+$", max_length=50)]
Language = Annotated[str, AfterValidator(language_code)]
Paths = Annotated[list[str], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)]
TokenizerName = Annotated[str, AfterValidator(lambda name: Tokenizer(name).name)]
Lowered = BeforeValidator(lambda word: str(word).lower())
Condition = BeforeValidator(
    lambda word: re.sub("^no(ne|[-_ ]?terms?)$", "noterm", str(word).lower())
)
Limit = Annotated[
    NonNegativeInt | None,
    BeforeValidator(lambda limit: None if str(limit).lower() == "none" else limit),
]


def _metric(name: str, info: ValidationInfo) -> str:
    """The context holds the keys of the outside metrics."""
    return metric_key(name, info.context or ())


def _ranking(name: str, info: ValidationInfo) -> str:
    return ranking_key(name, info.context or ())


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid")


class DataTable(Table):
    """Paths, from the task's folder."""

    source: str | None = None
    reference: Paths = []
    terms: str | None = None
    glossary: str | None = None
    given: str | None = None
    documents: str | None = None
    systems: str | None = None
    encoding: str = "utf-8"


class TrackTable(DataTable):
    slug: Slug
    source_language: Language
    target_language: Language
    tokenize: TokenizerName = ""
    case_sensitive: bool = False
    whole_words: bool = False
    match: Annotated[Literal["literal", "lemma"], Lowered] = "literal"
    condition: Annotated[Literal["proper", "random", "other", "noterm"], Condition] = "proper"
    preset: str | None = None
    metrics: list[Annotated[str, AfterValidator(_metric)]] = list(WAT_METRICS)
    official_metric: Annotated[str, AfterValidator(_ranking)] = WAT_METRICS[0]
    reports_ter: bool = Field(False, exclude=True)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        """What the table says itself comes before its preset."""
        said = set(self.model_fields_set)
        preset = preset_settings(self.preset, self.target_language) if self.preset else {}
        for name in preset.keys() - said:
            setattr(self, name, preset[name])
        if self.reports_ter:
            self.metrics = [*dict.fromkeys([*self.metrics, "ter"])]
        elif "reports_ter" in said:
            self.metrics = [key for key in self.metrics if key != "ter"]
        if "official_metric" not in said and self.official_metric not in self.metrics:
            raise InputError("Name one of these metrics as official_metric.")
        if self.given and "condition" not in said:
            self.condition = "other"
        return self


class PhaseTable(Table):
    slug: Slug
    opens: AwareDatetime
    closes: AwareDatetime
    daily_limit: Limit = None
    total_limit: Limit = None
    leaderboard: Annotated[Literal["public", "anonymous", "hidden", "blind"], Lowered] = "public"
    gives_references: bool = False
    tracks: dict[str, DataTable] = {}

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if self.closes <= self.opens:
            raise InputError("A phase must close after it opens.")
        return self

    @model_validator(mode="after")
    def _follow_references(self) -> Self:
        """The default limit is there to keep them secret."""
        if self.model_fields_set & {"gives_references", "daily_limit"} == {"gives_references"}:
            self.daily_limit = None if self.gives_references else DAILY_LIMIT
        return self


class TaskFile(Table):
    slug: Slug
    title: Annotated[str, Field(min_length=1, max_length=200)]
    description: str = ""
    rules: str = ""
    licence: str = ""
    tracks: Annotated[list[TrackTable], Field(min_length=1)]
    phases: list[PhaseTable] = []
    summary: Layout | None = None

    @model_validator(mode="after")
    def _check_slugs(self) -> Self:
        tracks = [track.slug for track in self.tracks]
        for slugs in (tracks, [phase.slug for phase in self.phases]):
            for slug, count in Counter(slugs).items():
                if count > 1:
                    raise InputError("The slug “{slug}” is used twice.", slug=slug)
        for slug in {slug for phase in self.phases for slug in phase.tracks}.difference(tracks):
            raise InputError("A phase has data for “{slug}”, which is not a track.", slug=slug)
        return self


def read_task_file(path: Path) -> TaskFile:
    with naming(path):
        try:
            table = tomllib.loads(decode(read_bytes(path)))
            stored = Track.objects.filter(task__slug=str(table.get("slug")))
            return TaskFile.model_validate(table, context=outside_keys(stored))
        except tomllib.TOMLDecodeError as error:
            raise InputError("It is not valid TOML: {cause}.", cause=str(error)) from error
        except ValidationError as error:
            faults = "; ".join(
                f"{_place(fault['loc'])}: {fault['msg'].removeprefix('Value error, ').rstrip('.')}"
                for fault in error.errors()
            )
            raise InputError("Mend these settings. {faults}.", faults=faults) from error


def _place(steps: tuple[int | str, ...]) -> str:
    return " ".join(f"#{s + 1}" if isinstance(s, int) else s for s in steps) or "task"
