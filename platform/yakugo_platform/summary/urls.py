from django.urls import path

from yakugo_platform.summary import views

app_name = "summary"
urlpatterns = [
    path("tasks/<slug:task>/summary/", views.page, name="page"),
    path("tasks/<slug:task>/summary.<slug:kind>", views.file, name="file"),
    path("tasks/<slug:task>/summary/layout/", views.edit, name="edit"),
]
