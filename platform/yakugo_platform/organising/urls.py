from django.urls import URLPattern, URLResolver, include, path

from yakugo_platform.organising.views import data, phases, task, teams, track_metrics, tracks

app_name = "organising"
metrics = [
    path("", track_metrics.page, name="tracks_metrics"),
    path("segments.jsonl", track_metrics.segments, name="tracks_metrics_segments"),
    path("retry/", track_metrics.retry, name="tracks_metrics_retry"),
    path("delete/", track_metrics.delete, name="tracks_metrics_delete"),
]
pages: list[URLPattern | URLResolver] = [
    path("", task.home, name="home"),
    path("edit/", task.edit, name="home_edit"),
    path("delete/", task.delete, name="home_delete"),
    path("organisers/<int:pk>/remove/", task.remove_organiser, name="home_remove_organiser"),
    path("log/", task.log, name="log"),
    path("tracks/", tracks.track_list, name="tracks"),
    path("new-track/", tracks.add, name="tracks_add"),
    path("tracks/<slug:slug>/", tracks.scoring, name="tracks_scoring"),
    path("tracks/<slug:slug>/delete/", tracks.delete, name="tracks_delete"),
    path("tracks/<slug:slug>/data/<slug:phase>/", data.upload, name="tracks_data"),
    path("tracks/<slug:track>/delete-data/", data.delete, name="tracks_delete_data"),
    path("tracks/<slug:track>/sentences/", data.sentence_list, name="tracks_sentences"),
    path("tracks/<slug:track>/sentences/<int:number>/", data.correct, name="tracks_sentence"),
    path("tracks/<slug:track>/metrics/", include(metrics)),
    path("phases/", phases.phase_list, name="phases"),
    path("new-phase/", phases.edit, name="phases_add"),
    path("phases/<slug:phase>/", phases.edit, name="phases_edit"),
    path("phases/<slug:phase>/delete/", phases.delete, name="phases_delete"),
    path("teams/", teams.team_list, name="teams"),
    path("teams.csv", teams.export, name="teams_export"),
    path("teams/<int:pk>/", teams.team_page, name="teams_team"),
    path("teams/<int:pk>/decide/", teams.decide, name="teams_decide"),
    path("members/<int:pk>/reset-link/", teams.reset_link, name="teams_reset_link"),
    path("members/<int:pk>/remove/", teams.remove, name="teams_remove_member"),
]
urlpatterns = [
    path("new-task/", task.create, name="create"),
    path("tasks/<slug:task>/organise/", include(pages)),
]
