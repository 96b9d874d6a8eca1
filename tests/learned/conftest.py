import pytest


@pytest.fixture(scope="session")
def tiny_folder(tmp_path_factory):
    from tests.learned.tiny import tiny_head

    return tiny_head(tmp_path_factory.mktemp("tiny"))


@pytest.fixture(scope="session")
def head(tiny_folder):
    from yakugo_learned import Head

    return Head.load(tiny_folder)
