"""Chinese addresses. Each part stays as it was typed; the district leads `address1`."""

import re
from collections.abc import Collection

from nodes.addresses import remarks

_HAN = "[一-鿿]"
_MUNICIPALITIES = "北京|上海|天津|重庆"
_PROVINCES = (
    "河北|山西|辽宁|吉林|黑龙江|江苏|浙江|安徽|福建|江西|山东|河南|湖北|湖南|广东|海南|四川|贵州"
    "|云南|陕西|甘肃|青海|台湾|内蒙古|广西|西藏|宁夏|新疆"
)
# Cities that people often write without 市. Any other is known by that ending.
_CITIES = (
    "广州|深圳|杭州|南京|苏州|成都|武汉|西安|长沙|郑州|济南|青岛|沈阳|大连|哈尔滨|长春|石家庄|太原"
    "|合肥|福州|厦门|南昌|南宁|海口|三亚|贵阳|昆明|拉萨|兰州|西宁|银川|乌鲁木齐|呼和浩特|宁波|温州"
    "|无锡|常州|南通|徐州|扬州|东莞|佛山|珠海|惠州|汕头|泉州|烟台|潍坊|嘉兴|绍兴|金华|台州|洛阳"
    "|唐山|保定|桂林|香港|澳门"
)
# Roads are named after places: 南京西路 is in Shanghai.
_NOT_A_ROAD = r"(?![东西南北中]?[一二三四五]?(?:路|街|大[道街厦]))"
_PROVINCE = re.compile(rf"(?:{_PROVINCES})(?:省|(?:壮族|回族|维吾尔)?自治区|(?!市){_NOT_A_ROAD})")
_MUNICIPALITY = re.compile(rf"({_MUNICIPALITIES})(?:市|{_NOT_A_ROAD})")
_NAME = rf"(?:(?![区县路街号镇村]){_HAN})"
_CITY = re.compile(
    rf"(?:{_CITIES})(?:市|特别行政区|{_NOT_A_ROAD})"
    rf"|(?:{_NAME}{{2,4}}?(?<![超夜])市|镇江市|景德镇市)(?![场路街])|{_NAME}{{2,9}}自治州"
    rf"|{_NAME}{{2,4}}(?:地区|盟|州(?={_NAME}{{2,4}}[市县]))"
)
_COUNTY = re.compile(rf"{_NAME}{{1,4}}县")
_DISTRICT = re.compile(rf"{_NAME}{{1,5}}?(?<![小园社校业])[区县]")
_PLACE = re.compile(
    r"[路街巷弄村镇区县园苑栋幢座楼室]|大道|大厦|广场|中心|胡同|公寓|大学|学院|单元|\d号"
)
_STREET = re.compile(
    rf"{_HAN}(?:路|街|大道|巷|弄|胡同)[东西南北中段甲乙]{{0,2}} ?[\d一二三四五六七八九十-]+ ?[号弄]"
    rf"|{_HAN}{{2}}(?:小区|大厦|公寓|花园|广场|村) ?[A-Za-z\d]"
)
NUMBER = re.compile(r"\d+(号楼|号|室|栋|单元|楼|层)")
NUMBERS = re.compile(rf"(?:{NUMBER.pattern})+\d*")
# From the largest to the smallest. A room's number is often written without 室.
_KINDS_OF_NUMBER = ("号(?!楼)", "(?:号楼|栋)", "单元", "(?:楼|层)", "(?:室|$)")
_PHONE = r"(?<!\d)(?:(?:\+?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}|0\d{2,3}-?\d{7,8})(?!\d)"
_IS = r"(?:[是为:]|改[成为]|换成)? ?"
LABELLED_PHONE = rf"(?:(?:联系)?(?:电话|手机号?)(?:号?码)?{_IS})?{_PHONE}"
# "收件人写错了" and "收件人信息" name nobody.
_PERSON = rf"(?:(?![错了对不是改换写填吗么呢息址码话和的]|姓名|名字|手机){_HAN}){{2,4}}?"
RECIPIENT = rf"(?:收[件货]人|联系人|姓名|名字){_IS}{_PERSON}(?=$|[ ,;。吧\d]|联系|电话|手机)"
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏"
    "吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万钱"
)
_NO_NAME = f"(?!{_PROVINCES}|{_MUNICIPALITIES}|{_CITIES}|谢谢|麻烦|你好|您好|好的|不对|不是|错了)"
_IN_A_NAME = rf"(?:(?![省市区县路街号楼室栋层座厦园镇村的了是吧改]){_HAN})"
# A name with no label stands by a phone number, leads a line with one, or has a usual surname.
_BARE_NAME = (
    rf"(?:^|(?<=[ ,;号室])){_NO_NAME}{_IN_A_NAME}{{2,4}}(?=[ ,]*{LABELLED_PHONE})"
    rf"|^{_NO_NAME}{_IN_A_NAME}{{2,4}}(?=[ ,].*{_PHONE})"
    rf"|(?:^|(?<=[ ,;])){_NO_NAME}[{_SURNAMES}]{_IN_A_NAME}{{1,2}}"
    r"(?=[ ,;]|(?<=[ ,;]..)$|(?<=[ ,;]...)$)"
)
FORM_LABEL = re.compile(r"(?:所在地区|省市区|地区|详细地址|街道地址) ?: ?")
_FIRM = re.compile(r"(?:公司|集团|驿站|前台|超市|店|柜|厂|院|校|馆|部|科|局)$")
_CONTACT = re.compile(
    rf"{RECIPIENT}|{LABELLED_PHONE}(?:[ ,]+(?!谢谢|麻烦){_NAME}{{2,3}}$)?|{_BARE_NAME}"
    rf"|(?:^|(?<=[ ,])){_NAME}{{2,4}}[签代]?收(?=$|[ ,])"
)
_POSTCODE = re.compile(
    rf"(?:邮编|邮政编码){_IS}(\d{{5,6}})(?!\d)|(?:^|(?<=[ ,]))(\d{{6}})(?=$|[ ,])"
)
# In falling order of certainty that the new address comes next.
_LEAD_INS = (
    r"(?:[改换变]|更新)[成为到至]|新的?(?:收货)?地址[是为:]|应该是|正确的?(?:地址)?是|搬家?到了?",
    r"(?<!不要)(?<!别)[寄送发][到往至去]|地址[是为:]?|住在|(?:^|[,; ])而?是",
    r"^|[,;。!?]",
)
_PROSE = re.compile(
    r"[我你您请把吗呢吧么啥了]|不[是要对知]|订单|退款|取消|地址|快递|谢谢|好的|没有|^[别是]|[寄送发]到"
)
_SENTENCE = re.compile("[我你您吗呢]|不[是要对]|改[成为到]|[寄送发]到")
_TAIL = re.compile(
    r"[吧啊呀哦了]{0,3}"
    r"(?:然后|另外|顺便|并且|并(?=[退取把帮])|还有|再把|再帮|谢谢|可以吗|行吗|好吗|这个地址).*"
    r"|[吧啊呀哦了吗]+$"
)
_FILLER = re.compile(
    r"^(?:不对|不是|错了|哦)[, ]+|^(?:城市|省份|门牌号?)?(?:应该是|改[成为]|是|在|:)"
)


