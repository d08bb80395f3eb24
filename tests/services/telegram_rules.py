"""What the Bot API refuses in a message, with its own words. Shares no code with the bot, so that it can judge it."""

import json
import re

TAGS = {"b", "strong", "i", "em", "u", "ins", "s", "strike", "del", "a", "code", "pre", "blockquote", "span"}
TAGS |= {"tg-spoiler", "tg-emoji", "tg-time"}
NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
TAG = re.compile(r"""<(/?)([^\s<>/]*)((?:\s+[\w-]+(?:=(?:"[^"]*"|'[^']*'|[\w.-]+))?)*)\s*>""")
ENTITY = re.compile(r"&(?:(lt|gt|amp|quot)|#(\d+)|#x([0-9a-fA-F]+));")
BUTTON_ACTIONS = {"url", "callback_data", "login_url", "web_app", "copy_text", "switch_inline_query", "disabled"}


class ApiError(Exception):
    def __init__(self, status, description, **parameters):
        self.status, self.description, self.parameters = status, description, parameters


def bad_request(description, **parameters):
    return ApiError(400, f"Bad Request: {description}", **parameters)


def parse_html(source):
    """Return the text as read, and the tags that formatted it."""
    text, tags, stack, at = [], [], [], 0
    while at < len(source):
        if source[at] == "<":
            tag = TAG.match(source, at)
            offset = len(source[:at].encode())
            if not tag:
                raise bad_request(f"can't parse entities: Unclosed start tag at byte offset {offset}")
            closing, name = tag[1], tag[2].lower()
            if closing:
                if not stack or stack.pop() != name:
                    raise bad_request(f"can't parse entities: Unmatched end tag at byte offset {offset}")
            elif name not in TAGS or (name == "span" and "tg-spoiler" not in tag[3]):
                raise bad_request(f'can\'t parse entities: Unsupported start tag "{name}" at byte offset {offset}')
            else:
                stack.append(name)
                tags.append(name)
            at = tag.end()
        elif source[at] == "&" and (entity := ENTITY.match(source, at)):
            text.append(NAMED[entity[1]] if entity[1] else chr(int(entity[2]) if entity[2] else int(entity[3], 16)))
            at = entity.end()
        else:
            end = min((found for mark in "<&" if (found := source.find(mark, at + 1)) > 0), default=len(source))
            text.append(source[at:end])
            at = end
    if stack:
        raise bad_request(f"can't parse entities: Can't find end tag corresponding to start tag \"{stack[-1]}\"")
    return "".join(text), tags


def read_text(source, parse_mode, *, caption=False):
    if len(source.encode()) > 32768:
        raise bad_request("text is too long")
    if parse_mode not in (None, "HTML"):
        raise bad_request("unsupported parse_mode")
    text, tags = parse_html(source) if parse_mode else (source, [])
    text = text.strip()
    if len(text) > (1024 if caption else 4096):
        raise bad_request("message caption is too long" if caption else "message is too long")
    if not text and not caption:
        raise bad_request("message text is empty")
    # Telegram is reported to drop the excess silently. Refusing makes that loss visible in a test.
    if len(tags) > 100:
        raise bad_request("ENTITIES_TOO_LONG")
    return text, tags


def read_buttons(markup):
    if not markup:
        return []
    if len(json.dumps(markup, ensure_ascii=False).encode()) > 10_000:
        raise bad_request("reply markup is too long")
    rows = markup.get("inline_keyboard", [])
    if any(len(row) > 8 for row in rows) or sum(map(len, rows)) > 100:
        raise bad_request("reply markup is too long")
    for button in (button for row in rows for button in row):
        if not button.get("text") or len(BUTTON_ACTIONS & set(button)) != 1:
            raise bad_request("can't parse inline keyboard button: Text buttons are unallowed in the inline keyboard")
        if "callback_data" in button and not 1 <= len(button["callback_data"].encode()) <= 64:
            raise bad_request("BUTTON_DATA_INVALID")
        if "url" in button and not re.match(r"(https?://[^/\s]+\.[^/\s]+|tg://)", button["url"]):
            raise bad_request("BUTTON_URL_INVALID")
        start = re.search(r"[?&]start(?:group)?=(.*)", button.get("url", ""))
        if start and not re.fullmatch(r"[\w-]{1,64}", start[1], re.ASCII):
            raise bad_request("BUTTON_URL_INVALID")
    return rows


def read_commands(commands):
    if len(commands) > 100:
        raise bad_request("BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        if not re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]):
            raise bad_request("BOT_COMMAND_INVALID")
        if not 1 <= len(command["description"]) <= 256:
            raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
    return commands
