from django.urls import URLPattern, URLResolver, include, path

from yakugo_platform.evaluation import (
    correlation_views,
    managing_views,
    ranking_views,
    review_views,
)

_ranking = [
    path("", ranking_views.ranking, name="ranking"),
    path("ranking.<slug:kind>", ranking_views.ranking_file, name="ranking_file"),
    path("ratings-<slug:kind>.csv", ranking_views.ratings_file, name="ratings_file"),
    path("files/<int:file_id>/", ranking_views.original_file, name="original_file"),
    path("annotators/", ranking_views.annotators, name="annotators"),
    path("review/", review_views.page, name="review"),
    path("review/tag/", review_views.tag, name="tag"),
    path("review.csv", review_views.tags_file, name="tags_file"),
    path("settings/", managing_views.settings, name="settings"),
    path("publish/", managing_views.publish, name="publish"),
    path("unpublish/", managing_views.unpublish, name="unpublish"),
    path("delete/", managing_views.delete, name="delete"),
]
_table = [
    path("", correlation_views.of_table, name="table"),
    path("original/", correlation_views.original_table, name="original_table"),
    path("publish/", managing_views.publish_table, name="publish_table"),
    path("delete/", managing_views.delete_table, name="delete_table"),
]
_task: list[URLPattern | URLResolver] = [
    path("", ranking_views.index, name="index"),
    path("import/", managing_views.import_ratings, name="import"),
    path("campaigns/<int:pk>/", ranking_views.campaign, name="campaign"),
    path("rankings/<int:pk>/", include(_ranking)),
    path("correlations/", correlation_views.of_rankings, name="correlations"),
    path("tables/import/", managing_views.import_table, name="import_table"),
    path("tables/<int:pk>/", include(_table)),
]

app_name = "evaluation"
urlpatterns = [path("tasks/<slug:task>/human/", include(_task))]
