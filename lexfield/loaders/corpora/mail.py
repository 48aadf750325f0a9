"""What an e-mail says, and who sent it when."""

import html
import re
from contextlib import suppress
from email import message_from_string, policy
from email.utils import parseaddr, parsedate_to_datetime

from lexfield.loaders.corpora.document import filled


def decoded(text: str) -> tuple[str, dict[str, str]]:
    """Return the body as plain text, without attachments, and the headers that serve as metadata."""
    message = message_from_string(text.lstrip(), policy=policy.default)
    # Archives of mailing lists write "ann at example.org (Ann Ash)".
    sender = re.sub(
        r"^(\S+) at ", r"\1@", next((raw for name, raw in message.raw_items() if name.lower() == "from"), "")
    )
    fields = {"author": parseaddr(sender)[1].lower() or sender, "subject": message["subject"]}
    with suppress(ValueError):
        fields["date"] = parsedate_to_datetime(str(message["date"])).date().isoformat()
    if (part := message.get_body(("plain", "html"))) is None:
        return "", filled(fields)
    body = str(part.get_payload())
    if str(part["content-transfer-encoding"]).strip().lower() in ("base64", "quoted-printable"):
        # A program that names no known character set most often means ASCII, which UTF-8 holds.
        data = bytes(part.get_payload(decode=True))
        body = data.decode(errors="replace")
        with suppress(LookupError):
            body = data.decode(part.get_content_charset("utf-8"), "replace")
    if part.get_content_subtype() == "html":
        body = html.unescape(re.sub(r"(?is)<(style|head|blockquote)\b.*?(</\1>|\Z)|<[^<>]*>", " ", body))
    return body.replace("\r\n", "\n"), filled(fields)
