import numpy as np

from yakugo.clusters import clusters, rank_ranges


def test_a_cluster_ends_only_where_all_above_beat_all_below():
    wins = np.array([[0, 1, 1, 1], [0, 0, 0, 1], [0, 0, 0, 0], [0, 0, 0, 0]], bool)
    assert clusters(wins) == [1, 2, 2, 2]
    assert rank_ranges(wins) == [(1, 1), (2, 3), (2, 4), (3, 4)]
