"""Discord's error answers."""

from http import HTTPStatus

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
UNKNOWN_WEBHOOK = 10015
UNKNOWN_INTERACTION = 10062
ALREADY_ACKNOWLEDGED = 40060
MISSING_ACCESS = 50001
INVALID_FORM_BODY = 50035

STATUS_AND_TEXT = {
    UNKNOWN_CHANNEL: (404, "Unknown Channel"),
    UNKNOWN_MESSAGE: (404, "Unknown Message"),
    UNKNOWN_WEBHOOK: (404, "Unknown Webhook"),
    UNKNOWN_INTERACTION: (404, "Unknown interaction"),
    30003: (400, "Maximum number of pins reached"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    ALREADY_ACKNOWLEDGED: (400, "Interaction has already been acknowledged."),
    MISSING_ACCESS: (403, "Missing Access"),
    50013: (403, "Missing Permissions"),
    INVALID_FORM_BODY: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    160005: (403, "Thread is locked"),
    200000: (400, "Message was blocked by automatic moderation"),
}


class ApiError(Exception):
    """Raised while serving a call, to answer it with an error. A known code implies its status."""

    def __init__(self, code=0, *, status=None, retry_after=0.05):
        usual_status, text = STATUS_AND_TEXT.get(code, (400, None))
        self.status = status or usual_status
        self.body = {"code": code, "message": text or _phrase(self.status)}
        self.headers = {}
        if self.status == 429:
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


def _phrase(status):
    phrases = {known.value: known.phrase for known in HTTPStatus}
    return f"{status}: {phrases.get(status, 'Error')}"
