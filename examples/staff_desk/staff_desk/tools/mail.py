"""Send through an SMTP relay, and tell "certainly not sent" from "cannot know"."""

import smtplib
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate
from typing import Literal

_ACCEPTED = (250, 251)


class NotSent(Exception):
    """Nobody got it. After any other error from `send`, they may have."""

    def __init__(self, why: Literal["unavailable", "recipient", "rejected"], who: str = "") -> None:
        super().__init__(why, who)
        self.why, self.who = why, who


@dataclass(frozen=True)
class Mailer:
    host: str
    port: int
    seconds: float = 10

    def send(self, sender: str, to: Sequence[str], subject: str, body: str, *, key: str) -> None:
        message = EmailMessage(SMTP.clone(cte_type="7bit"))
        domain = sender.rpartition("@")[2]
        message["From"], message["To"], message["Subject"] = sender, ", ".join(to), subject
        message["Date"] = formatdate(usegmt=True)
        # Whoever settles an unknown outcome is given the key, and can search the relay's log.
        message["Message-ID"] = f"<{key}@{domain}>"
        message.set_content(body)
        with closing(smtplib.SMTP(local_hostname=domain, timeout=self.seconds)) as smtp:
            try:
                self._open(smtp, sender, to)
            except OSError as error:
                raise NotSent("unavailable") from error
            try:
                code, _ = smtp.data(message.as_bytes())
            except smtplib.SMTPDataError as error:
                code = error.smtp_code
            if code not in _ACCEPTED:
                if not 400 <= code < 600:
                    raise smtplib.SMTPException(f"The relay's answer, {code}, is no yes or no.")
                raise NotSent("rejected" if code >= 500 else "unavailable")
            with suppress(OSError):
                smtp.quit()

    def _open(self, smtp: smtplib.SMTP, sender: str, to: Sequence[str]) -> None:
        """By hand, since `sendmail` would go on with some of the recipients that were agreed."""
        smtp.connect(self.host, self.port)
        smtp.ehlo_or_helo_if_needed()
        if (code := smtp.mail(sender)[0]) not in _ACCEPTED:
            raise NotSent("rejected" if code >= 500 else "unavailable")
        for address in to:
            if (code := smtp.rcpt(address)[0]) not in _ACCEPTED:
                raise NotSent("recipient" if code >= 500 else "unavailable", address)
