from django.urls import include, path

from yakugo_platform.estimation import views

app_name = "estimation"
_pages = [
    path("", views.index, name="index"),
    path("checks/", views.decide_on_checks, name="checks"),
    path("campaigns/<int:pk>/", views.decide_on_opening, name="opening"),
    path("heads/<int:pk>/", views.decide_on_head, name="head"),
    path("heads/<int:pk>.zip", views.head_file, name="head_file"),
]
urlpatterns = [path("tasks/<slug:task>/organise/estimator/", include(_pages))]
