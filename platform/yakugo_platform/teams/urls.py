from django.urls import path

from yakugo_platform.teams import views

app_name = "teams"
urlpatterns = [
    path("tasks/<slug:task>/team/", views.home, name="home"),
    path("tasks/<slug:task>/team/invitation/", views.renew_invitation, name="renew_invitation"),
    path("tasks/<slug:task>/team/licence/", views.accept_licence, name="accept_licence"),
    path("tasks/<slug:task>/team/leave/", views.leave, name="leave"),
    path("tasks/<slug:task>/team/members/<int:pk>/remove/", views.remove_member, name="remove"),
    path("invitations/<slug:code>/", views.invitation, name="invitation"),
]
