from django.urls import path

from yakugo_platform.leaderboard import views

app_name = "leaderboard"
urlpatterns = [
    path("tasks/<slug:task>/leaderboard/", views.first_track, name="first"),
    path("tasks/<slug:task>/tracks/<slug:track>/", views.page, name="page"),
    path("tasks/<slug:task>/tracks/<slug:track>/leaderboard.<slug:kind>", views.file, name="file"),
]
