from tests.platform.world import api_client, attachment
from yakugo_learned.estimation.estimator import Estimator
from yakugo_platform.tasks.texts import texts_of

PAGE = "/tasks/kyoto/organise/estimator/"


def output(test_set, ending="w1"):
    """It meets its terms, so it does not seem to be the wrong file."""
    return [f"{line.rsplit(' ', 3)[0]} {ending}" for line in texts_of(test_set).references[0]]


def check(user, lines):
    address = "/api/v1/tasks/kyoto/tracks/zh-en/check"
    return api_client(user).post(address, {"file": attachment(lines)}).json()


def estimates(test_set, lines, head=None):
    """Without the site."""
    return Estimator(head).estimate(texts_of(test_set).sources, lines, test_set.track.pair)


def worst_lines(test_set, lines, head=None):
    scores = [each.score for each in estimates(test_set, lines, head)]
    return sorted(range(1, len(lines) + 1), key=lambda line: scores[line - 1])
