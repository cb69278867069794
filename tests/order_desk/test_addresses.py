import pytest
from pydantic import ValidationError

from nodes.addresses import (
    AddressDraft,
    amend_address,
    find_address,
    find_order_address,
    missing_parts,
    one_line,
    revise,
    to_address,
)

OAK = "12 Oak Street, Denver, CO 80218"
HAIDIAN = "北京市海淀区上地二街5号"
draft = AddressDraft.model_validate


def fields(address):
    return "|".join(
        getattr(address, name) or "" for name in ("address1", "address2", "city", "state", "zip")
    )


LINES = [
    (OAK, "12 Oak Street||Denver|CO|80218"),
    ("12 oak street denver co 80218", "12 Oak Street||Denver|CO|80218"),
    ("１２ Ｏａｋ Street，Denver，CO ８０２１８", "12 Oak Street||Denver|CO|80218"),
    ("12 Oak Street\nDenver, Colorado 80218, USA", "12 Oak Street||Denver|CO|80218"),
    ("12 Oak St Apt 4B Denver CO 80218-1234", "12 Oak St|Apt 4B|Denver|CO|80218-1234"),
    ("9 Elm Ave, Suite 200, New York, New York, 10001", "9 Elm Ave|Suite 200|New York|NY|10001"),
    ("7 Old Court Road Salt Lake City Utah 84101", "7 Old Court Road||Salt Lake City|UT|84101"),
    ("40 Main St St. Louis MO 63101", "40 Main St||St. Louis|MO|63101"),
    ("5 K Street NW, Washington, DC 20001", "5 K Street NW||Washington|DC|20001"),
    ("8 Fir Ct, Portland, OR 97205", "8 Fir Ct||Portland|OR|97205"),
    ("8 fir lane gary in 46402", "8 Fir Lane||Gary|IN|46402"),
    ("350 Broadway New York NY 10013", "350 Broadway||New York|NY|10013"),
    ("77 El Camino Real, Palo Alto, CA 94301", "77 El Camino Real||Palo Alto|CA|94301"),
    ("PO Box 12345, Austin, TX 73301", "PO Box 12345||Austin|TX|73301"),
    ("12 Oak Street, Denver", "12 Oak Street||Denver||"),
    ("4 The Green, Dover, DE 19901", "4 The Green||Dover|DE|19901"),
    ("12 Oak St. Denver CO 80218", "12 Oak St||Denver|CO|80218"),
    (f"{HAIDIAN} 张三收", "海淀区上地二街5号|张三收|北京市|北京市|"),
    ("61 South 900 West, Ogden, UT 84404", "61 South 900 West||Ogden|UT|84404"),
    ("8 26 Mile Road, Romeo, MI 48065", "8 26 Mile Road||Romeo|MI|48065"),
    ("3 Elm Street Southeast, Macon, GA 31201", "3 Elm Street Southeast||Macon|GA|31201"),
    ("9 Bay St, 3rd Fl., Salem,MA-01970", "9 Bay St|3rd Fl.|Salem|MA|01970"),
    ("7 Fir Ave - Unit 2, Oak Court, Kent, WA 98032", "7 Fir Ave|Unit 2, Oak Court|Kent|WA|98032"),
    (f"李小红，{HAIDIAN}，13800138000", "海淀区上地二街5号|李小红 13800138000|北京市|北京市|"),
    (f"{HAIDIAN}。李小红13800138000", "海淀区上地二街5号|李小红 13800138000|北京市|北京市|"),
    (f"{HAIDIAN}，李小红", "海淀区上地二街5号|李小红|北京市|北京市|"),
    (f"{HAIDIAN} 远山公司", "海淀区上地二街5号 远山公司||北京市|北京市|"),
    (
        "收货人: 李四\n手机号: 13800138000\n所在地区: 北京市海淀区\n详细地址: 上地二街5号",
        "海淀区上地二街5号|收货人: 李四 手机号: 13800138000|北京市|北京市|",
    ),
    ("Highway 6 North, Delta, UT 84624", "Highway 6 North||Delta|UT|84624"),
    ("US Route 2 East, Bethel, ME 04217", "US Route 2 East||Bethel|ME|04217"),
    ("7 Elm St at Bay Park, Hagatna, GU 96910", "7 Elm St at Bay Park||Hagatna|GU|96910"),
    ("12 Oak Ct", "12 Oak Ct||||"),
    (HAIDIAN, "海淀区上地二街5号||北京市|北京市|"),
    ("浙江省杭州市西湖区桂花路１８号", "西湖区桂花路18号||杭州市|浙江省|"),
    ("广东 深圳 南山区海风路2号", "南山区海风路2号||深圳|广东|"),
    ("南京西路99号", "南京西路99号||||"),
    ("吉林市船营区松江路1号", "船营区松江路1号||吉林市||"),
    (f"{HAIDIAN}，张三，13800138000", "海淀区上地二街5号|张三 13800138000|北京市|北京市|"),
    (f"张三 13800138000 {HAIDIAN}", "海淀区上地二街5号|张三 13800138000|北京市|北京市|"),
    (f"{HAIDIAN}张三13800138000", "海淀区上地二街5号|张三 13800138000|北京市|北京市|"),
    (
        f"{HAIDIAN}，收件人李四，电话13800138000，邮编100085",
        "海淀区上地二街5号|收件人李四 电话13800138000|北京市|北京市|100085",
    ),
]


