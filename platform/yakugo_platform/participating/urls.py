from django.urls import include, path

from yakugo_platform.participating.views import account, batches, entries, tasks, teams, uploads

_tasks = [
    path("", tasks.task_list, name="list"),
    path("tasks/<slug:task>/", tasks.overview, name="overview"),
    path("tasks/<slug:task>/tracks/<slug:track>/data/<str:name>", tasks.data, name="data"),
]
_accounts = [
    path("accounts/", account.home, name="home"),
    path("accounts/tokens/<int:pk>/revoke/", account.revoke_token, name="revoke_token"),
    path("accounts/password/link/", account.operator_link, name="operator_link"),
    path("accounts/password/link/<str:key>/", account.reset, name="reset"),
    # These two stand before allauth's pages, which would claim to have sent mail.
    path("accounts/email/", account.email, name="email"),
    path("accounts/password/reset/", account.forgotten_password, name="forgotten_password"),
]
_teams = [
    path("tasks/<slug:task>/team/", teams.home, name="home"),
    path("tasks/<slug:task>/team/invitation/", teams.renew_invitation, name="renew_invitation"),
    path("tasks/<slug:task>/team/licence/", teams.accept_licence, name="accept_licence"),
    path("tasks/<slug:task>/team/leave/", teams.leave, name="leave"),
    path("tasks/<slug:task>/team/members/<int:pk>/remove/", teams.remove_member, name="remove"),
    path("invitations/<slug:code>/", teams.invitation, name="invitation"),
]
_submissions = [
    path("tasks/<slug:task>/submissions/", entries.submission_list, name="list"),
    path("tasks/<slug:task>/tracks/<slug:track>/upload/", uploads.upload_page, name="upload"),
    path("tasks/<slug:task>/upload/", batches.batch_page, name="batch"),
    path("checks/<int:pk>/", uploads.check_page, name="check"),
    path("checks/<int:pk>/misses.csv", uploads.checked_misses, name="checked_misses"),
    path("doubts/<int:pk>/", uploads.doubts_page, name="doubts"),
    path("submissions/<int:pk>/", entries.submission_page, name="page"),
    path("submissions/<int:pk>/original/", entries.original_file, name="original"),
    path("submissions/<int:pk>/lines/", entries.scored_lines, name="lines"),
    path("submissions/<int:pk>/misses.csv", entries.misses, name="misses"),
    path("submissions/<int:pk>/describe/", entries.describe, name="describe"),
    path("submissions/<int:pk>/decide/", entries.decide, name="decide"),
]

urlpatterns = [
    path("", include((_tasks, "tasks"))),
    path("", include((_accounts, "accounts"))),
    path("", include((_teams, "teams"))),
    path("", include((_submissions, "submissions"))),
]
