import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import racetrack

LANE = "########\n#S....F#\n########\n"


def test_reads_text_bytes_paths_and_arrays(tmp_path: Path) -> None:
    file = tmp_path / "lane.track"
    file.write_text(LANE)
    array = np.array([[1] * 8, [1, 2, 0, 0, 0, 0, 3, 4], [1] * 8])
    legend = {"wall": [1, 4], "road": 0, "start": 2, "finish": 3}
    tracks = [racetrack.load(one) for one in (LANE, LANE.encode(), file, str(file))]
    tracks += [racetrack.load(one, legend=legend) for one in (array, array.T, array / 1)]
    file.unlink()
    tracks += pickle.loads(pickle.dumps(tracks))
    assert {track.solve().moves for track in tracks} == {3}
    assert {track.solve(max_speed=1).moves for track in tracks} == {5}


def test_reads_a_photo(root: Path) -> None:
    assert racetrack.load(root / "docs/photo.jpg").solve().status == "solved"


def test_keywords_add_to_those_of_loading(oval: Path) -> None:
    twice = racetrack.load(oval, laps=2)
    assert twice.solve(standstill=False).rules == twice.rules | {"standstill": "no"}
    assert twice.solve(laps=1).moves == racetrack.load(oval).solve(strategy="bfs").moves
    assert racetrack.load(twice, start=(15, 3)).rules["laps"] == 2


def test_results_have_the_declared_attributes_and_draw(oval: Path, tmp_path: Path) -> None:
    track = racetrack.load(oval)
    results = [track.solve(), track.analyze(), track.check(), track.duel(), track.policy(slip=0.1)]
    for result in results:
        for kind in type(result).__mro__:
            assert set(getattr(kind, "__annotations__", {})) <= set(result.data)
    for picture in [track, track.draw(track.solve().path), track.draw([(15, 3)]), *results]:
        assert "<svg" in picture._repr_svg_()
    track.save(tmp_path / "oval.png")
    assert (tmp_path / "oval.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(racetrack.RequestError, match="svg"):
        track.save(tmp_path / "oval.gif")
    with pytest.raises(racetrack.RequestError, match="too far"):
        track.draw([(10**9, 0)])._repr_svg_()
    with pytest.raises(racetrack.RequestError, match="whole number"):
        track.draw([np.array([15.5, 3])])


def test_errors_carry_findings() -> None:
    faulty = "######\n#S...#\n######\n"
    with pytest.raises(racetrack.InputError) as caught:
        racetrack.load(faulty)
    assert caught.value.findings[0].code == "no-finish"
    assert pickle.loads(pickle.dumps(caught.value)).findings == caught.value.findings
    assert racetrack.check(faulty).valid is False
    with pytest.raises(racetrack.InputError, match="nowhere"):
        racetrack.load("nowhere.track")
    with pytest.raises(racetrack.InputError) as caught:
        racetrack.load(np.array([[1, 1, 1, 1, 1], [1, 7, 0, 8, 1], [1, 1, 1, 1, 1]]))
    assert caught.value.cures[0].keyword == "legend"


@pytest.mark.parametrize("options", [{"lapz": 2}, {"laps": 0}, {"strategy": "magic"}])
def test_refuses_bad_keywords(options: dict[str, Any]) -> None:
    with pytest.raises(racetrack.RequestError, match=next(iter(options))):
        racetrack.load(LANE).solve(**options)


def test_a_limit_is_not_an_answer(oval: Path) -> None:
    track = racetrack.load(oval, laps=50)
    for call in (track.solve, track.analyze, track.duel, track.values, track.moves_to_finish):
        with pytest.raises(racetrack.LimitError, match="memory"):
            call(memory_limit="1K")


def test_ctrl_c_from_another_thread_stops_a_call(oval: Path) -> None:
    # The timer needs the GIL, and the runs would take hours.
    script = """
import racetrack, signal, sys, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
track = racetrack.load(sys.argv[1], slip=0.1, crash="restart")
threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
try:
    track.policy(simulate=10**9)
except KeyboardInterrupt:
    print("stopped", track.solve().status)
"""
    printed = subprocess.check_output([sys.executable, "-c", script, oval], timeout=120)
    assert printed == b"stopped solved\n"


@pytest.mark.parametrize("rules", [{}, {"crash": "stop", "penalty": 2}, {"steering": 5}])
def test_successors_and_the_table_agree(oval: Path, rules: dict[str, Any]) -> None:
    track = racetrack.load(oval, max_speed=3, **rules)
    moves = {row[:-1]: row[-1] for row in track.moves_to_finish().tolist()}
    assert len(moves) == track.analyze().reachable_states
    assert min(moves[start] for start in track.starts) == track.solve().moves
    for state, count in moves.items():
        after = [0 if one.finished else moves[one.state] for one in track.successors(state)]
        assert count == min((1 + each for each in after if each >= 0), default=-1)


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ((0, 0, 0, 0, 1), "not on the road"),
        ((1, 1, 2**31 - 1, 0, 1), "speed"),
        ((1, 1, 0, 0, 99), "stage"),
        ((1, 1, 0, 0, -1), "stage"),
        ((1, 1, 0, 0, 1, -1), "wait"),
        ((1.5, 1, 0, 0, 1), "whole number"),
        ((1, 1, 2**31, 0, 1), "whole number"),
        ((1, 1), "a state is"),
    ],
)
def test_refuses_impossible_states(state: tuple[Any, ...], words: str) -> None:
    with pytest.raises(racetrack.RequestError, match=words):
        racetrack.load(LANE).successors(state)


def test_the_value_table_holds_the_value() -> None:
    track = racetrack.load(LANE, slip=0.2, crash="restart")
    table = track.values()
    (start,) = table[(table["x"] == 1) & (table["vx"] == 0) & (table["vy"] == 0)]
    assert start["value"] == pytest.approx(track.policy().value, abs=1e-3)
    assert (start["ax"], start["ay"]) == (1, 0)
