from django.urls import path

from yakugo_platform.comparison import views

app_name = "comparison"
urlpatterns = [
    path("tasks/<slug:task>/tracks/<slug:track>/compare/", views.compare, name="compare"),
]
