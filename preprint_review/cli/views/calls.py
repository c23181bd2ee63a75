"""An assessment's calls, for a terminal. Prompts and replies are printed unwrapped, so that they can be copied."""

import json
from collections.abc import Sequence

from core.errors import NotFoundError
from core.roles import ROLES
from preprint_review.cli.output import print_json, say
from preprint_review.plain_text import plain
from preprint_review.report_text import counted, dollars_text
from workers.pipeline.audit.calls import Call, OpenedCall, list_calls, open_call
from workers.pipeline.history import History


def print_calls(history: History, wanted: str | None, as_json: bool, opened: bool) -> None:
    calls = list_calls(history) if wanted is None else _chosen(history, wanted)
    if not calls:
        say(f"No model was called for {history.id}.")
    elif not opened:
        _list(calls)
        say(f"`preprint show {history.id} --call NUMBER` opens one.")
    for call, request, reply in (open_call(history, each.number) for each in calls if opened):
        if as_json:
            sent = {"request": request.model_dump(mode="json"), "reply": reply and reply.model_dump(mode="json")}
            print_json(call.model_dump(mode="json") | sent)
        else:
            _open(OpenedCall(call, request, reply))


def _chosen(history: History, wanted: str) -> list[Call]:
    calls = list_calls(history)
    if chosen := [call for call in calls if wanted.strip() == str(call.number) or _letters(wanted) in _names(call)]:
        return chosen
    raise NotFoundError(f"There is no call {wanted!r}. `preprint show {history.id} --calls` lists {len(calls)}.")


def _names(call: Call) -> set[str]:
    """A role goes by its name in the list of calls, and by its title in the report."""
    return {_letters(_role(call)), _letters(ROLES.get(_role(call), _role(call)))}


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _role(call: Call) -> str:
    return call.role if call.kind == "review" else call.kind


def _title(call: Call) -> str:
    return _role(call) + f", part {call.part}" * (call.part > 1) + ", repair" * call.repair


def _ending(call: Call) -> str:
    if call.usage is None:
        return f"{call.ending}: {call.failure}" if call.failure else call.ending
    read = call.usage.all_read
    return f"{call.ending}; {read:,} in, {call.usage.output:,} out; {call.seconds:.1f} s; {dollars_text(call.dollars)}"


def _list(calls: Sequence[Call]) -> None:
    titles, models = max(len(_title(call)) for call in calls), max(len(call.model) for call in calls)
    for call in calls:
        print(plain(f"{call.number:>3}  {_title(call):<{titles}}  {call.model:<{models}}  {_ending(call)}"))


def _laid_out(text: str) -> str:
    """A field to a line. A reply that is no JSON stands as it came, and `--json` has every reply so."""
    try:
        return json.dumps(json.loads(text), indent=2, ensure_ascii=False)
    except (ValueError, RecursionError):
        return text


def _open(opened: OpenedCall) -> None:
    call, request, reply = opened
    parts = {
        "System": request.system,
        "Paper": request.paper,
        "Figures": f"{counted(len(request.images), 'image')}; --json has them." if request.images else "",
        "Facts": request.facts,
        "Task": request.task,
        "Schema": json.dumps(request.reply_schema, ensure_ascii=False),
        "Reply": _laid_out(reply.text) if reply else "",
        "The provider's whole message": json.dumps(reply.raw, ensure_ascii=False) if reply and reply.raw else "",
    }
    print(plain(f"=== Call {call.number}: {_title(call)}, to {call.model}: {_ending(call)}"))
    for title, text in parts.items():
        if text:
            print(plain(f"\n--- {title}\n{text}"))
    print()
