"""The process behind a run: it writes the report and the person-level files, and prints its news as lines of JSON."""

import json

from dlwreport import api
from dlwreport.app.advance import PACKING, share_done
from dlwreport.app.run import NEWS, PEOPLE, REPORT, STUDY
from dlwreport.app.wording import worded
from dlwreport.errors import CheckFailedError, DlwReportError
from dlwreport.messages import Message
from dlwreport.terminal import Stage, collect_seldom, following


def _tell(**news: object) -> None:
    print(NEWS + json.dumps(news), flush=True)


def _show(stage: Stage) -> None:
    _tell(step=str(stage), done=share_done(stage))


def _tell_of(error: Exception) -> None:
    _tell(failure=" ".join(map(worded, getattr(error, "problems", None) or error.args)))


def _work() -> None:
    with following(_show):
        survey = api.read_survey(STUDY)
        try:
            api.render(survey, REPORT, to=("html", "pdf", "docx"))
        except CheckFailedError as error:
            _tell_of(error)
    _show(Stage(PACKING))
    api.run_screen(survey, PEOPLE)


if __name__ == "__main__":
    collect_seldom()
    try:
        _work()
    except DlwReportError as error:
        _tell_of(error)
    except MemoryError:
        _tell(failure=worded(Message("out_of_memory")))
    except OSError as error:
        _tell(failure=str(error))
