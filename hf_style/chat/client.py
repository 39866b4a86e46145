"""Ask an endpoint, with retries, and without giving away a key."""

import os
import time
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit

import httpx2
from huggingface_hub import InferenceClient
from huggingface_hub.errors import HfHubHTTPError

from hf_style.core.errors import UserError

ATTEMPTS = 6
TIMEOUT = 120  # seconds for one answer
FIRST_WAIT, LONGEST_WAIT = 0.5, 300  # seconds between attempts
OPENAI_KEY_HOSTS = ("api.openai.com", "localhost", "127.0.0.1", "::1")

Messages = list[dict[str, str]]


class Refused(UserError):
    """The server won't answer this request, though it may answer others."""


class ChatClient:
    def __init__(self, endpoint: str, model: str) -> None:
        try:
            address = urlsplit(endpoint)
        except ValueError:
            address = urlsplit("")
        if address.scheme not in ("http", "https") or not address.hostname:
            raise UserError("The endpoint must be a URL, such as http://localhost:8000/v1.")
        if address.username or address.password:
            raise UserError("Give the endpoint's key in HF_STYLE_API_KEY, not in its URL.")
        self.endpoint, self.model = address.geturl(), model
        self._host, self._shown = address.hostname, address._replace(query="").geturl()

    def answer(self, messages: Messages, max_tokens: int) -> str | None:
        """None if the model ran out of tokens."""
        # Without a key of ours, the client would send the user's Hub token.
        client = InferenceClient(base_url=self.endpoint, api_key=self._key(), timeout=TIMEOUT)
        for attempt in range(1, ATTEMPTS + 1):
            wait = FIRST_WAIT * 2 ** (attempt - 1)
            try:
                choice = client.chat_completion(
                    messages, model=self.model, temperature=0, max_tokens=max_tokens
                ).choices[0]
                return None if choice.finish_reason == "length" else choice.message.content or ""
            except HfHubHTTPError as error:
                status = error.response.status_code
                failure = f"it answered {status}, {self._explanation(error.response)}"
                if status in (400, 413, 422):
                    raise Refused(f"The endpoint refused the request: {failure}") from None
                wait = _retry_after(error.response) or wait
                if (status not in (408, 429) and status < 500) or wait > LONGEST_WAIT:
                    break
            except TimeoutError:
                failure = f"it didn't answer within {TIMEOUT} seconds"
            except (httpx2.HTTPError, OSError) as error:
                failure = f"it can't be reached ({self._without_key(str(error))})"
            except (ValueError, TypeError, LookupError, AttributeError):
                failure = "its answer isn't a chat completion"
                break
            if attempt < ATTEMPTS:
                time.sleep(wait)
        raise UserError(f"Couldn't use the endpoint {self._shown}: {failure}.")

    def _key(self) -> str:
        """OpenAI's own key is not sent to another company's server."""
        openai = os.environ.get("OPENAI_API_KEY") if self._host in OPENAI_KEY_HOSTS else None
        return (os.environ.get("HF_STYLE_API_KEY") or openai or "").strip() or "unset"

    def _without_key(self, text: str) -> str:
        return " ".join(text.replace(self._key(), "…").split())[:200]

    def _explanation(self, response: Any) -> str:
        if response.status_code in (401, 403):  # such an answer may quote part of the key
            return "so set HF_STYLE_API_KEY to a key that it accepts"
        return self._without_key(response.text) or response.reason_phrase


def _retry_after(response: Any) -> float | None:
    """The header holds seconds or a date."""
    asked = response.headers.get("retry-after", "")
    with suppress(ValueError):
        return max(0.0, float(asked))
    with suppress(ValueError, TypeError):
        return max(0.0, (parsedate_to_datetime(asked) - datetime.now(UTC)).total_seconds())
    return None
