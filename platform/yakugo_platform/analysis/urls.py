from django.urls import path

from yakugo_platform.analysis import views

app_name = "analysis"
urlpatterns = [
    path("tasks/<slug:task>/tracks/<slug:track>/compare/", views.compare, name="compare"),
]
