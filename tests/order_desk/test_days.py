from datetime import date

import pytest

from nodes.days import find_day, resolve_days

TODAY = date(2026, 12, 16)  # A Wednesday.


def december(first, last=None):
    return date(2026, 12, first), date(2026, 12, last or first)


NAMED = [
    (december(16), ["today", "this morning", "今天", "on Wednesday"]),
    (december(15), ["yesterday", "YESTERDAY", "last night", "昨天", "a day ago"]),
    (december(14), ["the day before yesterday", "前天", "on Monday", "周一", "这周一", "两天前"]),
    (december(13), ["3 days ago", "three days ago", "三天前", "３天前", "大前天", "上周日"]),
    (december(11), ["last Friday", "last fri", "上周五", "上个星期五", "星期五"]),
    (december(9), ["last Wednesday"]),
    (december(7), ["上周一", "Monday last week"]),
    (december(4), ["十二天前", "上上周五"]),
    (december(7, 13), ["last week", "上个星期", "上周", "a week ago"]),
    (december(14, 16), ["this week", "本周"]),
    (december(12, 13), ["last weekend", "上周末"]),
    (december(1, 16), ["this month", "这个月", "in December", "12月份"]),
    (december(3), ["Dec 3", "3 December", "December 3rd, 2026", "3rd of dec", "2026-12-03"]),
    (december(3), ["2026/12/3", "12月3号", "１２月３日", "十二月三号", "2026年12月3日", "本月3号"]),
    (december(13), ["12/13", "13/12/2026", "13.12.2026"]),
    ((date(2026, 11, 1), date(2026, 11, 30)), ["last month", "上个月"]),
    ((date(2025, 12, 20),) * 2, ["Dec 20", "去年12月20日"]),
    ((date(2026, 5, 3),) * 2, ["May 3", "3 May"]),
]


@pytest.mark.parametrize(("words", "span"), [(w, span) for span, ways in NAMED for w in ways])
def test_a_day_is_found_in_a_sentence_and_resolved(words, span):
    for sentence in (words, f"refund what I bought {words}, please", f"帮我退掉{words}那个订单"):
        assert resolve_days(find_day(sentence), TODAY) == span


@pytest.mark.parametrize(
    "text",
    [
        "order 1042",
        "may I have a refund",
        "order 12 may be late",
        "ORD-12345678",
        "ORD-2026-12-03",
        "I sat on the sun hat",
        "the Black Friday deal",
        "next Friday",
        "下周五",
        "上地二街5号",
        "之前天气不好",
        "",
    ],
)
def test_other_words_are_not_read_as_a_day(text):
    assert find_day(text) is None
    assert resolve_days(text, TODAY) is None


@pytest.mark.parametrize("words", ["03/04", "3/4/2026", "Feb 30", "13月1号", "2026-13-01"])
def test_an_ambiguous_or_impossible_date_is_found_but_not_guessed(words):
    assert find_day(f"the one from {words}") == words
    assert resolve_days(words, TODAY) is None


def test_last_month_crosses_the_new_year():
    assert resolve_days("last month", date(2027, 1, 5)) == december(1, 31)


@pytest.mark.parametrize(
    ("message", "found"),
    [
        ("cancel today's order", "today"),
        ("the lamp I bought today", "today"),
        ("今天上午下的单", "今天"),
        ("where is my last order", "last order"),
        ("取消最近的订单", "最近的订单"),
        ("will it ship today?", None),
        ("今天能发货吗", None),
        ("the last one", None),
        ("the one I ordered yesterday", "yesterday"),
        ("the order before yesterday", None),
        ("2 days before yesterday", None),
        ("cancel the order, not yesterday's", None),
        ("I called yesterday, cancel my order", None),
        ("return what arrived on Monday", None),
        ("取消昨天之前的订单", None),
        ("不是昨天的那单", None),
        ("昨天收到的要退", None),
    ],
)
def test_only_words_for_when_it_was_ordered_are_taken(message, found):
    assert find_day(message) == found
