app_name = "summary"
urlpatterns: list = []
