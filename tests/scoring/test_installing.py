import shlex
import sys

from yakugo.installing import install_command


def test_the_command_names_this_python_and_only_published_packages():
    words = shlex.split(install_command("baselines"))
    assert words[:4] == [sys.executable, "-m", "pip", "install"]
    names = {word.partition(">")[0] for word in words[4:]}
    assert {"torch", "transformers"} <= names
    assert not {"django", "pytest"} & names
    assert "yakugo" not in " ".join(words[4:])
