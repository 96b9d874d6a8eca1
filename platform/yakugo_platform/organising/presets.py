from typing import Any

from yakugo.metrics.presets import preset_named


def preset_settings(name: str, target_language: str) -> dict[str, Any]:
    """The fields of a track that a preset stands for."""
    preset = preset_named(name)
    return {
        "metrics": list(preset.metrics),
        "official_metric": preset.official,
        "match": preset.match_in(target_language),
    }
