from openloops.surfaces.call import Call
from openloops.surfaces.views.brief import brief
from openloops.tools.demo import Demo


def demo(result: Demo, call: Call) -> None:
    brief(result, call)
    call.screen.line()
    call.screen.paragraph(
        "These are made-up sessions, in a store that is gone now. `ol` reads yours."
    )
