"""The embedded router on a small project that is no shop: a few examples a workflow."""

import re
from typing import Annotated, Literal

import pytest

from gatewright import Confirmed, Context, Option, SlotHints, Text, Workflow, operation
from gatewright.routing.contract import (
    ActiveRun,
    Cancel,
    CannotHelp,
    Clarify,
    Greet,
    Repeat,
    SetSlot,
    Situation,
    Start,
    Thank,
)
from gatewright.routing.embedded import EmbeddedRouter


def finder(pattern):
    return lambda text: found[0] if (found := re.search(pattern, text)) else None


Booking = Annotated[str, SlotHints(find=finder(r"BK-\d+"), identifier=True)]
Day = Annotated[str, SlotHints(find=finder("yesterday|昨天"))]
Email = Annotated[str, SlotHints(find=finder(r"[a-z]+@[a-z.]+[a-z]"))]
BOOKINGS = [Option("BK-1001", "Sea view"), Option("BK-1002", "Garden suite")]
EXTRAS = [
    Option("breakfast", "Breakfast", ["breakfast", "早餐"]),
    Option("parking", "Parking", ["parking", "停车"]),
    Option("sauna", "Sauna", ["sauna", "桑拿"]),
]
CARDS = [
    Option("visa", "Visa", ["visa", "信用卡"]),
    Option("gift", "Voucher", ["voucher", "代金券"]),
]


def look_up(context: Context, day: str | None) -> list[str]:
    return []


def draft(found: list[str], value: object) -> str:
    return ""


def option(key: str) -> Option:
    return Option(key, key)


@operation(lookups=[look_up], resource=str, idempotent=True)
def save(context: Context, confirmed: Confirmed[str]) -> str:
    return ""


def about_a_booking(name, examples, ask=None):
    flow = Workflow(name, examples=examples.split("|"))
    found = flow.read(look_up, flow.optional("day", Day))
    flow.choose("booking", found, "Which booking?", option=option, key=Booking)
    if ask:
        flow.write(save, flow.confirm(flow.step(draft, found, ask(flow, found)), show=str))
    flow.reply("Done.")
    return flow.build()


def ask_extras(flow, found):
    flow.choose_many("extras", found, "Which extras?", option=option)
    flow.ask("guests", int, "For how many?")
    return flow.choose("card", found, "Which card?", option=option)


def simple(name, examples, slot=None):
    flow = Workflow(name, examples=examples.split("|"))
    if slot:
        flow.ask(*slot, "Which?")
    flow.reply("Done.")
    return flow.build()


SHOW = about_a_booking(
    "show_booking",
    "show my booking|when is my check-in|what room do I have|look up my stay|is my room ready"
    "|查一下我的预订|我几点入住|我的房间是哪间|查看预订|房间准备好了吗",
)
CANCEL = about_a_booking(
    "cancel_booking",
    "cancel my booking|I want to cancel my stay|please cancel the room|call off the reservation"
    "|cancel it|取消预订|我要取消房间|帮我取消|不住了，取消吧|把预订取消掉",
    lambda flow, found: flow.ask("reason", str, Text("Why?", zh="请问是什么原因？")),
)
SEND = about_a_booking(
    "send_invoice",
    "send me the invoice|email my invoice|I need a receipt|please send the bill|invoice please"
    "|发一下发票|我要发票|把账单发给我|帮我开发票|发送收据",
    lambda flow, found: flow.ask("email", Email, "To which address?"),
)
ADD = about_a_booking(
    "book_extras",
    "book extras|I want to book breakfast|reserve parking|book the sauna|extras for my stay"
    "|加购服务|我要订早餐|预约停车|预约桑拿|加点服务",
    ask_extras,
)
WEATHER = simple(
    "weather",
    "what's the weather|will it rain tomorrow|weather forecast|how hot is it|is it cold there"
    "|天气怎么样|明天下雨吗|天气预报|热不热|气温多少",
    ("unit", Literal["celsius", "fahrenheit"]),
)
HOTEL = (SHOW, CANCEL, SEND, ADD, WEATHER)
ROUTER = EmbeddedRouter()

WHICH = ActiveRun(CANCEL, "question", "booking", options={"booking": BOOKINGS})
WHY = ActiveRun(CANCEL, "question", "reason", {"booking": "BK-1001"}, {"booking": BOOKINGS})
CANCELLING = ActiveRun(
    CANCEL, "confirmation", None, {"booking": "BK-1001", "reason": "ill"}, {"booking": BOOKINGS}
)
SENDING = ActiveRun(SEND, "confirmation", None, {"booking": "BK-1001", "email": "a@example.com"})
ADDING = ActiveRun(
    ADD,
    "confirmation",
    answers={"booking": "BK-1001", "extras": ["breakfast", "sauna"], "card": "visa"},
    options={"booking": BOOKINGS, "extras": EXTRAS, "card": CARDS},
)


