from django.urls import path

from yakugo_platform.operations import views

app_name = "operations"
urlpatterns = [
    path("health/", views.health, name="health"),
    path("queues/", views.queues, name="queues"),
    path("queues/retry/", views.retry, name="retry"),
    path("queues/retry/<int:pk>/", views.retry, name="retry"),
    path("queues/dismiss/<int:pk>/", views.dismiss, name="dismiss"),
]
