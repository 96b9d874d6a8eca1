from django.urls import include, path

from yakugo_platform.revising import views
from yakugo_platform.revising.references import views as references

revising = [
    path("annotate/<slug:token>/steps/", views.writer_step, name="writer_step"),
    path("tasks/<slug:task>/try/", views.trying, name="try"),
    path("tasks/<slug:task>/try/<slug:slug>/steps/", views.member_step, name="member_step"),
    path("tasks/<slug:task>/try/<slug:slug>/terms/", views.terms, name="terms"),
]
organising = [
    path("", references.index, name="index"),
    path("new/<slug:track>/", references.new, name="new"),
    path("<int:pk>/", references.review, name="review"),
]
urlpatterns = [
    path("", include((revising, "revising"))),
    path("tasks/<slug:task>/references/", include((organising, "references"))),
]
