"""A ranking as JSON, and back."""

import hashlib
import json
from typing import TYPE_CHECKING, Any

from yakugo.ratings.methods import Method
from yakugo.ratings.scale import Scale

if TYPE_CHECKING:
    from yakugo.ratings.results import Ranking

Stored = dict[str, Any]
Marks = dict[str, dict[str, list[Stored]]]
"""For each system and segment, each annotator's answer."""


def freeze(ranking: "Ranking") -> tuple[Stored, list[Stored]]:
    """The figures, and apart from them the annotators, who may be thousands."""
    figures = ranking.to_json()
    excluded = set(figures.pop("excluded"))
    annotators = [row | {"excluded": row["name"] in excluded} for row in figures.pop("annotators")]
    figures["warnings"] = [warning.to_json() for warning in ranking.warnings]
    figures["counts"] = {
        "ratings": sum(row["ratings"] for row in annotators if not row["excluded"]),
        "annotators": len(annotators) - len(excluded),
        "excluded": len(excluded),
        "unreliable": sum(a["verdict"] == "unreliable" and not a["excluded"] for a in annotators),
    }
    return figures, annotators


def thaw(figures: Stored, labels: dict[str, str]) -> "Ranking":
    """The ranking with its systems called by `labels`, and nothing about any one annotator."""
    from yakugo.ratings.agreement import Agreement
    from yakugo.ratings.results import Comparison, RankedSystem, Ranking

    return Ranking(
        Method(figures["method"]),
        figures["pair"],
        [RankedSystem(**row | {"name": labels[row["name"]]}) for row in figures["systems"]],
        [Comparison(**p | {"a": labels[p["a"]], "b": labels[p["b"]]}) for p in figures["pairs"]],
        Agreement(**figures["agreement"]),
        annotators=[],
        excluded=[],
        warnings=[],
        scale=Scale(**figures["scale"]),
    )


def human_score(figures: Stored, system: Stored) -> float:
    """A system's figure on the annotators' own scale. If ranked on that, it is its `score`."""
    return float(system["score" if Method(figures["method"]).is_raw else "mean"])


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()
