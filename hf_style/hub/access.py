"""Whether the Hub will take an upload, and why it didn't."""

import re
from typing import Any

import huggingface_hub
from huggingface_hub import HfApi
from huggingface_hub.errors import HfHubHTTPError, HFValidationError, RepositoryNotFoundError
from huggingface_hub.utils import validate_repo_id

from hf_style.core.errors import UserError

NOT_FOUND = 404


def check_name(repo_id: str) -> None:
    try:
        validate_repo_id(repo_id)
    except HFValidationError:
        raise UserError(f"{repo_id!r} isn't a Hub id. Give one like OWNER/NAME.") from None


def check_token(repo_id: str) -> None:
    check_name(repo_id)
    if not huggingface_hub.get_token():
        raise UserError("Publishing needs a Hub token. Run `hf auth login`, or set HF_TOKEN.")


def check_can_publish(repo_id: str, *, private: bool = False, kind: str = "model") -> None:
    """Ask the Hub before any long work. It creates nothing there."""
    check_token(repo_id)
    try:
        refusal = _refusal(HfApi(), repo_id, private, kind)
    except Exception as error:  # the client raises its own errors, and its HTTP library's
        if _status(error) == NOT_FOUND:
            return  # a mirror may not answer these questions, and still take uploads
        refusal = reason_of(error)
    if refusal:
        raise UserError(f"Can't publish to {repo_id}: {refusal}")


def reason_of(error: Exception) -> str:
    """The server's own words, in one line."""
    message = getattr(error, "server_message", None) or str(error) or type(error).__name__
    message = " ".join(re.sub(r" \((?:Request|Amzn Trace|Amz CF) ID: .*?\)", "", message).split())
    return f"{message} (HTTP {status})" if (status := _status(error)) else message


def _status(error: Exception) -> int | None:
    return error.response.status_code if isinstance(error, HfHubHTTPError) else None


def _refusal(api: HfApi, repo_id: str, private: bool, kind: str) -> str | None:
    account = api.whoami()
    token = account.get("auth", {}).get("accessToken", {})
    if token.get("role") == "read":
        return "the token is read-only. Make one that can write, and run `hf auth login`."
    owner = repo_id.rpartition("/")[0] or account["name"]
    repo_id = f"{owner}/{repo_id.rpartition('/')[2]}"
    try:
        existing = api.repo_info(repo_id, repo_type=kind)
    except RepositoryNotFoundError:
        return _cannot_create(account, token, owner)
    if private and not existing.private:
        return "it exists and is public. Choose another name."
    api.auth_check(repo_id, repo_type=kind, write=True)
    return None


def _cannot_create(account: dict[str, Any], token: dict[str, Any], owner: str) -> str | None:
    groups = [group for group in account.get("orgs", ()) if group.get("roleInOrg") != "read"]
    owners = [entry["name"].casefold() for entry in (account, *groups)]
    if owner.casefold() not in owners:
        return f"{account['name']} can't write to {owner}, only to {', '.join(owners)}."
    if "fineGrained" in token and not any(
        "repo.write" in scope["permissions"]
        and scope["entity"].get("name", owner).casefold() == owner.casefold()
        for scope in token["fineGrained"].get("scoped", ())
    ):
        return f"the token lacks write access to the repositories of {owner}."
    return None
