import asyncio

import pytest

from gatewright.testing import Dialogue

EMAIL = {"to": "ann@example.com, li@example.com", "subject": "Figures", "body": "They are in."}


def test_nothing_is_sent_until_the_whole_text_is_confirmed(dialogue, sink):
    body = "The stock report is late. " * 40 + "Sorry."
    dialogue.says("email ann@example.com and li@example.com").is_asked("subject")
    dialogue.says("Figures").says(body)
    dialogue.sees("From: demo@example.com", "To: ann@example.com, li@example.com", body)
    assert sink.received == []

    dialogue.says("yes, send it").sees("Sent to ann@example.com and li@example.com.")
    ((recipients, message),) = sink.received
    assert recipients == ["ann@example.com", "li@example.com"]
    assert (message["Subject"], message.get_content().strip()) == ("Figures", body)
    assert dialogue.writes[0].key in message["Message-ID"]


def test_in_chinese_with_full_width_addresses(dialogue, sink):
    dialogue.says("给ａｎｎ＠example.com、li@example.com发邮件").says("周报").says("本周一切正常。")
    dialogue.sees("收件人：ann@example.com, li@example.com").says("确认")
    ((_, message),) = sink.received
    assert (message["Subject"], message.get_content().strip()) == ("周报", "本周一切正常。")


def test_a_text_that_reads_like_a_request_is_only_the_text(dialogue):
    dialogue.says("email ann@example.com").says("Today").says("Check the stock of monitors")
    assert dialogue.turn.waiting.payload["body"] == "Check the stock of monitors"


def test_a_no_sends_nothing(dialogue, sink):
    dialogue.starts("send_email", **EMAIL).declines()
    assert sink.received == []


@pytest.mark.parametrize(
    ("slot", "value"),
    [
        ("subject", "Hi\r\nBcc: eve@example.net"),
        ("subject", "Hi\u2028Bcc: eve@example.net"),
        ("subject", "=?utf-8?q?Hi=0ABcc:_eve@example.net?="),
        ("to", "ann@example.com, li@example"),
        ("to", "Ann"),
        ("to", ", ".join(f"n{number}@example.com" for number in range(21))),
        ("body", "Pay \u202e001"),
    ],
)
def test_what_could_not_be_sent_as_shown_is_asked_for_again(dialogue, slot, value):
    dialogue.starts("send_email", **EMAIL | {slot: value}).is_asked(slot)


def test_text_adds_no_header_and_no_command(dialogue, sink):
    body = "Bcc: eve@example.net\n\n.\nMAIL FROM:<eve@example.net>\nRCPT TO:<eve@example.net>"
    to = "ann@example.com\r\nX-Priority: 1"
    dialogue.starts("send_email", to=to, subject="Hi", body=body).sees(body).confirms()
    ((recipients, message),) = sink.received
    assert recipients == ["ann@example.com"]
    assert not {"Bcc", "X-Priority"} & set(message.keys())
    assert message.get_content().splitlines() == body.splitlines()


@pytest.mark.parametrize("seconds", [1.5])
def test_a_timeout_is_an_unknown_outcome_and_is_never_sent_again(dialogue, sink, clock):
    keep = sink.handle_DATA

    async def keep_and_say_nothing(*arguments):
        await keep(*arguments)
        await asyncio.Event().wait()

    sink.handle_DATA = keep_and_say_nothing
    (request,) = dialogue.starts("send_email", **EMAIL).confirms().turn.pending
    assert (request.kind, dialogue.writes) == ("unknown_outcome", [])
    clock.advance(hours=1)
    dialogue.assistant.recover()
    dialogue.assistant.resolve(request.id, happened=True, actor="ann", roles=[request.role])
    assert len(sink.received) == 1


def test_one_refused_recipient_stops_it_for_all(dialogue, sink):
    async def refuse_li(server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return "550 No such user" if address.startswith("li@") else "250 OK"

    sink.handle_RCPT = refuse_li
    dialogue.starts("send_email", **EMAIL).confirms().sees("refuses li@example.com").is_asked("to")
    assert sink.received == []
    dialogue.says("omar@example.com").sees("They are in.").confirms()
    assert [recipients for recipients, _ in sink.received] == [["omar@example.com"]]


@pytest.mark.parametrize(("answer", "left"), [("451 Later", []), ("554 Spam", ["handover"])])
def test_a_clear_no_from_the_server_is_not_an_unknown_outcome(dialogue, sink, answer, left):
    async def refuse(*_):
        return answer

    sink.handle_DATA = refuse
    dialogue.starts("send_email", **EMAIL).confirms().sees("Nothing was sent")
    assert [request.kind for request in dialogue.turn.pending] == left


def test_a_connection_lost_before_the_text_is_a_plain_refusal(dialogue, sink):
    async def hang_up(server, *_):
        server.transport.abort()
        return "421 Closing"

    sink.handle_MAIL = hang_up
    dialogue.starts("send_email", **EMAIL).confirms().sees("unavailable. Nothing was sent")
    assert dialogue.turn.pending == []


def test_someone_outside_the_staff_list_cannot_send(assistant):
    Dialogue(assistant, "guest", roles=["staff"]).starts("send_email", **EMAIL).sees("no address")
