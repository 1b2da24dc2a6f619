"""Joining a tab's events to its workspace, and its workspace to what the tab shows."""

import asyncio
import json
from collections.abc import Callable
from pathlib import Path

from htmltools import TagList
from shiny import Inputs, Outputs, Session, reactive, render, req

from dlwreport.app import purpose, reading, results
from dlwreport.app.workspace import Workspace, Workspaces

_RELOAD_S, _POLL_S = 0.5, 0.3


def sessions_of(spaces: Workspaces) -> Callable[[Inputs, Outputs, Session], None]:
    def session_of(input: Inputs, output: Outputs, session: Session) -> None:
        opened = reactive.value[Workspace]()
        # Counters that make the page be drawn again: after an event, after a reading, and when a run starts or ends.
        events, readings, is_running = reactive.value(0), reactive.value(0), reactive.value(False)

        @reactive.effect
        @reactive.event(input.tab)
        async def open_workspace() -> None:
            if (known := spaces.get(input.tab())) and known.is_open:
                # After a reload, the old connection may be seen to close only now.
                await asyncio.sleep(_RELOAD_S)
            opened.set(space := spaces.open(input.tab()))
            session.on_ended(lambda: setattr(space, "is_open", False))
            await session.send_custom_message("tab", {"key": space.key})

        @reactive.effect
        @reactive.event(input.upload)
        def add_files() -> None:
            opened().add({each["name"]: Path(each["datapath"]) for each in input.upload()})
            events.set(events() + 1)

        @reactive.effect
        @reactive.event(input.actions)
        def act() -> None:
            space = opened()
            buttons = {"demo": space.try_demo, "run": space.start, "cancel": space.cancel}
            # Shiny hands lists over as tuples, which a study file does not have.
            for action in json.loads(json.dumps(input.actions())):
                if "press" in action:
                    buttons[action["press"]]()
                elif "remove" in action:
                    space.remove(action["remove"])
                else:
                    space.edit(action)
            events.set(events() + 1)

        @reactive.extended_task
        async def inspecting(space: Workspace) -> None:
            await asyncio.to_thread(space.inspect)

        @reactive.effect
        def keep_inspected() -> None:
            events()
            if inspecting.status() == "running":
                return
            if opened().is_inspected:
                with reactive.isolate():
                    readings.set(readings() + 1)
            else:
                inspecting(opened())

        @reactive.effect
        async def follow_run() -> None:
            events()
            space = opened()
            is_running.set(is_going := space.is_running)
            if space.run and is_going:
                reactive.invalidate_later(_POLL_S)
                # The bar is moved where it stands, since drawing it again would replace Cancel under the pointer.
                await session.send_custom_message("advance", {"done": space.run.done})

        def once_read(view: Callable[[Workspace], TagList]) -> Callable[[], TagList]:
            def shown() -> TagList:
                req(readings())
                return view(opened())

            return shown

        for view in (reading.files, reading.columns, reading.sample, purpose.purpose):
            output(id=view.__name__, suspend_when_hidden=False)(render.ui(once_read(view)))

        @output(suspend_when_hidden=False)
        @render.ui
        def controls() -> TagList:
            events(), readings(), is_running()
            return results.controls(opened())

        @output(suspend_when_hidden=False)
        @render.text
        def status() -> str:
            events(), readings()
            if is_running():
                reactive.invalidate_later(_POLL_S)
            return results.status(opened())

        report_shown = reactive.value("")

        @reactive.effect
        def note_new_report() -> None:
            is_running(), events()
            report_shown.set(str(run.folder) if (run := opened().finished) else "")

        @output(suspend_when_hidden=False)
        @render.ui
        def report() -> TagList:
            report_shown()
            return results.report(opened())

    return session_of
