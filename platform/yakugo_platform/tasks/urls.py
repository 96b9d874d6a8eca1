from django.urls import path

from yakugo_platform.tasks import views

app_name = "tasks"
urlpatterns = [
    path("", views.task_list, name="list"),
    path("tasks/<slug:task>/", views.overview, name="overview"),
    path("tasks/<slug:task>/tracks/<slug:track>/data/<str:name>", views.data, name="data"),
]