def route(message, *runs, workflows=HOTEL, **context):
    return list(ROUTER.route(Situation(message, workflows, runs=runs, **context)).commands)


def starts(message, *runs, **context):
    commands = route(message, *runs, **context)
    return [(each.workflow, each.slots) for each in commands if isinstance(each, Start)]


@pytest.mark.parametrize(
    ("message", "workflow"),
    [
        ("Hi, could you cancel my reservation?", "cancel_booking"),
        ("CANCLE MY BOOKNG", "cancel_booking"),
        ("ｓｅｎｄ ｔｈｅ ｉｎｖｏｉｃｅ", "send_invoice"),
        ("is it going to rain this weekend", "weather"),
        ("后天下雨吗", "weather"),
        ("麻烦取消我的预订", "cancel_booking"),
        ("請幫我開發票", "send_invoice"),
    ],
)
def test_a_few_examples_are_enough_however_the_request_is_typed(message, workflow):
    assert starts(message) == [(workflow, {})]


@pytest.mark.parametrize("workflows", [HOTEL, (CANCEL,), ()], ids=["five", "one", "none"])
@pytest.mark.parametrize(
    ("message", "command"),
    [
        ("Hello there!", Greet()),
        ("你好", Greet()),
        ("店家您好", Greet()),
        ("thanks so much", Thank()),
        ("好的，谢谢你", Thank()),
        ("who painted the ceiling of that chapel in Rome", CannotHelp()),
        ("I want to buy a giraffe", CannotHelp()),
        ("恐龙是怎么灭绝的", CannotHelp()),
    ],
)
def test_small_talk_and_other_topics_start_nothing(message, command, workflows):
    assert route(message, workflows=workflows) == [command]


@pytest.mark.parametrize("message", ["", "  ", "?!", "🙂", "\x00", "\ud83d", "a, " * 3000])
def test_noise_gets_one_harmless_command(message):
    (command,) = route(message)
    assert isinstance(command, Clarify | CannotHelp)


def test_only_workflows_on_offer_are_started():
    assert starts("cancel my booking")
    assert not any(name == "cancel_booking" for name, _ in starts("cancel it", workflows=(SHOW,)))


def test_out_of_scope_examples_teach_near_misses():
    situation = Situation("cancel my newsletter please", HOTEL)
    taught = EmbeddedRouter(["cancel the newsletter", "stop my newsletter", "newsletter"])
    assert isinstance(ROUTER.route(situation).commands[0], Start)
    assert list(taught.route(situation).commands) == [CannotHelp()]


def test_one_string_is_refused_as_out_of_scope():
    with pytest.raises(TypeError, match="list of messages"):
        EmbeddedRouter("hello")


def test_a_message_between_two_workflows_gets_a_menu_of_them():
    lock = simple("lock_card", "lock my card|block the card|freeze a card")
    order = simple("order_card", "order a card|renew the card|replace my card")
    (menu,) = route("a problem with the card", workflows=(lock, order, WEATHER))
    assert set(menu.workflows) == {"lock_card", "order_card"}


def test_a_lone_identifier_gets_a_menu_of_the_workflows_that_take_it():
    assert route("BK-1001") == [Clarify(tuple(table.name for table in HOTEL[:4]))]
    assert starts("BK-1001", workflows=(SHOW, WEATHER)) == [(SHOW.name, {"booking": "BK-1001"})]


def test_each_request_gets_its_own_clause_and_slots():
    assert route("Send the invoice for BK-1001 to a@example.com, and cancel BK-1002") == [
        Start(
            "send_invoice",
            {"booking": "BK-1001", "email": "a@example.com"},
            "Send the invoice for BK-1001 to a@example.com",
        ),
        Start("cancel_booking", {"booking": "BK-1002"}, "and cancel BK-1002"),
    ]


@pytest.mark.parametrize(
    ("message", "second"),
    [
        ("send the invoice for BK-1001 and then cancel the booking", {"booking": "BK-1001"}),
        ("把BK-1001的发票发给我，然后取消预订", {"booking": "BK-1001"}),
        ("send the invoice for BK-1001 and cancel yesterday's booking", {"day": "yesterday"}),
        ("send the invoice for BK-1001 and cancel my other booking", {}),
    ],
)
def test_an_identifier_is_shared_with_clauses_that_have_no_clue(message, second):
    assert starts(message) == [("send_invoice", {"booking": "BK-1001"}), (CANCEL.name, second)]