@pytest.mark.parametrize(("line", "expected"), LINES)
def test_a_line_is_split_into_fields(line, expected):
    assert fields(draft(line)) == expected


@pytest.mark.parametrize(("line", "expected"), LINES)
def test_an_address_is_picked_out_of_a_sentence(line, expected):
    sentences = [f"把ORD-12345678的地址改成{line}，再把另一个订单退了", f"请寄到{line}谢谢", line]
    if draft(line).country == "USA":
        sentences += [
            f"Change the address on ORD-12345678 to {line}, and refund ORD-20000001",
            f"send order 12345678 to {line} please",
            f"new address for the desk {line} asap",
            f"My new address is {line}. Can you update it?",
        ]
    for sentence in sentences:
        assert fields(draft(find_address(sentence))) == expected, sentence


@pytest.mark.parametrize(
    "message",
    [
        "change the address on ORD-12345678",
        "are my 2 items on the way",
        "I bought 1 hard drive",
        "地址写错了",
        "我要改地址，订单号12345678",
        "快递到北京市了吗",
        "快递还在路上",
        "换成蓝色的",
        "",
    ],
)
def test_a_message_without_an_address_gives_none(message):
    assert find_address(message) is None


@pytest.mark.parametrize(
    ("message", "new"),
    [
        (f"change it from 3 Elm Road, Austin, TX 73301 to {OAK}", OAK),
        (f"ship to {OAK}, not 3 Elm Road", OAK),
        (f"地址是杭州市桂花路18号，改成{HAIDIAN}", HAIDIAN),
    ],
)
def test_the_new_address_wins_over_the_old(message, new):
    assert find_address(message) == new


def test_the_next_request_is_not_part_of_the_address():
    assert find_address("send it to 12 Oak St. Make it quick") == "12 Oak St"
    assert find_address(f"改成{HAIDIAN}并退款ORD-20000001") == HAIDIAN


def test_fields_are_kept_exactly_and_survive_json():
    given = {"address1": " 1 oak st", "city": "denver", "state": "Colorado", "zip": "00501"}
    assert to_address(draft(given)).model_dump() == given | {"address2": "", "country": "USA"}
    assert AddressDraft.model_validate_json(draft(given).model_dump_json()) == draft(given)
    assert draft({"city": "杭州市"}).country == "中国"


@pytest.mark.parametrize("bad", ["", "I don't know", "地址写错了", "1 Oak St " * 99, {"town": "x"}])
def test_what_is_no_address_is_refused(bad):
    with pytest.raises(ValidationError):
        draft(bad)


