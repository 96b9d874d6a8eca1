from django.urls import URLPattern

app_name = "termlists"
urlpatterns: list[URLPattern] = []
