from itertools import product

import pytest

from gatewright.language.consent import WORDS, is_acknowledgement, judge
from gatewright.language.text import Wording

REFUND = ["refund", "退款", "退"]
CANCEL = ["cancel", "cancellation", "booking", "取消", "预约"]
CHANGE = ["change", "update", "address", "改", "修改", "地址"]
GATES = [[], REFUND, CANCEL, CHANGE]


def each(messages):
    return pytest.mark.parametrize("message", [text.strip() for text in messages.split("|")])


def verdicts(message):
    return [judge(message, verbs=verbs) for verbs in GATES]


@each("""yes|Y|ＹＥＳ！|yep|OK.|Yes 👍🏽|yes👍|Sure - go ahead, thank you!|Yes, that’s correct.|
    Please proceed|I confirm|yes please do it|Go ahead and do it|Okay, go ahead with that. Thanks|
    Yes, let's go ahead|Yes I'd like to proceed|yes, no problem|"yes"|Go ahead and confirm|
    确认|確認|好的，谢谢！|嗯嗯，可以|沒問題|是的 确认|对对对|行，就这样吧|确认吧""")
def test_everyday_agreement_confirms_any_gate(message):
    assert verdicts(message) == ["yes"] * 4


@pytest.mark.parametrize(
    ("message", "gate"),
    [
        ("Yes, kindly proceed with my refund, thanks", REFUND),
        ("go ahead and refund it", REFUND),
        ("yes, I want a refund", REFUND),
        ("Yes, please process the refund", REFUND),
        ("好，帮我退了吧", REFUND),
        ("確認退款", REFUND),
        ("Yes, cancel it", CANCEL),
        ("I confirm the cancellation", CANCEL),
        ("yes cancel this booking", CANCEL),
        ("是的，取消預約", CANCEL),
        ("ok, update the address please", CHANGE),
        ("确认修改地址", CHANGE),
    ],
)
def test_a_yes_with_a_verb_confirms_only_the_gate_that_declares_it(message, gate):
    assert verdicts(message) == ["yes" if verbs is gate else None for verbs in GATES]


@each("""|...|👍|thanks|please|great|ok?|yes？|可以吗|好不好|是吧|对吧|可以退吧|哦|嗯|知道了|好了|
    ok thanks|Okay, thank you!|oh ok|yeah right|yeah no|no yes|yes 👎|yes :(|yes 2|yesterday|
    yes if it is free|yes but tomorrow|yes, to my other card|yes and change the address|
    yes, refund 20|yes, don't|not sure|not ok|can you confirm|please confirm|确认一下|不确定|
    ok, correct the address|correct address|please correct|ok I want to change it|
    refund|refund it please|退吧|我要退款|取消确认|好的，不退了|好的，改成明天|
    yes, cancel the cancellation|好的，取消取消|yes change it to this|yes cancel the refund|
    right...|ok…|好吧。。。|不对|
    no, use the other address|no, go ahead|no problem|不，退款|不 退款|don't, refund it""")
def test_anything_else_is_neither_yes_nor_no(message):
    assert verdicts(message) == [None] * 4


@each("""no|N|No, thanks.|nope!|don't|Please don’t do it|do not proceed|sorry, never mind|
    不|不用了，謝謝|算了|先不要|不同意|不确认|不不不|不用谢谢""")
def test_everyday_refusal_declines_any_gate(message):
    assert verdicts(message) == ["no"] * 4


@pytest.mark.parametrize(
    ("message", "gate"),
    [("不要退款", REFUND), ("不退了", REFUND), ("No, don't cancel it", CANCEL), ("别取消", CANCEL)],
)
def test_a_negated_verb_declines_only_the_gate_that_declares_it(message, gate):
    assert verdicts(message) == ["no" if verbs is gate else None for verbs in GATES]


@each("cancel|Cancel it.|no, cancel|取消|取消吧")
def test_cancel_declines_except_where_cancelling_is_the_deed(message):
    assert verdicts(message) == ["no", "no", None, "no"]
    assert judge(message, verbs=["cancel"]) is None


def test_a_declared_verb_does_not_displace_the_word_to_type():
    assert judge("confirm", verbs=["confirm", ""]) == "yes"


def test_a_catalogue_adds_a_language_beside_the_built_in_ones():
    words = {"words.yes": "oui | d'accord", "words.no": "non", "words.courtesy": "s'il vous plaît"}
    french = Wording("fr-CA", {"fr": words})
    assert words.keys() == WORDS.keys() == {text.key for text in WORDS.values()}
    for message in ("D’accord, s'il vous plaît !", "oui, rembourser", "yes", "确认"):
        assert judge(message, verbs=["rembourser"], wording=french) == "yes"
    assert judge("Non.", wording=french) == "no"
    for message in ("oui ?", "oui mais", "s'il vous plaît", "oui non", ""):
        assert judge(message, wording=french) is None
    assert judge("oui") is None