@pytest.mark.parametrize(
    ("line", "missing"),
    [
        ("12 Oak Street", ("city", "state", "zip")),
        ("Denver, CO 80218", ("address1",)),
        ("桂花路18号", ("city",)),
        ("北京市海淀区", ("address1",)),
    ],
)
def test_an_incomplete_address_names_what_it_lacks(line, missing):
    assert missing_parts(draft(line)) == missing
    with pytest.raises(ValueError, match=missing[0]):
        to_address(draft(line))


@pytest.mark.parametrize(
    ("previous", "said", "expected"),
    [
        ("12 Oak Street, Denver, CO", "80218", "12 Oak Street||Denver|CO|80218"),
        ("12 Oak Street", "Denver", "12 Oak Street||Denver||"),
        ("12 Oak Street", "it's denver, co 80218", "12 Oak Street||Denver|CO|80218"),
        ("12 Oak Street, Seattle", "Washington", "12 Oak Street||Seattle|WA|"),
        (OAK, "the zip is 80219", "12 Oak Street||Denver|CO|80219"),
        (OAK, "sorry, it's 80219", "12 Oak Street||Denver|CO|80219"),
        (OAK, "it's 80219, not 80218", "12 Oak Street||Denver|CO|80219"),
        (OAK, "zip 80219", "12 Oak Street||Denver|CO|80219"),
        (OAK, "邮编是80219", "12 Oak Street||Denver|CO|80219"),
        (OAK, "the city is Aurora and the zip is 80010", "12 Oak Street||Aurora|CO|80010"),
        (OAK, "apt 5", "12 Oak Street|Apt 5|Denver|CO|80218"),
        (OAK, "no, 14 Oak Street", "14 Oak Street||Denver|CO|80218"),
        (OAK, {"zip": "80219"}, "12 Oak Street||Denver|CO|80219"),
        (f"{OAK}, Apt 5", "3 Elm Road, Austin", "3 Elm Road||Austin||"),
        (OAK, HAIDIAN, "海淀区上地二街5号||北京市|北京市|"),
        ("桂花路18号", "杭州市", "桂花路18号||杭州市||"),
        ("桂花路18号", "义乌", "桂花路18号||义乌||"),
        ("桂花路18号", "杭州市西湖区", "西湖区桂花路18号||杭州市||"),
        ("北京市海淀区", "上地二街5号", "海淀区上地二街5号||北京市|北京市|"),
        ("北京市桂花路18号", "是杭州市", "桂花路18号||杭州市||"),
        (HAIDIAN, "不对，是6号", "海淀区上地二街6号||北京市|北京市|"),
        (HAIDIAN, "100085", "海淀区上地二街5号||北京市|北京市|100085"),
        (
            f"{HAIDIAN} 张三 13800138000",
            "13900139000",
            "海淀区上地二街5号|张三 13900139000|北京市|北京市|",
        ),
    ],
)
def test_an_answer_changes_only_the_parts_it_gives(previous, said, expected):
    assert fields(amend_address(draft(previous), said)) == expected


@pytest.mark.parametrize("said", ["I don't know", "ok", "yes", "what?", "不知道", "好的", ""])
@pytest.mark.parametrize("previous", [OAK, "桂花路18号"])
def test_an_answer_without_a_part_changes_nothing(previous, said):
    assert amend_address(draft(previous), said) == draft(previous)


@pytest.mark.parametrize(
    "line", [f"{OAK}, USA", HAIDIAN, f"{HAIDIAN}，张三 13800138000，邮编 100085"]
)
def test_an_address_is_shown_as_its_country_writes_it(line):
    assert one_line(to_address(draft(line))) == line


@pytest.mark.parametrize(
    ("line", "expected", "country"),
    [
        ("10 Downing Street, London SW1A 2AA, UK", "10 Downing Street||London||SW1A 2AA", "UK"),
        ("1 King St W, Toronto, ON M5X 1A9, canada", "1 King St W||Toronto|ON|M5X 1A9", "Canada"),
        ("Hauptstrasse 5, 10115 Berlin, Germany", "Hauptstrasse 5||Berlin||10115", "Germany"),
        ("12 Oak St, Lebanon", "12 Oak St||Lebanon||", "USA"),
        ("12 Oak St, Atlanta, Georgia", "12 Oak St||Atlanta|GA|", "USA"),
    ],
)
def test_a_country_at_the_end_makes_it_an_address_abroad(line, expected, country):
    address = draft(find_address(f"I want to send it to {line} please"))
    assert (fields(address), address.country) == (expected, country)


