from django.urls import path

from yakugo_platform.baselines import views

app_name = "baselines"
urlpatterns = [
    path("tasks/<slug:task>/organise/baselines/", views.index, name="index"),
    path("tasks/<slug:task>/organise/baselines/<int:pk>/cancel/", views.cancel, name="cancel"),
    path("tasks/<slug:task>/organise/baselines/<int:pk>/retry/", views.retry, name="retry"),
    path("tasks/<slug:task>/organise/baselines/<int:pk>/delete/", views.delete, name="delete"),
]
