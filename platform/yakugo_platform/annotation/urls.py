from django.urls import path

from yakugo_platform.annotation import views, work_views

app_name = "annotation"
urlpatterns = [
    path("annotate/<slug:token>/answers/", work_views.save, name="save"),
    path("annotate/<slug:token>/terms/", work_views.terms, name="terms"),
    path("annotate/<slug:token>/", work_views.work, name="work"),
    path("annotate/<slug:token>/<int:number>/", work_views.work, name="batch"),
    path("tasks/<slug:task>/campaigns/", views.index, name="index"),
    path("tasks/<slug:task>/campaigns/new/", views.new, name="new"),
    path("tasks/<slug:task>/campaigns/<int:pk>/", views.dashboard, name="campaign"),
    path("tasks/<slug:task>/campaigns/<int:pk>/links/", views.links, name="links"),
    path("tasks/<slug:task>/campaigns/<int:pk>/decide/", views.decide, name="decide"),
]