@pytest.mark.parametrize(
    ("current", "message", "expected"),
    [
        (f"{OAK}, Apt 1", "change the recipient to ann lee", "Apt 1, Attn: Ann Lee"),
        (f"{OAK}, Apt 1, tel 303-555-0100", "it is apt 2", "Apt 2, Tel: 303-555-0100"),
        (f"Ann Lee, {OAK}", "my phone is 3035550100", "Attn: Ann Lee, Tel: 3035550100"),
        (f"{HAIDIAN} 张三 13800138000", "电话改成13912345678", "张三 电话13912345678"),
        (f"{HAIDIAN} 张三 13800138000", "收件人改成王五", "收件人王五 13800138000"),
    ],
)
def test_a_detail_changes_alone(current, message, expected):
    before = to_address(draft(current))
    after = to_address(revise(before, draft(find_order_address(message))))
    assert after == before.model_copy(update={"address2": expected})


def test_a_room_number_replaces_the_old_one():
    assert amend_address(draft(f"{HAIDIAN}3单元501"), "502室").address1.endswith("3单元502室")


@pytest.mark.parametrize("line", ["10001", "9 Elm Ave", "Boulder"])
def test_the_start_of_another_address_is_not_mixed_with_the_old(line):
    assert missing_parts(revise(to_address(draft(OAK)), draft(line)))


@pytest.mark.parametrize(
    "message",
    ["收件人写错了", "收件人信息不对", "修改默认地址", "the recipient is wrong", "order #12345678"],
)
def test_a_complaint_holds_no_new_detail(message):
    assert find_order_address(message) is None


FLAT = f"{HAIDIAN}3单元502室"


def as_at_a_card(previous, said):
    """The same message, handed over whole and as `find` picks it out."""
    found = find_order_address(said)
    return {fields(amend_address(draft(previous), text)) for text in (said, found or said)}


@pytest.mark.parametrize(
    ("previous", "said", "expected"),
    [
        (OAK, "wrong zip, its 80219", "12 Oak Street||Denver|CO|80219"),
        (OAK, "it's 14, not 12", "14 Oak Street||Denver|CO|80218"),
        (FLAT, "不是502 是602", "海淀区上地二街5号3单元602室||北京市|北京市|"),
        (FLAT, "是1单元602室", "海淀区上地二街5号1单元602室||北京市|北京市|"),
        (FLAT, "是2号楼", "海淀区上地二街5号2号楼3单元502室||北京市|北京市|"),
        (FLAT, "错了，是朝阳区建国路88号", "朝阳区建国路88号||北京市|北京市|"),
    ],
)
def test_a_plain_correction_changes_what_it_names(previous, said, expected):
    assert as_at_a_card(previous, said) == {expected}


@pytest.mark.parametrize(
    "said",
    [
        *("thats wrong", "looks odd", "hmm", "is the zip 80219?", "the zip is not 80219"),
        *("don't send it to 3 Elm Road, Austin, TX 73301", "is 3 Elm Road in your area?"),
        *("my sister lives in apt 5", "2 more things", "not 7, it's 9", "the city is nice, I hear"),
        *(
            "don't use my default address",
            "楼下有人",
            "不是602室",
            "是602室吗",
            "别寄到朝阳区建国路88号",
        ),
    ],
)
@pytest.mark.parametrize("previous", [OAK, FLAT])
def test_a_remark_at_the_card_changes_nothing(previous, said):
    assert as_at_a_card(previous, said) == {fields(draft(previous))}


@pytest.mark.parametrize("message", [f"don't send it to {OAK}", f"not {OAK}", f"别寄到{HAIDIAN}"])
def test_an_address_that_is_turned_down_is_not_taken(message):
    assert find_order_address(message) is None
    with pytest.raises(ValidationError):
        draft(message)


