"""A person takes over a chat."""

from tests.server.console.day import STAFF
from tests.server.keyboard import fits, press, say, shows, use, write
from tests.server.support import eventually


def test_five_messages_with_a_person_write_nothing_and_the_card_works_afterwards(day):
    card = day.start("pay", bill=day.bill, note="rent").waiting
    customer = day.customer()
    say(customer, "person")
    shows(customer, ".wait", day("A person will answer", "人工客服会在这里回复"))
    (request,) = day.assistant.pending(conversation=day.conversation)
    staff = day.staff(f"inbox/{request.id}")
    shows(staff, ".asks", day.bill)

    for question, answer in (("Keep it?", day("yes", "确认")), ("Damaged?", day("no", "不用了"))):
        write(staff.locator("#note"), question)
        use(press(staff, day("Send", "发送")))
        shows(customer, ".line.staff", question)
        shows(customer, ".wait", day("talking with a person", "正在与人工客服对话"))
        say(customer, answer)
        shows(staff, ".transcript .line.user", answer)
        shows(staff, ".request .badges", day("With you1 unanswered", "由您接待1 条未回复"))
    fits(staff)
    assert [line.role for line in day.assistant.messages(day.conversation)[-4:]] == [
        *("staff", "user") * 2
    ]
    write(staff.locator("#note"), "Thank you.")
    use(press(staff, day("Send and close", "回复并关闭")))
    shows(customer, ".line", day("the assistant again", "由助手继续"))
    assert day.assistant.request(card.id).status == "open" and day.paid == []

    use(press(customer, day("Confirm", "确认")))
    (approval,) = eventually(lambda: day.assistant.pending(conversation=day.conversation))
    day.assistant.decide(approval.id, approve=True, **STAFF)
    assert day.paid == [("rent", "800.10")]


def test_a_no_to_a_person_does_not_withdraw_what_waits_for_approval(day):
    approval, customer = day.approval(), day.customer()
    say(customer, "person")
    shows(customer, ".wait", day("A person will answer", "人工客服会在这里回复"))
    (request,) = day.assistant.pending(conversation=day.conversation, kind="handover")
    day.assistant.answer(request.id, "Is it damaged?", close=False, **STAFF)
    shows(customer, ".line.staff", "Is it damaged?")
    say(customer, day("no", "不"))
    staff = day.staff(f"inbox/{request.id}")
    shows(staff, ".request .badges", day("With maria1 unanswered", "由 maria 接待1 条未回复"))
    use(press(customer, day("Back to the assistant", "返回助手")))
    shows(staff, ".outcome", day("Withdrawn", "已撤回"))
    assert day.assistant.request(approval.id).status == "open"