def is_chinese(text: str) -> bool:
    return re.search(_HAN, text) is not None


def find(message: str) -> str | None:
    """The address in a message, with its recipient and phone number wherever they stand."""
    message = re.sub(rf"。(?=.{{0,8}}{_PHONE}|收[件货]人)", ",", FORM_LABEL.sub("", message))
    if not (line := _find_place(message)):
        return None
    elsewhere = message.replace(line, ",")
    known = re.search(f"{_PHONE}|{RECIPIENT}", elsewhere) and not re.search("原|旧|不是", elsewhere)
    return ",".join([line, *(_CONTACT.findall(elsewhere) if known else ())])


def runs_on(message: str, line: str) -> bool:
    """Whether words that are no sentence follow the `line` found, as 东门左转 may, or a room."""
    message = FORM_LABEL.sub("", message)
    rest = message.partition(_find_place(message) or line)[2]
    if re.search(r"\d(?:室|单元|号楼|栋|层)", rest) and not re.search("原|旧|不是", rest):
        return True
    clauses = re.findall("[^,; ]+", _TAIL.sub("", re.split("[。!?]", rest)[0]))
    following = next((clause for clause in clauses if clause not in line), None)
    return following is not None and not (_PROSE.search(following) or remarks.is_plain(following))


def _find_place(message: str) -> str | None:
    for lead_in in _LEAD_INS:
        for match in re.finditer(lead_in, message):
            line = _leading_address(message[match.end() : match.end() + 200])
            parts = parse(line)
            street = split_district(parts.get("address1", ""))[1]
            located = "city" in parts or _DISTRICT.match(parts.get("address1", ""))
            if _STREET.search(street) or (located and _PLACE.search(street)):
                return line
            # After "change it to", a city or a district is enough, whatever follows.
            if located and lead_in == _LEAD_INS[0]:
                return line
    return None


