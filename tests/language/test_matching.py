import pytest

from gatewright.language.filler import VALUE
from gatewright.language.matching import best_matches, masked, means_all, mentioned, numbers
from gatewright.language.text import Text
from gatewright.types import Option


def options(**words):
    return [Option(key, key, row.split(",")) for key, row in words.items()]


def keys(found):
    return " ".join(option.key for option in found)


SHIRTS = options(
    blue_xl="blue,XL,cotton,蓝色",
    blue_xxl="blue,XXL,cotton,蓝色",
    red_xl="red,XL,cotton,红色",
    red_s="red,S,cotton,红色",
    gold_m="gold,M,cotton,金色",
    rose_l="rose gold,L,cotton,玫瑰金色",
)
BASKET = options(
    kettle="Electric Kettle,电热水壶,2L,black",
    lamp="Desk Lamp,台灯,black",
    blue="T-Shirt,T恤,blue,蓝色",
    red="T-Shirt,T恤,red,红色",
    bottle="Water Bottle,水瓶,500ml",
    twin="Water Bottle,水瓶,500ml",
)


@pytest.mark.parametrize(
    ("texts", "positions"),
    [
        ("2|#2|2.|２|Number 2|no. 2|the second one|2nd please|two|第二个|第2個|二|选2|2号|②", [1]),
        ("one|the first one|I'll take the first|第一个吧|number one", [0]),
        ("last one|The last.|最后一个|十二|12", [11]),
        ("second to last|the second last one|倒数第二个", [10]),
        ("1 and 3|1,3|1、3|1 3|1, 3, 1|#1 & #3|the first and the third|第一和第三个|①③", [0, 2]),
        ("1-3|1 to 3|1到3|1～3|1, 2, and 3|the first three|前三个", [0, 1, 2]),
        ("the last two|最后两个", [10, 11]),
        ("|0|13|1,13|3-1|-1|1.5|1 or 2|not 2|2?|1 and|2 kettles|两个|2个|the one|12345678", None),
    ],
)
def test_a_whole_message_picks_by_position(texts, positions):
    assert {text: numbers(text, 12) for text in texts.split("|")} == dict.fromkeys(
        texts.split("|"), positions
    )


def test_all_means_all_only_as_the_whole_message():
    for text in ("ALL", "all of them, please", "Both.", "everything", "全部", "都要", "兩個都要"):
        assert means_all(text), text
    for text in ("", "all but the lamp", "not all", "all?", "that's all", "都不要", "all right"):
        assert not means_all(text), text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the blue one in XL", "blue_xl"),
        ("ＢＬＵＥ ｘｘｌ", "blue_xxl"),
        ("blue", "blue_xl blue_xxl"),
        ("蓝的，XL", "blue_xl"),
        ("size s", "red_s"),
        ("gold", "gold_m"),
        ("rose gold", "rose_l"),
        ("cotton", keys(SHIRTS)),
        ("it's what I'm after at 5 p.m., 2L", ""),
        ("I'm bored", ""),
        ("金额不对，红包呢", ""),
        ("XL, not the blue one", "red_xl"),
        ("red instead of blue", "red_xl red_s"),
        ("not blue or red", "gold_m rose_l"),
        ("不要蓝色", "red_xl red_s gold_m rose_l"),
        ("不要蓝色要红色", "red_xl red_s"),
        ("no, the gold one", "gold_m"),
    ],
)
def test_the_best_fit_wins_and_equals_tie(text, expected):
    assert keys(best_matches(text, SHIRTS)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("kettles", "kettle"),
        ("水壶", "kettle"),
        ("那个灯", "lamp"),
        ("tshirt", "blue red"),
        ("t shirts", "blue red"),
        ("500 ml", "bottle twin"),
        ("750ml", ""),
        ("2 of the things in my order", ""),
        ("not the blue T-shirt", "red"),
        ("I did not receive the lamp", "lamp"),
        ("I don't want the lamp any more", ""),
        ("我不要台灯了", ""),
    ],
)
def test_words_match_as_people_type_them(text, expected):
    assert keys(best_matches(text, BASKET)) == expected


