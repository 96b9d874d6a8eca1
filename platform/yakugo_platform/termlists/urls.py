from django.urls import include, path

from yakugo_platform.termlists import views

app_name = "termlists"
pages = [
    path("", views.index, name="index"),
    path("<slug:track>/", views.draft_page, name="draft"),
    path("<slug:track>/act/", views.act, name="act"),
    path("<slug:track>/draft/<str:name>", views.draft_file, name="file"),
    path("<slug:track>/sentences/<int:number>/", views.add_term, name="add_term"),
]
urlpatterns = [path("tasks/<slug:task>/term-lists/", include(pages))]
