import pytest

from openloops.core.agents.servers import runs_until_stopped


@pytest.mark.parametrize(
    "command",
    [
        "npm run dev",
        "cd web && PORT=3001 pnpm --filter shop dev:api 2>&1 | tee log",
        "bun run start:http &",
        "npx vite --port 5173",
        "python3 -m http.server 8000",
        "uv run uvicorn app:app",
        "python manage.py runserver",
        "node src/server.js",
        "bin/rails s",
        "docker compose -f dev.yml up",
        "tsc --watch",
        "cargo watch -x test",
        "tail -n 5 -f app.log",
        "kubectl -n shop port-forward svc/db 5432",
    ],
)
def test_servers_and_watchers(command):
    assert runs_until_stopped(command)


@pytest.mark.parametrize(
    "command",
    [
        "python backfill.py --env dev",
        "npm run build",
        "npm install --save-dev vite",
        "npx vite build",
        "pytest tests/server",
        "go test ./server/... 2>&1 | tail -20",
        "./dev-tools/migrate.sh",
        "gh run watch 41",
        "gh pr checks 41 --watch",
        "tail -f deploy.log | grep -m1 finished",
        "docker compose up --abort-on-container-exit",
        "git commit -m 'Restart npm run dev on change' && git push",
        "ssh build-Linux make release",
    ],
)
def test_jobs_that_end(command):
    assert not runs_until_stopped(command)


@pytest.mark.parametrize(
    ("description", "endless"),
    [
        ("Start isolated API server on port 3098", True),
        ("Restart the backend", True),
        ("Run the tests in watch mode", True),
        ("Run the backfill on the server", False),
        ("Run server tests", False),
    ],
)
def test_the_agents_own_description_can_tell(description, endless):
    assert runs_until_stopped("go run ./cmd/x", description) is endless
