"""Direct assessment, of one translation at a time or of two."""

from django.utils.translation import gettext_lazy as _

from yakugo.ratings.scale import ADEQUACY
from yakugo_platform.annotation.assessment import Assessment
from yakugo_platform.annotation.registry import register


@register
class Direct(Assessment):
    name = "direct"
    label = _("Direct: one translation at a time")
    scale = ADEQUACY


@register
class Contrastive(Direct):
    name = "contrastive"
    label = _("Contrastive: two translations, with a slider each")
    width = 2
