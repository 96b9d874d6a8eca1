from django.urls import URLPattern

app_name = "baselines"
urlpatterns: list[URLPattern] = []