def parse(line: str) -> dict[str, str]:
    """The fields that `line` holds. Empty if nothing marks it as an address."""
    line = FORM_LABEL.sub("", line)
    parts = {"address2": re.sub("改[成为]|换成|是", "", " ".join(_CONTACT.findall(line)))}
    rest = _CONTACT.sub(",", line)
    if postcode := _POSTCODE.search(rest):
        parts["zip"] = postcode[1] or postcode[2]
        rest = rest[: postcode.start()] + rest[postcode.end() :]
    rest = _trim(
        re.sub(
            rf"^(?:收货)?地址:|^中国(?=[ ,]*(?:{_PROVINCES}|{_MUNICIPALITIES}))", "", _trim(rest)
        )
    )

    if match := _PROVINCE.match(rest):
        parts["state"], rest = match[0], _trim(rest[match.end() :])
    if match := _MUNICIPALITY.match(rest):
        parts["city"] = match[0]
        parts.setdefault("state", match[0])
        # Order forms give a municipality twice, as province and as city.
        rest = _trim(_trim(rest[match.end() :]).removeprefix(f"{match[1]}市"))
    elif match := _CITY.match(rest) or _COUNTY.match(rest):
        parts["city"], rest = match[0], _trim(rest[match.end() :])
    if _SENTENCE.search(rest):
        return {}
    if "city" in parts or "state" in parts or _PLACE.search(rest):
        parts["address1"] = re.sub("(?<=[区县镇道])[ ,]+", "", re.sub("(?: ?, ?)+", ",", rest))
    elif rest:
        return {}
    return {name: value for name, value in parts.items() if value}


def parse_answer(text: str, *, needs: Collection[str] = ()) -> dict[str, str]:
    """The fields in an answer, which may be a sentence, a labelled part or a bare one.

    Words that only might be a street or a city count if the address `needs` one.
    """
    if line := find(text):
        return parse(line)
    text = _trim(_TAIL.sub("", _FILLER.sub("", _FILLER.sub("", text))))
    if _PROSE.search(text):
        return {}
    parts = parse(text)
    if not parts and "city" in needs and re.fullmatch(rf"(?![好是对不嗯确算]){_HAN}{{2,4}}", text):
        return {"city": text}
    street = split_district(parts.get("address1", ""))[1]
    is_a_remark = street and "address1" not in needs and not NUMBERS.fullmatch(street)
    return {} if is_a_remark else parts


def merge(known: dict[str, str], new: dict[str, str]) -> dict[str, str]:
    """The fields to replace in `known`, when an answer gives only those in `new`."""
    new = dict(new)
    if "city" in new and known.get("city", new["city"]).rstrip("市") != new["city"].rstrip("市"):
        # The old province and postcode belong to the old city.
        new = {"state": "", "zip": ""} | new
    if "address1" in new:
        old_district, old_street = split_district(known.get("address1", ""))
        district, street = split_district(new["address1"])
        if NUMBERS.fullmatch(street):
            street = _renumbered(old_street, street)
        elif NUMBER.match(street):
            street = old_street + street
        new["address1"] = (district or old_district) + (street or old_street)
    if "address2" in new:
        old = known.get("address2", "")
        if not re.search(_PHONE, new["address2"]):
            new["address2"] = " ".join([new["address2"], *re.findall(LABELLED_PHONE, old)])
        elif re.fullmatch(LABELLED_PHONE, new["address2"]):
            new["address2"] = f"{_trim(re.sub(LABELLED_PHONE, '', old))} {new['address2']}".strip()
    return new


def _renumbered(street: str, numbers: str) -> str:
    """Each number replaces the one of its kind, or else goes in before the smaller kinds."""
    for rank, kind in enumerate(_KINDS_OF_NUMBER):
        if not (new := re.search(rf"\d+{kind}", numbers)):
            continue
        if old := re.search(rf"\d+{kind}", street):
            start, end = old.span()
        else:
            smaller = re.search(rf"\d+(?:{'|'.join(_KINDS_OF_NUMBER[rank:])})", street)
            start = end = smaller.start() if smaller else len(street)
        street = street[:start] + new[0] + street[end:]
    return street


def split_district(address1: str) -> tuple[str, str]:
    """The district that leads `address1`, if any, and the rest."""
    match = _DISTRICT.match(address1)
    return (match[0], address1[match.end() :]) if match else ("", address1)


def _leading_address(text: str) -> str:
    """The clauses at the start of `text` that belong to an address or its recipient."""
    text = _TAIL.sub("", re.split("[。!?]", text.lstrip(" :,"))[0])
    contacts = [match.span() for match in _CONTACT.finditer(text)]
    end = 0
    for clause in re.finditer("[^,; ]+", text):
        words = clause[0].removeprefix("收货").removeprefix("地址:")
        contact = any(start < clause.end() and clause.start() < stop for start, stop in contacts)
        detail = re.fullmatch(r"(?!ORD)[A-Z]?\d[\dA-Za-z-]{0,9}|号|邮编:?", words)
        if _PROSE.search(words) or not (contact or detail or parse(words) or _FIRM.search(words)):
            break
        end = clause.end()
    return _trim(text[:end])


def _trim(text: str) -> str:
    return text.strip(" ,;。.")