@pytest.mark.parametrize(
    "message", ["cancel BK-1001 and BK-1002", "取消BK-1001和BK-1002", "取消BK-1001、BK-1002"]
)
def test_two_identifiers_are_two_requests(message):
    assert [slots["booking"] for _, slots in starts(message)] == ["BK-1001", "BK-1002"]


@pytest.mark.parametrize(
    ("message", "workflow"),
    [
        ("book breakfast, parking and the sauna", "book_extras"),
        ("My room is not ready and I want to cancel my stay", "cancel_booking"),
        ("房间没准备好，帮我取消预订", "cancel_booking"),
    ],
)
def test_a_list_or_a_complaint_stays_with_its_request(message, workflow):
    assert route(message) == [Start(workflow, {}, message)]


def test_a_literal_is_picked_out_of_the_sentence():
    assert starts("weather forecast in Celsius") == [("weather", {"unit": "celsius"})]


def test_a_find_hint_that_raises_leaves_its_slot_to_be_asked(caplog):
    faulty = simple("count", "count sheep", ("n", Annotated[int, SlotHints(find=int)]))
    assert starts("count sheep", workflows=(faulty,)) == [("count", {})]
    assert "'n'" in caplog.text


@pytest.mark.parametrize(
    ("message", "context", "slots"),
    [
        ("cancel that one", {"known": {"booking": "BK-1"}}, {"booking": "BK-1"}),
        ("把那个取消掉", {"known": {"booking": "BK-1"}}, {"booking": "BK-1"}),
        ("cancel a booking", {"known": {"booking": "BK-1"}}, {}),
        ("取消昨天那个预订", {"known": {"booking": "BK-1"}}, {"day": "昨天"}),
        ("cancel my booking", {"screen": {"booking": "BK-2", "page": 3}}, {"booking": "BK-2"}),
        ("cancel BK-3", {"screen": {"booking": "BK-2"}}, {"booking": "BK-3"}),
    ],
)
def test_that_one_and_the_screen_fill_what_the_message_leaves_out(message, context, slots):
    assert starts(message, **context) == [("cancel_booking", slots)]


@pytest.mark.parametrize(
    "message",
    [
        "Don't cancel it",
        "please do not cancel my booking, I still need the room",
        "I don’t want to cancel",
        "不要取消",
        "先别取消预订",
        "what is your cancellation policy?",
        "取消预订有什么规定",
    ],
)
def test_a_negation_or_a_question_about_rules_starts_no_write(message):
    assert "cancel_booking" not in dict(starts(message))


def test_a_negation_leaves_the_rest_of_the_message():
    assert starts("don't cancel it, just send the invoice") == [("send_invoice", {})]


@pytest.mark.parametrize(
    "answer",
    [
        "the room was not ready, I don't want it",
        "it will rain tomorrow",
        "I changed my mind",
        "I booked it yesterday by mistake",
        "不想要了",
        "订错了",
        "天气不好",
    ],
)
def test_a_remark_answers_an_open_question_whatever_it_resembles(answer):
    assert route(answer, WHY) == [SetSlot("reason", answer)]


@pytest.mark.parametrize("message", ["wait, will it rain tomorrow?", "明天天气怎么样"])
@pytest.mark.parametrize("run", [WHICH, WHY, CANCELLING])
def test_a_side_question_is_started_and_answers_nothing(message, run):
    assert route(message, run) == [Start("weather", {}, message)]


def test_an_answer_and_a_further_request_are_both_taken():
    answer, request = route("I am ill, and please send me the invoice", WHY)
    assert (answer, request.workflow) == (SetSlot("reason", "I am ill"), "send_invoice")


@pytest.mark.parametrize(
    ("message", "command"),
    [
        ("yesterday's", SetSlot("day", "yesterday")),
        ("it's BK-1002 I think", SetSlot("booking", "BK-1002")),
        ("the garden one", SetSlot("booking", "the garden one")),
        ("that one", SetSlot("booking", "BK-1001")),
    ],
)
def test_a_choice_is_answered_by_id_clue_or_words(message, command):
    assert route(message, WHICH, known={"booking": "BK-1001"}) == [command]


def test_an_answer_with_a_number_is_left_for_the_run_to_read():
    assert route("we are 3 people", ActiveRun(ADD, "question", "guests")) == [
        SetSlot("guests", "we are 3 people")
    ]


