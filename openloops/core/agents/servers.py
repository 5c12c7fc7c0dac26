"""Telling a server or a watcher, which is never meant to end, from a job that is."""

import re

from openloops.core.text import regex

# Only this many characters of a command are looked at. A longer one is mostly a file's content.
SEARCHED = 2000

_TASK = r"(?:[\w-]{1,30}:)?(?:dev|start|serve|server|watch|preview|storybook)(?::[\w:-]{1,30})?"
_OPTIONS = r"(?: +-\S+(?: +[^\s-]\S*)?){0,4}"
# Each must match where a command begins.
_PROGRAMS = (
    # Project scripts, and the frameworks' own commands.
    rf"(?:npm|pnpm|yarn|bun|deno|turbo|nx|make|just|task|mise){_OPTIONS}(?: run| task)? {_TASK}",
    r"(?:next|nuxt|nuxi|astro|remix|gatsby|ng|expo|wrangler|netlify|vercel|mkdocs|hugo|jekyll|nest"
    r"|webpack|fastapi|mix|ollama|tauri|storybook|docusaurus|react-native|php artisan)"
    r" (?:dev|develop|start|serve|server|preview|phx\.server)",
    r"vite(?! build)|rails s(?:erver)?|(?:flask|streamlit|flutter)(?: --app \S+)? run|php -S",
    r"uvicorn|gunicorn|hypercorn|daphne|http\.server|http-server|live-server|serve|dev|jupyter"
    r" (?:lab|notebook)|tensorboard|redis-server|mongod|postgres|nginx|caddy|emulator|Xvfb",
    r"manage\.py runserver|(?:gradlew?|mvnw?) (?:bootRun|spring-boot:run)|celery .{0,60}worker",
    r"(?:server|serve|dev-server)\.(?:[cm]?[jt]s|py|sh)",
    r"docker[ -]compose(?: -\S+ \S+){0,4} up(?!.*--(?:abort-on|exit-code))",
    # Tunnels.
    r"ngrok|cloudflared|stripe listen|kubectl .{0,80}port-forward|ssh (?:.{0,80} )?-[a-z]*[NL]\w*",
    # Watchers.
    r"nodemon|air|watch|watchexec|entr|fswatch|(?:cargo|dotnet|tsx)[ -]watch|tsc .{0,60}-w",
    r"(?:tail|journalctl|(?:docker|kubectl) .{0,40}logs) (?:.{0,80} )?(?:-\w*[fF]|--follow)",
    r"\S.{0,200} --(?:watch(?:All)?|reload|hot)",
)
# What can stand before a program's name: variables, a launcher, and the program's folder.
_LEAD_IN = (
    r"(?:\w+=\S* +|(?:nohup|exec|env|sudo|npx|bunx|node|tsx|bash|sh|python[\d.]*(?: -m)?"
    r"|(?:uv|poetry|pipenv) run|(?:bundle|pnpm) exec|bun(?: run)?) +){0,20}(?:[\w.~/-]{0,200}/)?"
)
_ENDLESS = _LEAD_IN + "(?:" + "|".join(_PROGRAMS) + r")(?![\w:./=-])"
# These watch too, but only until something has happened, which is the news that is waited for.
_WAITS = r"\bgh (?:run watch|pr checks)|\bgrep -\w*[mq]|--watch(?:All)?=false"
# As in "Start the API server on port 3000", but not "Run the backfill on the server".
_DESCRIBED = (
    r"(?i)(?:(?:re)?start|launch|run|boot|spin up|serve)\w* "
    r"(?:(?!(?:on|in|to|for|from|against|with|at|and) )\S+ ){0,4}"
    r"(?:servers?|watcher|daemon|tunnel|emulator|back-?end|front-?end|app|api)"
    r"(?:$|[.,]| (?:on|in|for|with|at|to|again|locally)\b| \()"
    r"|.{0,80}\b(?:watch mode|for (?:file )?changes)\b"
)


def runs_until_stopped(command: str, description: str = "") -> bool:
    """Whether a command in the background is one that nobody expects to hear back from."""
    command = command[:SEARCHED].partition("<<")[0]
    if regex(_WAITS).search(command):
        return False
    if regex(_DESCRIBED).match(description):
        return True
    parts = re.split(r"[;&|\n(]+", command)
    return any(regex(_ENDLESS).match(part.strip()) for part in parts)
