"""What an English loop is about."""

TOPICS = {
    "commit": "commit|committing|uncommitted",
    "push": "push|pushing|unpushed",
    "pull-request": "open|create|raise a|the pr|pull",
    "merge": "merge|merging",
    "ci": "ci",
    "tests": "run .. tests|suite\ntests .. not .. run",
    "try": "reload|refresh|restart|try",
    "secret": "set|add|rotate|revoke ... @secret",
    "migrate": "run|apply .. migration|migrations",
    "deploy": "deploy|redeploy|publish",
    "other": "@clause|to implement|fix|add|write|update|remove|refactor",
}
