from django.urls import path

from yakugo_platform.accounts import views

app_name = "accounts"
urlpatterns = [
    path("accounts/", views.home, name="home"),
    path("accounts/tokens/<int:pk>/revoke/", views.revoke_token, name="revoke_token"),
    path("accounts/password/link/", views.operator_link, name="operator_link"),
    path("accounts/password/link/<str:key>/", views.reset, name="reset"),
    # These two stand before allauth's pages, which would claim to have sent mail.
    path("accounts/email/", views.email, name="email"),
    path("accounts/password/reset/", views.forgotten_password, name="forgotten_password"),
]
