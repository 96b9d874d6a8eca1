from django.urls import path

from yakugo_platform.submissions import upload_views, views

app_name = "submissions"
urlpatterns = [
    path("tasks/<slug:task>/submissions/", views.submission_list, name="list"),
    path("tasks/<slug:task>/tracks/<slug:track>/upload/", upload_views.upload_page, name="upload"),
    path("submissions/<int:pk>/", views.submission_page, name="page"),
    path("submissions/<int:pk>/original/", views.original_file, name="original"),
    path("submissions/<int:pk>/lines/", views.scored_lines, name="lines"),
    path("submissions/<int:pk>/describe/", views.describe, name="describe"),
    path("submissions/<int:pk>/decide/", views.decide, name="decide"),
]
