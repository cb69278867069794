"""A slot's value is read from the whole message, or not at all."""

from datetime import UTC, date, datetime, time
from decimal import Decimal
from typing import Literal
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import FutureDate, PastDate

from gatewright import Text
from gatewright.graph.slot_reader import read_slot
from gatewright.graph.slots import Slot
from gatewright.language.text import Wording

WEDNESDAY = datetime(2027, 3, 3, 17, tzinfo=UTC)
NEW_YORK = Wording(timezone=ZoneInfo("America/New_York"))
Speed = Literal["standard", "express", "express plus"]


def read(kind, text, question="What should I put down?"):
    return read_slot(Slot("value", kind, "value", Text(question)), text, WEDNESDAY, NEW_YORK)


READ = [
    (kind, text, value)
    for kind, value, texts in [
        (
            int,
            "2",
            "2|two|for two people|I'd like 2 melons, please|两个人|俩|一共两位|no, make it 2",
        ),
        (int, "2", "my wife and I, so two|two, me and my son|2 tickets for me and my friend|x2"),
        (int, "3", "3 seats for 3 people|three because my kids are coming|what I need is 3"),
        (int, "1", "a single ticket|I'm travelling alone, so one"),
        (int, "2500", "2,500|2.5k|two thousand five hundred|两千五|2千5"),
        (int, "105", "a hundred and five|一百零五"),
        (Decimal, "60000", "6萬|60 grand|$60,000"),
        (Decimal, "8.5", "8块五|八点五|8 and a half|eight point five|8 dollars and 50 cents"),
        (Decimal, "0.75", "75 cents|7毛5"),
        (Decimal, "-2.5", "负2.5|minus 2.5|-$2.5|−2.5"),
        (date, "2027-03-04", "tomorrow|Thursday|the 4th|明天|周四|明天下午|this Thursday"),
        (date, "2027-03-09", "March 9th|Tuesday, March 9|next Tuesday|下周二|三月九号|in 6 days"),
        (date, "2027-03-07", "two days before March 9|3月8日的前一天|4天后|the 7th of this month"),
        (date, "2028-01-05", "Jan 5 next year|明年1月5日"),
        (PastDate, "2026-03-09", "March 9"),
        (FutureDate, "2028-02-20", "Feb 20"),
        (time, "16:30:00", "4:30 pm|16:30|half past 4 in the evening|four thirty pm|下午四点半"),
        (time, "12:45:00", "quarter to 1 pm|中午12点三刻|can you make it 12:45?"),
        (datetime, "2027-03-04T20:00:00-05:00", "tomorrow at 8pm|8 pm on March 4|明晚8点"),
        (bool, True, "yes it's a gift|yes I do|有|是的，是礼物"),
        (bool, False, "no it isn't|no, it's for me|没有|不对"),
        (Speed, "express", "EXPRESS|I'll go with express|exprses|expres|要express"),
        (Literal["A", "B"], "A", "a|a please"),
        (Speed, "express plus", "express plus please"),
        (list[date], ["2027-03-04", "2027-03-09"], "tomorrow and March 9"),
    ]
    for text in texts.split("|")
]
UNREAD = [
    (kind, text)
    for kind, texts in [
        (Decimal, "2w|100多|两三个|two fifths|two fifty|over 50|up to 50|50 more|10%|1/2|5 lakhs"),
        (Decimal, "a buck fifty|a dollar fifty|3 besides me|4 upwards|3 sometimes"),
        (int, "3, me and my wife|2 friends are joining me|one for me, one for my wife|not just me"),
        (int, "2 tickets for 3 people|a ticket for my 2 kids|give me 5|I need bus 2|me and my son"),
        (int, "wait 1 sec|this one|room 5|me and 2 friends|I have 2 questions|2 for me and 1|5th"),
        (
            date,
            "next Friday|Wednesday|Feb 20|3/4|Monday, March 9|March 9-12|next week|before May 1",
        ),
        (date, "I work tomorrow|I have a meeting tomorrow|Friday is out|the Friday after next"),
        (
            time,
            "at 4|4:30|3点|3-4pm|five to six pm|4pm EST|an hour before 4pm|早一点|下午3点多|25:00",
        ),
        (datetime, "tomorrow|3pm|March 14 at 2:30 am|November 7 at 1:30 am|tomorrow at midnight"),
        (bool, "yes it isn't|no I do|no idea|yes if it is free|yes, I want a refund|不知道|好像是"),
        (Speed, "express or standard|anything but express|is express faster|express is too dear"),
        (Literal["A", "B"], "a and b|a b|a then b"),
        (list[int], "1,200|1 or 2"),
    ]
    for text in texts.split("|")
]


@pytest.mark.parametrize(("kind", "text", "value"), READ)
def test_a_value_is_read_as_people_say_it(kind, text, value):
    assert read(kind, text) == value


@pytest.mark.parametrize(("kind", "text"), UNREAD)
def test_a_message_with_a_second_reading_gives_no_value(kind, text):
    assert read(kind, text) is None


@pytest.mark.parametrize(
    ("kind", "question", "text", "value"),
    [
        (int, "How many weeks?", "2 weeks", "2"),
        (int, "How many days?", "2 weeks", None),
        (int, "How many days?", "2 people", None),
        (int, "How many people?", "just me", "1"),
        (int, "请问几位？", "就我自己", "1"),
        (int, "How many people?", "just me and my son", None),
        (int, "How many days?", "just me", None),
        (int, "How many adults?", "1 adult", "1"),
        (int, "How many adults?", "2 kids", None),
        (int, "How many tickets?", "$20", None),
        (int, "How many cents?", "75 cents", "75"),
        (Decimal, "How much, in euros?", "$20", None),
        (date, "When did it arrive?", "it arrived on Monday", "2027-03-01"),
        (date, "When were you born?", "March 9", None),
        (bool, "Is it a gift?", "no, it's a gift", None),
    ],
)
def test_the_question_says_what_an_answer_may_hold(kind, question, text, value):
    assert read(kind, text, question) == value


SPOILERS = """not {}|{}?|is it {}|why {}|{} is wrong|anything but {}|{}, or maybe not|if {}|
    I don't want {}|{} doesn't work|what happens with {}|{} unless it costs more|
    不要{}|{}不行|{}吗|不是{}|除了{}"""
PLAIN = [row for row in READ if row[0] is not bool and not row[1].startswith(("no,", "can "))]
seeded = settings(derandomize=True, max_examples=400, deadline=None, database=None)


@seeded
@given(st.sampled_from(PLAIN), st.sampled_from(SPOILERS.split("|")))
def test_a_negated_or_questioned_value_is_never_taken(row, spoiler):
    kind, text, _ = row
    assert read(kind, spoiler.strip().format(text)) is None


@seeded
@given(
    st.sampled_from(READ),
    st.from_regex(r"[bdfgz][aeiou][lrv][aeiou][bgpz]|[甲乙丙丁戊己庚辛]{2}", fullmatch=True),
    st.sampled_from(["{0}, {1}", "{1} {0}", "{0}. {1} {1}", "{0} {1} {1} {1}"]),
)
def test_a_value_beside_unknown_words_is_never_taken(row, word, place):
    kind, text, _ = row
    assert read(kind, place.format(text, word)) is None


@seeded
@given(st.lists(st.sampled_from([row[1] for row in READ]) | st.text(max_size=4), max_size=3))
def test_no_text_makes_a_reader_fail(pieces):
    for kind in (Decimal, date, time, datetime, bool, Speed):
        assert isinstance(read(kind, "".join(pieces)), str | bool | None)
