from django.urls import URLPattern, URLResolver, include, path

from yakugo_platform.human import views
from yakugo_platform.human.correlations import table_views
from yakugo_platform.human.correlations import views as correlations
from yakugo_platform.human.rankings import organiser_views
from yakugo_platform.human.rankings import views as rankings
from yakugo_platform.human.review import error_views
from yakugo_platform.human.review import views as review

_ranking = [
    path("", rankings.ranking, name="ranking"),
    path("ranking.<slug:kind>", rankings.ranking_file, name="ranking_file"),
    path("ratings-<slug:kind>.csv", rankings.ratings_file, name="ratings_file"),
    path("ratings-<slug:kind>.<slug:extension>", rankings.ratings_file, name="spans_file"),
    path("errors/", error_views.profiles, name="errors"),
    path("errors.csv", error_views.error_file, {"name": "errors.csv"}, name="errors_file"),
    path("terms/", error_views.terms, name="terms"),
    path("terms.csv", error_views.error_file, {"name": "marked-terms.csv"}, name="terms_file"),
    path("edits/", error_views.edits, name="edits"),
    path("grades.csv", error_views.error_file, {"name": "grades.csv"}, name="grades_file"),
    path("grades.svg", error_views.error_file, {"name": "grades.svg"}, name="grades_plot"),
    path(
        "edited-terms.csv",
        error_views.error_file,
        {"name": "edited-terms.csv"},
        name="edited_terms_file",
    ),
    path("files/<int:file_id>/", rankings.original_file, name="original_file"),
    path("annotators/", rankings.annotators, name="annotators"),
    path("review/", review.page, name="review"),
    path("review/tag/", review.tag, name="tag"),
    path("review.csv", review.tags_file, name="tags_file"),
    path("settings/", organiser_views.settings, name="settings"),
    path("publish/", organiser_views.publish, name="publish"),
    path("unpublish/", organiser_views.unpublish, name="unpublish"),
    path("delete/", organiser_views.delete, name="delete"),
]
_table = [
    path("", correlations.of_table, name="table"),
    path("original/", correlations.original_table, name="original_table"),
    path("publish/", table_views.publish_table, name="publish_table"),
    path("delete/", table_views.delete_table, name="delete_table"),
]
_task: list[URLPattern | URLResolver] = [
    path("", views.index, name="index"),
    path("import/", organiser_views.import_ratings, name="import"),
    path("campaigns/<int:pk>/", rankings.campaign, name="campaign"),
    path("rankings/<int:pk>/", include(_ranking)),
    path("correlations/", correlations.of_rankings, name="correlations"),
    path("tables/import/", table_views.import_table, name="import_table"),
    path("tables/<int:pk>/", include(_table)),
]

app_name = "human"
urlpatterns = [path("tasks/<slug:task>/human/", include(_task))]
