"""Discord's error answers."""

from http import HTTPStatus

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
UNKNOWN_WEBHOOK = 10015
UNKNOWN_INTERACTION = 10062
TOO_MANY_OLD_EDITS = 30046
ALREADY_ACKNOWLEDGED = 40060
MISSING_ACCESS = 50001
NOT_A_TEXT_CHANNEL = 50008
MISSING_PERMISSIONS = 50013
CANT_PIN_HERE = 50019
INVALID_FORM_BODY = 50035
ARCHIVED = 50083
LOCKED = 160005

STATUS_AND_TEXT = {
    UNKNOWN_CHANNEL: (404, "Unknown Channel"),
    UNKNOWN_MESSAGE: (404, "Unknown Message"),
    UNKNOWN_WEBHOOK: (404, "Unknown Webhook"),
    UNKNOWN_INTERACTION: (404, "Unknown interaction"),
    30003: (400, "Maximum number of pins reached"),
    TOO_MANY_OLD_EDITS: (429, "Maximum number of edits to messages older than 1 hour reached"),
    ALREADY_ACKNOWLEDGED: (400, "Interaction has already been acknowledged."),
    MISSING_ACCESS: (403, "Missing Access"),
    MISSING_PERMISSIONS: (403, "Missing Permissions"),
    INVALID_FORM_BODY: (400, "Invalid Form Body"),
    ARCHIVED: (400, "Thread is archived"),
    LOCKED: (403, "Thread is locked"),
    200000: (400, "Message was blocked by automatic moderation"),
}


class ApiError(Exception):
    """Raised while serving a call, to answer it with an error. A known code implies its status."""

    def __init__(self, code=0, *, status=None, retry_after=None, fields=None):
        """`fields` holds what is wrong with each part of a body, as {"a.0.b": (code, text)}."""
        usual_status, text = STATUS_AND_TEXT.get(code, (400, None))
        self.status = status or usual_status
        self.body = {"code": code, "message": text or _phrase(self.status)}
        if fields:
            self.body["errors"] = _nested(fields)
        self.headers = {}
        if self.status == 429:
            retry_after = retry_after or (25 if code == TOO_MANY_OLD_EDITS else 0.05)
            self.body |= {"retry_after": retry_after, "global": False}
            self.headers = {
                # Without Via, discord.py takes a 429 for a Cloudflare ban and gives up.
                "Via": "1.1 google",
                "Retry-After": str(retry_after),
                "X-RateLimit-Remaining": "0",
                "X-RateLimit-Reset-After": str(retry_after),
                "X-RateLimit-Scope": "user",
            }
        super().__init__(self.body["message"])


def _nested(fields):
    tree = {}
    for path, (code, text) in fields.items():
        branch = tree
        for key in path.split("."):
            branch = branch.setdefault(key, {})
        branch["_errors"] = [{"code": code, "message": text}]
    return tree


def _phrase(status):
    phrases = {known.value: known.phrase for known in HTTPStatus}
    return f"{status}: {phrases.get(status, 'Error')}"
