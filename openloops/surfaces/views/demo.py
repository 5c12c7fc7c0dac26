from openloops.core.times import moment
from openloops.surfaces.call import Call
from openloops.surfaces.views._loops import MOST_LINES, loop_lines
from openloops.surfaces.views.brief import print_brief
from openloops.tools.demo import Demo


def demo(result: Demo, call: Call) -> None:
    screen, now = call.screen, moment(result["at"])
    if counts := result["loops"]["counts"]:
        print_brief(screen, result, counts, fit=False, now=now)
    screen.line()
    screen.paragraph("What has settled is out of your way, and `ol loops --state settled` has it:")
    for line in loop_lines(screen, result["settled"], MOST_LINES, now):
        screen.line(*line, fit=True)
    screen.line()
    screen.paragraph("These are made-up sessions, in a store that is gone now. `ol` reads yours.")