@pytest.mark.parametrize("message", [f"地址不对改成{HAIDIAN}", f"能不能改成{HAIDIAN}？"])
def test_a_negation_of_something_else_leaves_the_address(message):
    assert find_order_address(message) == HAIDIAN


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("123 Main St, 29 Palms, CA 92277", "123 Main St||29 Palms|CA|92277"),
        ("acme corp 12 oak st denver co 80218", "Acme Corp 12 Oak St||Denver|CO|80218"),
        ("12 Oak St, Rear Door, Denver, CO 80218", "12 Oak St|Rear Door|Denver|CO|80218"),
        ("apt 4, 12 oak st denver co 80218", "12 Oak St|Apt 4|Denver|CO|80218"),
        ("No 5 Oak St, Denver, CO 80218", "No 5 Oak St||Denver|CO|80218"),
        ("12½ Oak St, Denver, CO 80218", "12 1/2 Oak St||Denver|CO|80218"),
        ("12 to 14 Oak St, Denver, CO 80218", "12 to 14 Oak St||Denver|CO|80218"),
        ("A 12 Oak St, Denver, CO 80218", "A 12 Oak St||Denver|CO|80218"),
        ("Union Station, 12 Oak St, Denver, CO 80218", "12 Oak St|Union Station|Denver|CO|80218"),
        (f"Back To Nature Cafe, {OAK}", "12 Oak Street|Back To Nature Cafe|Denver|CO|80218"),
        ("nope, 12 oak st, denver co 80218", "12 Oak St||Denver|CO|80218"),
        ("i moved, im at 12 oak st denver co 80218", "12 Oak St||Denver|CO|80218"),
        (f"{HAIDIAN}，东门左转", "海淀区上地二街5号,东门左转||北京市|北京市|"),
        (f"{HAIDIAN}。3单元502", "海淀区上地二街5号,3单元502||北京市|北京市|"),
        (f"{HAIDIAN}吧谢谢", "海淀区上地二街5号||北京市|北京市|"),
    ],
)
def test_every_word_of_an_address_is_kept_and_no_other(line, expected):
    assert fields(draft(find_address(line) or line)) == expected


@pytest.mark.parametrize(
    ("line", "doubt"),
    [
        (f"{OAK} leave at back door", "where “leave at back door” belongs"),
        (f"{OAK}. leave at door", "where “leave at door” belongs"),
        (f"{OAK}, my apt is 4b", "where “apt is 4b” belongs"),
        (f"ann lee, {OAK}", "where “ann lee” belongs"),
        (f"{OAK}, rear entrance", "where “rear entrance” belongs"),
        ("10 Downing St, London SW1A 2AA, UK, side door", "where “side door” belongs"),
        ("6500 Adobe Rd 29 Palms CA 92277", "Is 29 a flat"),
        (f"{OAK} or 14 Elm St, Austin, TX 78701", "just the one address"),
        (f"{OAK} instead of 14 Elm St, Austin, TX 78701", "just the one address"),
        ("12 or 14 Oak St, Denver, CO 80218", "just the one address"),
        ("北京市海淀区中关村大街1号或者上海市浦东新区世纪大道100号", "just the one address"),
        ("北京市海淀区中关村大街1号是旧地址", "just the one address"),
    ],
)
def test_words_that_fit_no_part_are_asked_about(line, doubt):
    with pytest.raises(ValidationError, match=doubt):
        draft(find_address(line) or line)
    assert amend_address(draft(FLAT), line) == draft(FLAT)


def test_a_split_that_loses_a_word_is_refused(monkeypatch):
    monkeypatch.setattr("nodes.addresses.tagging.split", lambda *_: ("12 Street", [], "Denver"))
    with pytest.raises(ValidationError, match="where “oak” belongs"):
        draft(OAK)
    assert amend_address(draft(FLAT), OAK) == draft(FLAT)


def test_a_flat_named_in_english_replaces_a_chinese_room():
    assert fields(amend_address(draft(FLAT), "Apt 602")) == fields(draft(FLAT.replace("50", "60")))