@pytest.mark.parametrize(
    ("message", "run", "command"),
    [
        ("actually send it to b@example.com", SENDING, SetSlot("email", "b@example.com")),
        ("yes, but to b@example.com", SENDING, SetSlot("email", "b@example.com")),
        ("no, the other booking BK-1002", CANCELLING, SetSlot("booking", "BK-1002")),
        ("not BK-1001, BK-1002", CANCELLING, SetSlot("booking", "BK-1002")),
        ("不是BK-1001，是BK-1002", CANCELLING, SetSlot("booking", "BK-1002")),
        ("no, the other one", CANCELLING, SetSlot("booking", "BK-1002")),
        ("sorry, I meant BK-1002", WHY, SetSlot("booking", "BK-1002")),
        ("the reason is a late flight", CANCELLING, SetSlot("reason", "a late flight")),
        ("原因改成航班取消", CANCELLING, SetSlot("reason", "航班取消")),
        ("use the voucher instead", ADDING, SetSlot("card", "gift")),
        ("改用代金券", ADDING, SetSlot("card", "gift")),
        ("also add parking", ADDING, SetSlot("extras", ["parking"], mode="add")),
        ("停车也加上", ADDING, SetSlot("extras", ["parking"], mode="add")),
        ("drop the sauna", ADDING, SetSlot("extras", ["sauna"], mode="remove")),
        ("I don't want the sauna", ADDING, SetSlot("extras", ["sauna"], mode="remove")),
        ("桑拿不要了", ADDING, SetSlot("extras", ["sauna"], mode="remove")),
        ("only breakfast", ADDING, SetSlot("extras", ["breakfast"])),
    ],
)
def test_a_correction_sets_its_slot_and_nothing_else(message, run, command):
    assert route(message, run) == [command]


def test_the_same_request_for_another_subject_is_no_correction():
    for run in (CANCELLING, ActiveRun(CANCEL, "staff", answers=CANCELLING.answers)):
        assert route("cancel BK-1002", run) == [
            Start("cancel_booking", {"booking": "BK-1002"}, "cancel BK-1002")
        ]


@pytest.mark.parametrize(
    "message", ["yes, cancel BK-1001 as discussed", "sure, if it's free", "I see", "哦", "可以吗"]
)
def test_an_agreement_with_extras_or_an_acknowledgement_is_shown_again(message):
    assert route(message, CANCELLING) == [Repeat()]


def test_a_request_after_an_agreement_is_started_behind_the_confirmation():
    repeat, request = route("Yes, and also send me the invoice", CANCELLING)
    assert (repeat, request.workflow) == (Repeat(), "send_invoice")


@pytest.mark.parametrize("message", ["never mind", "Oh, forget it.", "算了", "算了，不取消了"])
@pytest.mark.parametrize("run", [WHICH, WHY, CANCELLING])
def test_never_mind_drops_the_run(message, run):
    (command,) = route(message, run)
    assert command in (Cancel(), Cancel("cancel_booking"))


def test_a_run_can_be_dropped_by_name_or_swapped_for_another():
    assert route("cancel the invoice", WHY, SENDING) == [Cancel("send_invoice")]
    dropped, request = route("cancel the booking instead", SENDING)
    assert (dropped, request.workflow) == (Cancel(), "cancel_booking")


def test_a_project_says_what_its_users_call_the_assistant():
    texts = {"zh": {"words.salutation": "前台 | 管家"}, "en": {"words.salutation": "Concierge"}}
    router = EmbeddedRouter(texts=texts)
    for message in ("管家在吗", "hello concierge"):
        assert list(router.route(Situation(message, HOTEL)).commands) == [Greet()]
    for message in ("管家，算了", "hey concierge never mind"):
        assert list(router.route(Situation(message, HOTEL, runs=[WHY])).commands) == [Cancel()]
    assert route("hey concierge never mind", WHY) != [Cancel()]


@pytest.mark.parametrize("message", ["any news?", "when will my booking be cancelled?", "有进展吗"])
def test_asking_after_a_run_that_waits_for_staff_starts_no_other(message):
    assert route(message, ActiveRun(CANCEL, "staff", answers=CANCELLING.answers)) == [Repeat()]


def test_a_literal_that_is_turned_down_is_not_picked():
    assert starts("weather forecast, not in celsius") == [("weather", {})]


@pytest.mark.parametrize(
    ("message", "command"),
    [
        ("no, 4", SetSlot("guests", "no, 4")),
        ("not 3, 4", SetSlot("guests", "4")),
        ("is 4 too many?", CannotHelp()),
        ("4 of them are children", Clarify()),
    ],
)
def test_a_number_is_corrected_only_by_a_plain_message(message, command):
    run = ActiveRun(ADD, "confirmation", None, {**ADDING.answers, "guests": 3}, ADDING.options)
    assert route(message, run) == [command]


def test_an_introduction_is_no_part_of_a_name():
    asking = ActiveRun(simple("greet", "greet me", ("guest", str)), "question", "guest")
    assert route("My name is Ana Lopez", asking) == [SetSlot("guest", "Ana Lopez")]