def test_a_whole_phrase_beats_a_part():
    kettles = options(plain="Kettle", electric="Electric Kettle")
    assert keys(best_matches("the kettle", kettles)) == "plain"
    assert keys(best_matches("the electric kettle", kettles)) == "electric"


def test_a_small_number_needs_a_setting():
    shoes = options(eight="black,8", nine="black,9")
    for text in ("size 9", "9码", "the black one in 9", "black, 9"):
        assert keys(best_matches(text, shoes)) == "nine", text
    assert best_matches("I waited 9 days", shoes) == []
    assert best_matches("9 black ones", shoes) == shoes


def test_the_label_serves_when_there_are_no_words():
    cards = [Option("visa", "Visa ending in 4242"), Option("gift", Text("Gift card", zh="礼品卡"))]
    assert keys(best_matches("4242", cards)) == "visa"
    assert keys(best_matches("my giftcard", cards)) == "gift"
    assert keys(best_matches("用礼品卡", cards)) == "gift"
    assert best_matches("in a text", cards) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the lamp and the kettle", "lamp kettle"),
        ("lamp, kettle, lamp", "lamp kettle"),
        ("水壶和台灯", "kettle lamp"),
        ("水壶台灯", "kettle lamp"),
        ("the blue T-shirt", "blue"),
        ("T-shirt, red, and the black lamp", "red lamp"),
        ("the lamp and the T-shirt", ""),
        ("the blue kettle", ""),
        ("both T-shirts", "blue red"),
        ("the bottle", "bottle"),
        ("both bottles and the lamp", "bottle twin lamp"),
        ("both the bottle and the lamp", "bottle lamp"),
        ("two water bottles", "bottle twin"),
        ("两个水瓶", "bottle twin"),
        ("水瓶两个都要", "bottle twin"),
        ("the kettle but not the lamp", "kettle"),
        ("the kettle, I'll keep the lamp", "kettle"),
        ("水壶，台灯留着", "kettle"),
        ("everything except the lamp", ""),
        ("除了台灯都要", ""),
        ("I don't want the kettle any more, and the lamp is broken", ""),
        ("hello", ""),
    ],
)
def test_several_options_are_named_in_order_or_not_at_all(text, expected):
    assert keys(mentioned(text, BASKET)) == expected


def test_no_options_match_nothing():
    assert best_matches("blue", []) == mentioned("blue", []) == []
    assert numbers("last", 0) is None


@pytest.mark.parametrize("text", ["借小说，词典不借", "不借词典，借小说"])
def test_a_workflows_own_verb_rules_an_option_out(text):
    books = options(novel="小说", dictionary="词典")
    assert keys(mentioned(text, books, ["借"])) == "novel"
    assert mentioned(text, books) == []
    assert keys(best_matches(text, books)) == "novel"


@pytest.mark.parametrize("verbs", [[], ["退", "return"], ["借"]])
@pytest.mark.parametrize(
    "text",
    [
        *("台灯不退", "不换台灯", "台灯先不寄了", "别动那个台灯", "不想退台灯", "也许台灯"),
        *("don't return the lamp", "I won't send back the lamp", "maybe the lamp"),
    ],
)
def test_a_negated_or_doubtful_mention_never_picks(text, verbs):
    assert "lamp" not in keys(best_matches(text, BASKET, verbs) + mentioned(text, BASKET, verbs))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("台灯不亮", "lamp"),
        ("要水壶不要台灯", "kettle"),
        ("the ketle", "kettle"),
        ("the lmap", "lamp"),
        ("settle the camp", ""),
    ],
)
def test_a_fault_or_one_typo_still_names_the_thing(text, expected):
    assert keys(best_matches(text, BASKET)) == expected


def test_a_sign_tells_options_apart():
    grades = options(plus="A+", minus="A-", c="C", sharp="C#")
    assert [keys(best_matches(f"{o.words[0]} please", grades)) for o in grades] == keys(
        grades
    ).split()


def test_the_words_that_no_option_accounts_for():
    assert masked("Leave the lamp as it is", BASKET) == f"leave the {VALUE} as it is"