def test_a_catalogue_cannot_turn_a_no_into_a_yes():
    assert judge("no", wording=Wording("en", {"en": {"words.yes": "no"}})) == "no"


def test_a_very_long_message_is_no_answer():
    assert judge("yes " * 2500 + "but") is None


@each(
    """ok|Alright|sure|Sounds good, thanks|Perfect.|that'll work for me|That's fine|好的|行|可以"""
)
def test_an_acknowledgement_is_a_yes_that_could_follow_any_remark(message):
    assert judge(message) == "yes"
    assert is_acknowledgement(message)


@each("""yes|Looks great, go ahead!|Yes, that's all correct, please go ahead.|ok, confirm|
    Everything looks right to me|You've got it right|ok, refund it|是的|好的，确认|没错""")
def test_an_explicit_yes_is_no_mere_acknowledgement(message):
    assert judge(message, verbs=REFUND) == "yes"
    assert not is_acknowledgement(message, verbs=REFUND)


@each("""is that correct|that's not correct|that's almost right|it was fine|that's it|it's ok|
    I'm good|that's fine as it is|looks good except the day|that would be great if it were free|
    the address is correct|that sounds good?|I'm not sure|that is all|no, that's fine""")
def test_a_clause_that_falls_short_of_approval_is_no_yes(message):
    assert "yes" not in verdicts(message)


SUBJECTS = ["that", "all of this", "everything you listed", "what you said", "your summary"]
VERBS = ["is", "looks", "does sound", "appears to be", "really is", "will be"]
PRAISE = ["correct", "exactly right", "pretty good", "just fine by me", "what I had in mind"]
APPROVALS = [" ".join(words) for words in product(SUBJECTS, VERBS, PRAISE)]
SPOILERS = """{}?|I think {}|I hope {}|if {}|make sure {}|so {}|{} except the day|{} but wait|
    {}, no|I doubt {}|please confirm {}|{} as it is|not sure {}|{}, make it 3|yes, maybe {}"""


def test_approval_is_built_from_its_parts():
    for clause, frame in product(APPROVALS, ["{}", "Oh, {}. Thanks for checking", "yes {}, do it"]):
        assert judge(frame.format(clause)) == "yes", frame.format(clause)


@each(SPOILERS)
def test_no_approval_outlasts_a_doubt_a_question_or_a_correction(message):
    assert [c for c in APPROVALS if judge(message.format(c)) == "yes"] == []


@each("""I can confirm that|That's a yes from me|You have all the details right|Yes, you may.|
    Yes, no changes needed|That sounds like a good plan|Correct, please submit it|yesss|confrim|
    yes that correct|Yes, its work for me|yes, your right, thanks|yeah great work|
    yes, please confirm it|works well for me|yes, I can confirm|thats rigth|it's a go|
    thats corect|I'm ready to proceed|信息都对|这样就行|没问题，提交吧|确认，麻烦尽快""")
def test_a_wordy_or_hurried_agreement_confirms(message):
    assert verdicts(message) == ["yes"] * 4


@each("""it works now|it's fine now|right now|it should be right|is correct|confirm that is correct|
    ok, no changes|ok that's all I need|no, nothing to change|I'm ready|oh sure|submit it|
    I want to confirm the details|that could work|that was what I wanted|thats uncorrect|
    yes, correct it|yes, is that right|yes that's too good|yes, it has to be right|that correct|
    yes, the best for you is all wrong|yes, would that work|
    ok it works now|yes it works now|ok no worries|ok I will|ok that makes sense|
    yes, I don't|yes you can stop|都不对|基本正确|应该没问题|地址没问题|提交吧""")
def test_a_remark_made_of_the_words_of_approval_decides_nothing(message):
    assert verdicts(message) == [None] * 4


@each("""they work fine|they're great|it's fine|it is perfect|I'm happy with them|ok I want it|
    these look good|this one is fine|everything works fine|ok, it works""")
def test_praise_of_a_thing_is_no_consent_to_get_rid_of_it(message):
    assert [judge(message, verbs=verbs) for verbs in (REFUND, CANCEL)] == [None, None]


@each("yes, it's fine|it all looks good|it sounds great|that's fine|they are correct")
def test_approval_of_the_card_is_consent_to_get_rid_of_a_thing(message):
    assert verdicts(message) == ["yes"] * 4


def test_it_means_the_card_where_nothing_is_got_rid_of():
    assert judge("it is perfect", verbs=CHANGE) == "yes"
