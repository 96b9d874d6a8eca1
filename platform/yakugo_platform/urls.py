from django.urls import include, path
from django.views.i18n import set_language

from yakugo_platform.api import api

urlpatterns = [
    # First, since every rating passes here.
    path("", include("yakugo_platform.annotation.urls")),
    path("", include("yakugo_platform.organising.urls")),
    path("", include("yakugo_platform.participating.urls")),
    path("", include("yakugo_platform.leaderboard.urls")),
    path("", include("yakugo_platform.summary.urls")),
    path("", include("yakugo_platform.comparison.urls")),
    path("", include("yakugo_platform.human.urls")),
    path("", include("yakugo_platform.termlists.urls")),
    path("", include("yakugo_platform.baselines.urls")),
    path("", include("yakugo_platform.revising.urls")),
    path("", include("yakugo_platform.estimation.urls")),
    path("", include("yakugo_platform.release.urls")),
    path("", include("yakugo_platform.operations.urls")),
    path("accounts/", include("allauth.account.urls")),
    path("language/", set_language, name="set_language"),
    path("api/v1/", api.urls),
]

handler400 = "yakugo_platform.operations.errors.bad_request"
handler429 = "yakugo_platform.operations.errors.too_many_requests"
handler500 = "yakugo_platform.operations.errors.server_error"
