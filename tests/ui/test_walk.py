from tests.walks.on_the_state import Walk


def test_random_actions_leave_the_link_the_result_and_python_in_step(tmp_path):
    done = Walk(0, tmp_path / "python").run(150, experiments=3)
    assert done["results compared"] > 75
    assert min(done["terms compared"], done["refused"]) > 5
    assert done["experiments compared"] >= 3
