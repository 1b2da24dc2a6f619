import os
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial

import psutil
import pytest

from dlwreport import workers
from dlwreport.errors import InputError
from dlwreport.messages import Message
from tests.support import run


@pytest.fixture(autouse=True)
def no_process_is_left():
    yield
    workers.stop()


def elsewhere(*jobs):
    with workers.Jobs(1) as shared:
        for job in jobs:
            shared.add(job)
        return list(shared.results(take_part=False))


def test_results_keep_their_order_whoever_works_them_out():
    def slowly(number):
        time.sleep(0.02 * (number % 3))
        return number, os.getpid()

    numbers, processes = zip(*workers.in_processes(slowly, range(12), 3), strict=True)
    assert numbers == tuple(range(12))
    assert os.getpid() in processes
    assert len(set(processes)) == 3


def test_one_worker_starts_no_process():
    assert set(workers.in_processes(lambda _: os.getpid(), range(3), 1)) == {os.getpid()}
    workers.begin(os.getpid, 1)
    assert not workers.is_running()


def test_an_error_arrives_with_its_message():
    def fail():
        raise InputError(Message("no_such_kind", value="x", choices=["quality"]))

    with pytest.raises(InputError) as raised:
        elsewhere(fail)
    assert raised.value.problems[0].facts["value"] == "x"


def test_the_job_of_a_killed_process_is_done_here_and_the_next_gets_a_new_one():
    def dying(home):
        return os.getpid() if os.getpid() == home else os._exit(1)

    first, second = elsewhere(partial(dying, os.getpid()), os.getpid)
    assert first == os.getpid() != second


def test_work_is_done_here_where_no_process_may_start(monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr(subprocess, "Popen", refuse)
    workers.begin(os.getpid, 2)
    assert elsewhere(os.getpid, os.getpid) == [os.getpid()] * 2


def test_stopping_ends_the_process():
    (other,) = elsewhere(os.getpid)
    workers.stop()
    assert not psutil.pid_exists(other)


def test_scripts_in_the_users_folder_are_not_imported(tmp_path):
    for name in ("copy", "pickle", "signal", "threading", "select", "loky"):
        (tmp_path / f"{name}.py").write_text("open('imported', 'w')")
    code = "import os; from dlwreport import workers as w; j = w.Jobs(1); j.add(os.getpid)\n"
    code += "print(next(j.results(take_part=False)) != os.getpid())"
    done = subprocess.run([sys.executable, "-P", "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert (done.stdout.strip(), done.stderr) == ("True", "")
    assert not (tmp_path / "imported").exists()


def test_bad_input_ends_quietly_while_another_process_is_starting(tmp_path):
    (tmp_path / "survey.csv").write_text("id,day\n1,1\n")
    done = run("report", "survey.csv", "--out", "out", "-P", "workers=2", cwd=tmp_path)
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
    assert "Warning" not in done.stderr


def test_the_process_ends_quietly_with_a_parent_that_is_killed():
    code = "import os; from dlwreport import workers as w; j = w.Jobs(1); j.add(os.getpid)\n"
    code += "print(next(j.results(take_part=False)), flush=True); os._exit(0)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True, timeout=30)
    assert done.stderr == ""
    with suppress(psutil.NoSuchProcess):
        other, deadline = psutil.Process(int(done.stdout)), time.monotonic() + 20
        while other.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)


def test_what_a_job_prints_does_not_garble_its_answer():
    printed, other = elsewhere(partial(os.write, 1, b"noise"), os.getpid)
    assert (printed, other != os.getpid()) == (5, True)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows does not fork")
def test_a_forked_copy_starts_a_process_of_its_own():
    code = """
import os
from dlwreport.workers import Jobs
def other():
    (jobs := Jobs(1)).add(os.getpid)
    return next(jobs.results(take_part=False))
first = other()
if not os.fork():
    os._exit(other() in (first, os.getpid()))
print(os.wait()[1], other() == first)
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "0 True\n"
