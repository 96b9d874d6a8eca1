from yakugo_platform.web.plots import LEFT, Point, layout


def test_long_figures_up_the_side_get_a_wider_margin():
    def margin(*heights):
        plot = layout([Point(x, y, "A") for x, y in enumerate(heights)], "Across", "Up")
        assert plot["marks"][0]["x"] == plot["frame"].left
        return plot["frame"].left

    assert margin(20, 40) == LEFT < margin(0.8529, 0.8531)
