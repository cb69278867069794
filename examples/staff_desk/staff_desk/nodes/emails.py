"""An e-mail from the user's own address. What the confirmation shows is all that is sent."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from gatewright import AskAgain, Confirmed, Context, Refusal, SlotHints, Text, label, operation
from staff_desk.tools import Systems
from staff_desk.tools.mail import NotSent

MAX_RECIPIENTS, MAX_SUBJECT = 20, 200
TO_WHOM = Text("To which addresses?", zh="发给哪些邮箱？")
WHAT_SUBJECT = Text("What is the subject?", zh="主题是什么？")
WHAT_TEXT = Text("What should it say?", zh="正文写什么？")
VERBS = ("send", "email", "mail", "发送", "发", "邮件")

_ADDRESS = re.compile(r"[\w'+-]+(?:\.[\w'+-]+)*@[a-z\d-]+(?:\.[a-z\d-]+)+", re.ASCII | re.I)
_WORD_WITH_AT = re.compile(r"[^\s,;:<>()\"\u2e80-\u9fff]*@[^\s,;<>()\"\u2e80-\u9fff]*")
# Controls, and the marks that reorder text: with these, what is shown is not what is sent.
_HIDDEN = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def addresses_in(text: str) -> list[str]:
    """Every word with an @, valid or not: dropping a mistyped one would drop a recipient."""
    words = _WORD_WITH_AT.findall(unicodedata.normalize("NFKC", text))
    return list({word.lower(): word for word in (w.rstrip(".!?") for w in words)}.values())


Addresses = Annotated[
    str,
    Field(description="E-mail addresses, separated by commas."),
    SlotHints(find=lambda text: ", ".join(addresses_in(text)) or None),
]
Subject = Annotated[str, Field(description="One line, e.g. Figures for March.")]
Body = Annotated[
    str,
    Field(description="The whole text. Draft it if the user says what to tell."),
    SlotHints(verbatim=True),
]


@dataclass(frozen=True)
class Email:
    sender: str
    to: list[str]
    subject: str
    body: str


@label("Look up the sender", zh="查询发件人")
def look_up_sender(context: Context[Systems]) -> str | Refusal:
    sql = "SELECT email FROM employees WHERE login = ?"
    if rows := context.tools.database.select(sql, [context.user]).rows:
        return str(rows[0][0])
    unknown = Text("You have no address in the staff list.", zh="员工名单中没有您的邮箱。")
    return Refusal("no_sender", unknown, "hand_over")


@label("Check the addresses", zh="检查收件人")
def check_recipients(text: str) -> list[str] | Refusal:
    addresses = addresses_in(text)
    for address in addresses or [text]:
        if len(address) > 254 or not _ADDRESS.fullmatch(address):
            why = Text("“{text}” is not an e-mail address.", zh="“{text}”不是有效的邮箱。")
            return Refusal("bad_address", why(text=address), AskAgain("to"))
    if len(addresses) > MAX_RECIPIENTS:
        why = Text("I send to {limit} addresses at most.", zh="一次最多发给 {limit} 个邮箱。")
        return Refusal("too_many_recipients", why(limit=MAX_RECIPIENTS), AskAgain("to"))
    return addresses


@label("Check the subject", zh="检查主题")
def check_subject(subject: str) -> str | Refusal:
    subject = subject.strip()
    # "=?" opens an encoded word, which would arrive as other text, or as a line break.
    if len(subject) > MAX_SUBJECT or re.search(r"\n|=\?", subject) or _HIDDEN.search(subject):
        why = Text(
            "A subject is one line of plain text, without “=?”, and at most {limit} characters.",
            zh="主题只能是一行纯文本，不含“=?”，且不超过 {limit} 个字符。",
        )
        return Refusal("bad_subject", why(limit=MAX_SUBJECT), AskAgain("subject"))
    return subject


@label("Check the text", zh="检查正文")
def check_body(body: str) -> str | Refusal:
    body = body.replace("\r\n", "\n")
    if _HIDDEN.search(body):
        why = Text("That text has control characters in it.", zh="正文中含有控制字符。")
        return Refusal("bad_body", why, AskAgain("body"))
    return body


@label("Draft the e-mail", zh="起草邮件")
def draft_email(sender: str, to: list[str], subject: str, body: str) -> Email:
    return Email(sender, to, subject, body)


def describe_email(email: Email) -> Text:
    return Text(
        "Send this e-mail\nFrom: {sender}\nTo: {to}\nSubject: {subject}\n\n{body}\n",
        zh="发送这封邮件\n发件人：{sender}\n收件人：{to}\n主题：{subject}\n\n{body}\n",
    )(sender=email.sender, to=", ".join(email.to), subject=email.subject, body=email.body)


@label("Send the e-mail", zh="发送邮件")
@operation(lookups=[look_up_sender], resource=None, idempotent=False)
def send_email(context: Context[Systems], confirmed: Confirmed[Email]) -> Email | Refusal:
    """A timeout once the text has gone is left to raise, and so becomes an unknown outcome."""
    email = confirmed.payload
    try:
        context.tools.mailer.send(
            email.sender, email.to, email.subject, email.body, key=context.key
        )
    except NotSent as error:
        return _why_not_sent(error)
    return email


@label("Say it was sent", zh="告知已发送")
def email_sent(email: Email) -> Text:
    return Text("Sent to {to}.", zh="已发送给 {to}。")(to=email.to)


def _why_not_sent(error: NotSent) -> Refusal:
    if error.why == "recipient":
        why = Text(
            "The mail server refuses {who}, so nothing was sent to anyone.",
            zh="邮件服务器拒绝了 {who}，邮件未发给任何人。",
        )
        return Refusal("recipient_refused", why(who=error.who), AskAgain("to"))
    if error.why == "rejected":
        why = Text(
            "The mail server rejected it. Nothing was sent.", zh="邮件被服务器拒绝，未发送。"
        )
        return Refusal("mail_rejected", why, "hand_over")
    why = Text(
        "The mail server is unavailable. Nothing was sent; try again later.",
        zh="邮件服务器暂不可用，邮件未发送，请稍后再试。",
    )
    return Refusal("mail_unavailable", why)
