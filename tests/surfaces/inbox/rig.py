"""Driving the inbox with Textual's pilot, on the test's own store."""

import asyncio
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from functools import wraps
from time import monotonic

import openloops
from openloops.surfaces.inbox.app import InboxApp
from openloops.tools.inbox import inbox
from tests.transcripts import exchange, write

PATIENCE = 60  # In seconds.


def asynchronous(test):
    @wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


def session(name, reply, prompt="fix the parser", *, hours=1, project="widget", before=()):
    start = datetime.now() - timedelta(hours=hours)
    records = [*before, *exchange(reply, prompt)]
    return write(name, records, start=start, cwd=f"/srv/{project}", folder=f"-srv-{project}")


def three_sessions():
    session("aaaa1111", "Should a tab be rejected, or converted to spaces?", hours=1)
    session("bbbb2222", "You will need to rotate the deploy key.", "ship it", hours=2)
    session("cccc3333", "Which colour should the banner be?", "paint", hours=3, project="site")
    openloops.sync()


def states():
    """What is stored, by session."""
    return {row["session"]: row["state"] for row in openloops.loops(state="all")["rows"]}


class User:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def listed(self):
        desk = self.app.desk
        return [desk.cards[key].row["session"][:4] for key in desk.keys]

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def until(self, is_so):
        deadline = monotonic() + PATIENCE
        while not is_so():
            assert monotonic() < deadline, self.screen
            await self.pilot.pause(0.02)

    async def sees(self, text):
        await self.until(lambda: text in " ".join(self.screen.split()))

    async def saved(self):
        await self.until(lambda: not self.app.desk._pending)


@asynccontextmanager
async def opened(size=(80, 24), *, settled=True, limit=50, **options):
    app = InboxApp(inbox(limit=limit, **options), options)
    try:
        async with app.run_test(size=size) as pilot:
            user = User(app, pilot)
            await user.until(lambda: not (settled and app.doing))
            await pilot.pause()
            yield user
    finally:
        app.background.close()
