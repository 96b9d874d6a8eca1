from django.urls import path

from yakugo_platform.release import views

app_name = "release"
urlpatterns = [
    path("tasks/<slug:task>/organise/release/", views.index, name="index"),
    path("tasks/<slug:task>/organise/release/act/", views.act, name="act"),
    path("tasks/<slug:task>/organise/release/archive.zip", views.archive, name="archive"),
]
