"""Everything that the framework itself says. A project rewords or translates each by its key."""

from gatewright.errors import ConfigurationError
from gatewright.language.cards import CARD_TEXTS
from gatewright.language.consent import WORDS
from gatewright.language.text import Catalogue, Text, pieces

TEXTS: dict[str, Text] = {
    "greeting": Text("Hello! I can help with:", zh="您好！我可以帮您："),
    "thanks": Text("You're welcome.", zh="不客气。"),
    "cannot_help": Text("Sorry, I can't help with that.", zh="抱歉，这个我帮不上忙。"),
    "can_help_with": Text("I can help with: {titles}.", zh="我可以帮您：{titles}。"),
    "menu": Text("Which of these do you mean?", zh="请问您想办理哪一项？"),
    "models_down": Text(
        "I can't understand free text just now, but numbers, YES and NO still work.",
        zh="我暂时无法理解文字描述，但仍可回复序号、“确认”或“不用了”。",
    ),
    "nothing_waiting": Text("Nothing is waiting for your answer.", zh="目前没有需要您确认的事项。"),
    "too_many_runs": Text(
        "Let's finish what is under way first, then ask me for “{title}” again.",
        zh="请先完成正在办理的事项，再办理“{title}”。",
    ),
    "queued": Text("I'll come to “{title}” next.", zh="稍后为您办理“{title}”。"),
    "back_to": Text("Back to “{title}”.", zh="继续办理“{title}”。"),
    "cancelled": Text("OK, I've dropped “{title}”.", zh="好的，不再办理“{title}”。"),
    "nothing_to_cancel": Text("OK. Nothing is under way.", zh="好的，目前没有正在办理的事项。"),
    "too_late": Text(
        "That has been sent already, so I can't change it here.",
        zh="该操作已经提交，无法在此更改。",
    ),
    "yes": Text("Yes", zh="是"),
    "no": Text("No", zh="否"),
    "ok": Text("OK.", zh="好的。"),
    "answer.changed": Text("I have noted the change.", zh="已记下您的更改。"),
    "answer.kept": Text(
        "I've kept “{words}”, and still need this:", zh="已记下“{words}”，还需要您回答："
    ),
    "answer.not_found": Text(
        "I couldn't find an answer in “{words}”.", zh="没能从“{words}”中读出答案。"
    ),
    "answer.invalid": Text("Sorry, I couldn't use that answer.", zh="抱歉，这个回答无法使用。"),
    "answer.date": Text(
        "Please give one date, such as tomorrow, 14 March or 2027-03-14.",
        zh="请给出一个日期，例如“明天”、“3月14日”或 2027-03-14。",
    ),
    "answer.full_date": Text(
        "Please give the date with its full year, such as 14 March 1990.",
        zh="请给出带完整年份的日期，例如“1990年3月14日”。",
    ),
    "answer.time": Text(
        "Please give one time with am or pm, such as 9 am or 4:30 pm.",
        zh="请给出一个时间，并说明上午还是下午，例如“上午9点”或“下午4点半”。",
    ),
    "answer.datetime": Text(
        "Please give one day and a time, such as tomorrow at 9 am or 14 March, 4:30 pm.",
        zh="请给出日期和时间，例如“明天上午9点”或“3月14日下午4点半”。",
    ),
    "answer.number": Text(
        "Please give one number by itself, with a point before any decimals.",
        zh="请只给出一个数，小数请用小数点。",
    ),
    "answer.option": Text("Please name the one option that you want.", zh="请说出您要的那一项。"),
    "answer.yes_or_no": Text("Please answer yes or no.", zh="请回答“是”或“否”。"),
    "answer.list": Text(
        "Please list the ones that you want, with commas between them.",
        zh="请列出您要的各项，用逗号隔开。",
    ),
    "answer.gave_up": Text(
        "Sorry, I couldn't get what I need for “{title}”, so I've stopped.",
        zh="抱歉，未能获得办理“{title}”所需的信息，已停止办理。",
    ),
    "answer.about": Text("{place}: {reason}", zh="{place}：{reason}"),
    "value.missing": Text("An answer is needed.", zh="此项必填。"),
    "value.unknown": Text("There is no such field.", zh="没有这一项。"),
    "value.whole": Text("Please give a whole number.", zh="请给出整数。"),
    "value.over": Text("It must be over {limit}.", zh="必须大于 {limit}。"),
    "value.at_least": Text("It must be at least {limit}.", zh="不能小于 {limit}。"),
    "value.under": Text("It must be under {limit}.", zh="必须小于 {limit}。"),
    "value.at_most": Text("It must be at most {limit}.", zh="不能大于 {limit}。"),
    "value.decimals": Text(
        "It can have at most {limit} decimal places.", zh="最多只能有 {limit} 位小数。"
    ),
    "value.too_short": Text(
        "It must be at least {limit} characters long.", zh="至少需要 {limit} 个字符。"
    ),
    "value.too_long": Text(
        "It can be at most {limit} characters long.", zh="最多只能有 {limit} 个字符。"
    ),
    "value.too_few": Text("Please give at least {limit}.", zh="请至少给出 {limit} 项。"),
    "value.too_many": Text("Please give at most {limit}.", zh="最多只能给出 {limit} 项。"),
    "value.pattern": Text("That is not in the right format.", zh="格式不正确。"),
    "value.past": Text("It must be in the past.", zh="必须是过去的日期。"),
    "value.future": Text("It must be in the future.", zh="必须是将来的日期。"),
    "record.item": Text("Item", zh="项目"),
    "record.field": Text("{record}, {field}", zh="{record}，{field}"),
    "record.numbered": Text("{name} {number}", zh="{name} {number}"),
    "record.how_many": Text("How many are there?", zh="一共有几个？"),
    "record.ask": Text("{place}?", zh="{place}？"),
    "loop.which": Text(
        "I can't tell which one that is for, so I'll ask about each.",
        zh="无法确定您指的是哪一项，我将逐项询问。",
    ),
    "loop.too_long": Text(
        "That is {given} answers for {count} items.", zh="共 {count} 项，但给出了 {given} 个回答。"
    ),
    "stop.offer": Text(
        "Shall we go on with “{title}”? Reply YES, or NO to drop it and your answers.",
        zh="还要继续办理“{title}”吗？回复“是”继续；回复“不用了”则放弃，已填内容不保留。",
    ),
    "second.which": Text(
        "“{title}” is still open. Do you mean {words} instead, or as well?",
        zh="“{title}”还没有办完。您是要改成 {words}，还是两个都办？",
    ),
    "second.instead": Text("Instead: correct the open request", zh="改成这个"),
    "second.both": Text("As well: do both", zh="两个都办"),
    "change.what": Text("What would you like to change?", zh="请问您想修改哪一项？"),
    "choose.none": Text("There is nothing to choose from.", zh="没有可选的项目。"),
    "choose.no_match": Text("I can't find {words}.", zh="没有找到{words}。"),
    "choose.more": Text(
        "…and {count} more. Describe the one you want to narrow the list.",
        zh="……另有 {count} 项。请描述您要的那一项，以缩小范围。",
    ),
    "choose.how": Text("Reply with a number, or in words.", zh="请回复序号，或直接描述。"),
    "choose.how_many": Text(
        "Reply with one or more numbers, or ALL.", zh="请回复一个或多个序号，或“全部”。"
    ),
    "loop.too_many": Text(
        "I can handle at most {limit} at a time.", zh="一次最多只能处理 {limit} 项。"
    ),
    "confirm.how": Text(
        "Reply YES to go ahead, or NO to stop.", zh="回复“确认”继续，回复“不用了”停止。"
    ),
    "confirm.not_yet": Text("This hasn't been done yet.", zh="此项尚未执行。"),
    "confirm.not_typed": Text(
        "This hasn't been done yet. A typed answer doesn't count here, so please use the buttons.",
        zh="此项尚未执行。此处文字回复无效，请使用按钮。",
    ),
    "confirm.at_link": Text("Please answer on this page: {link}", zh="请在此页面答复：{link}"),
    "confirm.say_yes": Text(
        "This hasn't been done yet. If you want it, please reply YES.",
        zh="此项尚未执行。如需办理，请回复“确认”。",
    ),
    "confirm.still_open": Text(
        "Or reply YES to go ahead with “{title}” as shown, or NO to stop it.",
        zh="也可以回复“确认”按上面的内容办理“{title}”，或回复“不用了”停止。",
    ),
    "confirm.behind": Text(
        "“{title}” hasn't been done yet. Say “never mind” to go back to it.",
        zh="“{title}”尚未执行。回复“算了”可返回该事项。",
    ),
    "confirm.declined": Text("OK, I won't do that.", zh="好的，不会执行该操作。"),
    "confirm.void": Text(
        "The details have changed since you were asked, so that hasn't been done.",
        zh="相关信息已有变化，因此该操作没有执行。",
    ),
    "confirm.was": Text("Was: {lines}", zh="原为：{lines}"),
    "confirm.now": Text("Now: {lines}", zh="现为：{lines}"),
    "confirm.changed": Text(
        "I've changed “{label}” to {now} (it was {was}).", zh="“{label}”已改为{now}（原为{was}）。"
    ),
    "confirm.removed": Text("I've taken off {item}.", zh="已去掉：{item}。"),
    "confirm.added": Text("I've added {item}.", zh="已加上：{item}。"),
    "confirm.unsteady": Text(
        "The details keep changing, so that hasn't been done.",
        zh="相关信息反复变化，因此该操作没有执行。",
    ),
    "approval.waiting": Text(
        "“{title}” needs approval from our staff first. I'll tell you here when they decide.",
        zh="“{title}”需要工作人员审批，有结果后会在这里通知您。",
    ),
    "approval.next": Text(
        "“{title}” has been approved so far, and needs one more approval.",
        zh="“{title}”已通过上一级审批，还需下一级审批。",
    ),
    "approval.votes": Text(
        "“{title}” has {n} of the {count} approvals that it needs.",
        zh="“{title}”需要 {count} 人审批，已有 {n} 人同意。",
    ),
    "approval.amended": Text(
        "Our staff can't approve “{title}” as it was, but have made you another offer.",
        zh="工作人员无法按原内容批准“{title}”，但提出了另一个方案。",
    ),
    "approval.rejected": Text(
        "Sorry, “{title}” was not approved, so it hasn't been done.",
        zh="抱歉，“{title}”未获批准，没有执行。",
    ),
    "approval.rest_rejected": Text(
        "Sorry, the rest of “{title}” was not approved, so I've stopped here.",
        zh="抱歉，“{title}”的后续部分未获批准，已停止办理。",
    ),
    "approval.reason": Text("The reason given: {reason}", zh="原因：{reason}"),
    "covered.refused": Text(
        "The rest of “{title}” differs from what you agreed to, so it hasn't been done.",
        zh="“{title}”的后续内容与您确认的不一致，因此没有执行。",
    ),
    "covered.why.rule": Text(
        "The details now break the workflow's rule.", zh="当前内容不符合该流程的规则。"
    ),
    "covered.why.exception": Text(
        "The workflow's rule failed to run. The log says why.",
        zh="该流程的规则运行出错，详见日志。",
    ),
    "covered.why.approval_needed": Text(
        "It now needs an approval that was not given.", zh="当前内容需要一项尚未给出的审批。"
    ),
    "covered.why.no_yes": Text(
        "The workflow's code has changed since the yes.", zh="确认之后，该流程的代码有过变更。"
    ),
    "covered.staff": Text(
        "“{title}” stopped, because its yes does not cover this.",
        zh="“{title}”已停止：先前的确认不涵盖当前内容。",
    ),
    "expired": Text(
        "“{title}” expired before it was answered, so it hasn't been done. You can ask again.",
        zh="“{title}”因超时未答复已失效，没有执行。您可以重新发起。",
    ),
    "failed": Text(
        "Sorry, something went wrong on our side, and I couldn't finish “{title}”.",
        zh="抱歉，系统出现问题，“{title}”未能完成。",
    ),
    "removed": Text(
        "Sorry, I can no longer continue with “{title}”.", zh="抱歉，“{title}”已无法继续办理。"
    ),
    "write.done": Text("This was done: {actions}.", zh="已完成：{actions}。"),
    "write.not_done": Text("This was not done: {action}.", zh="未执行：{action}。"),
    "write.found_done": Text(
        "Our staff have checked, and this was done: {what}",
        zh="经工作人员核实，以下事项已完成：{what}",
    ),
    "write.found_not_done": Text(
        "Our staff have checked, and this was not done: {what}",
        zh="经工作人员核实，以下事项未执行：{what}",
    ),
    "write.settled": Text("You don't need to do anything more.", zh="您无需再做任何操作。"),
    "write.ask_again": Text(
        "If you still want it, please ask again.", zh="如仍需办理，请重新提出。"
    ),
    "write.rest_not_done": Text(
        "The steps after it were not carried out.", zh="其后的步骤没有执行。"
    ),
    "write.retrying": Text(
        "I have no answer yet on “{action}”. I'll check again, and it won't be done twice.",
        zh="“{action}”暂时没有结果。我会再次核实，不会重复执行。",
    ),
    "write.unknown": Text(
        "I can't tell whether “{action}” went through. Our staff will check, and I'll tell you "
        "here. Please don't ask for it again meanwhile.",
        zh="目前无法确定“{action}”是否成功。工作人员核实后会在这里通知您，请勿重复提交。",
    ),
    "write.late_done": Text(
        "The write {key} answered late: it was done. It returned {result}.",
        zh="操作 {key} 延迟返回：已执行。返回值：{result}。",
    ),
    "write.late_refused": Text(
        "The write {key} answered late: it was refused with {result}.",
        zh="操作 {key} 延迟返回：已被拒绝，代码 {result}。",
    ),
    "write.late_differs": Text(
        "The user was told otherwise. Check the backend, and answer here to tell them.",
        zh="这与此前告知用户的结果不符。请核实后台记录，并在此回复用户。",
    ),
    "retry.later": Text(
        "I can't finish “{title}” just now. I'll try again shortly, and tell you here.",
        zh="“{title}”暂时无法完成。我稍后会重试，并在这里通知您。",
    ),
    "retry.with_staff": Text(
        "I still can't finish “{title}”, so I've passed it to our staff.",
        zh="“{title}”仍然无法完成，已转交工作人员处理。",
    ),
    "retry.staff": Text(
        "“{title}” was agreed, but “{step}” keeps failing. Approve to try again, or reject to "
        "end it.",
        zh="“{title}”已获同意，但“{step}”持续失败。批准则重试，拒绝则终止。",
    ),
    "write.unknown_staff": Text(
        "Check whether “{action}” happened. Its key is {key}.",
        zh="请核实“{action}”是否已执行。幂等键：{key}。",
    ),
    "write.why_changed": Text(
        "It can't be sent again as it was, because the workflow has changed.",
        zh="工作流已有改动，无法按原样重发。",
    ),
    "write.why_old_key": Text(
        "It wasn't sent again, because the backend may have forgotten the key by now.",
        zh="后端可能已不再保留该幂等键，因此没有重发。",
    ),
    "write.why_refused": Text(
        "A resend was refused ({code}), which says nothing about the first send.",
        zh="重发被拒绝（{code}），但这不能说明首次发送的结果。",
    ),
    "write.blocked": Text(
        "An earlier change to this is still being checked, so I haven't done it. Please try later.",
        zh="此前的一项操作仍在核实中，因此本次没有执行。请稍后再试。",
    ),
    "write.undone": Text("This was undone: {actions}.", zh="已撤销：{actions}。"),
    "block.stuck": Text(
        "“{title}” stopped part way. Our staff will put it right, and I'll tell you here.",
        zh="“{title}”中途停止。工作人员处理后会在这里通知您。",
    ),
    "block.stuck_staff": Text(
        "“{title}” can go neither on nor back. Done so far: {actions}, from the key {key}. "
        "Finish it by hand and resolve it as happened, or undo it by hand and resolve it as not"
        " happened.",
        zh="“{title}”无法继续或撤销。已完成：{actions}，幂等键：{key}。请手动完成并标记为已执行，或手动撤销并标记为未执行。",
    ),
    "block.write_staff": Text(
        "It is one of several writes, all or none. If it happened, give what it returned, and "
        "the rest follow. If not, those before it are undone.",
        zh="它属于一组全做或全不做的写入。若已执行，请提供其返回结果，其余写入将继续；若未执行，此前的写入将被撤销。",
    ),
    "block.undo_staff": Text(
        "It undoes the write {key}. If it happened, or you do it by hand, the undoing goes on. "
        "If not, it is sent again.",
        zh="它用于撤销写入 {key}。若已执行或已手动完成，将继续撤销；若未执行，将重新发送。",
    ),
    "block.undo_refused": Text(
        "It was refused ({code}): {message}", zh="它被拒绝（{code}）：{message}"
    ),
    "wait.waiting": Text(
        "“{title}” is waiting for “{event}”, until {day} at the latest. I'll tell you here.",
        zh="“{title}”正在等待“{event}”，最晚等到{day}。有进展会在这里通知您。",
    ),
    "owed.cannot_drop": Text(
        "Part of “{title}” has been done already, so I can't drop it here.",
        zh="“{title}”已部分办理，无法在此取消。",
    ),
    "owed.passed_on": Text(
        "I've asked our staff to see to the rest of “{title}”. They will answer you here.",
        zh="“{title}”的后续事项已转交工作人员，他们会在这里回复您。",
    ),
    "owed.staff": Text(
        "“{title}” for {user} stopped part-way. This was done: {actions}. Please see to the rest.",
        zh="{user} 的“{title}”中途停止。已完成：{actions}。请跟进后续事项。",
    ),
    "owed.staff_ended": Text(
        "Staff ended “{title}” for {user}. Nothing was done. Please tell them what follows.",
        zh="工作人员已终止 {user} 的“{title}”，未办理任何事项。请告知客户后续安排。",
    ),
    "owed.staff_removed": Text(
        "“{title}” for {user} was agreed, but a deploy has removed it. Nothing was done.",
        zh="{user} 的“{title}”已获同意，但该流程已下线，未办理任何事项。",
    ),
    "suspended": Text(
        "“{title}” is on hold on our side. I'll carry on as soon as I can, and tell you here.",
        zh="“{title}”暂时停止办理。恢复后会自动继续，并在这里通知您。",
    ),
    "person.offer": Text(
        "Would you like me to pass this to a person? Reply YES or NO.",
        zh="需要为您转接人工吗？请回复“是”或“不用了”。",
    ),
    "person.asked": Text(
        "I've asked a person to take over. They will answer you here.",
        zh="已为您转接人工，工作人员会在这里回复您。",
    ),
    "person.staff": Text("{user} needs a person.", zh="{user} 需要人工协助。"),
    "person.staff_doing": Text(
        "They are in the middle of “{title}”:", zh="客户正在办理“{title}”："
    ),
    "person.staff_stopped": Text("“{title}” could not go on.", zh="“{title}”无法继续办理。"),
    "person.staff_confirmation": Text("They have not confirmed this yet.", zh="客户尚未确认。"),
    "person.staff_approval": Text("This waits for approval.", zh="此项正在等待审批。"),
    "person.waiting": Text(
        "A person has been asked, and will answer you here.",
        zh="已通知人工客服，请稍候，他们会在这里回复您。",
    ),
    "person.passed_on": Text(
        "I took that as your answer to our staff, and changed nothing.",
        zh="这条消息视为您给人工客服的回复，未做任何更改。",
    ),
    "person.leave": Text("Back to the assistant", zh="返回助手"),
    "person.back": Text("You're talking to the assistant again.", zh="现在由助手继续为您服务。"),
    **CARD_TEXTS,
    **WORDS,
}
for _key, _text in TEXTS.items():
    _text.key = _key


SALUTATIONS = "words.salutation"
"""The catalogue's key for what users call the assistant, such as "doctor", separated by "|"."""


def check_language(language: str) -> str:
    """The tag in its usual spelling, such as `zh-CN`. Raises ValueError if Babel lacks it."""
    if language in ("en", "zh"):
        return language
    from babel import Locale, UnknownLocaleError

    try:
        Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError) as error:
        raise ValueError(
            f"{language!r} is not a language. Use a tag such as en or zh-CN."
        ) from error
    first, *rest = language.replace("_", "-").split("-")
    return "-".join([first.lower(), *(p.upper() if len(p) == 2 else p.title() for p in rest)])


def check_catalogue(catalogue: Catalogue) -> Catalogue:
    """Refuse at start-up a rewording that would come out wrong in front of a customer."""
    checked = {}
    for language, texts in catalogue.items():
        try:
            checked[check_language(language)] = dict(texts)
            for key, template in texts.items():
                original = TEXTS[key].templates["en"] if key in TEXTS else key
                known = {name for _, name in pieces(original) if name}
                if unknown := {name for _, name in pieces(template) if name} - known:
                    raise ValueError(f"{key!r} has no {sorted(unknown)}; it has {sorted(known)}.")
        except ValueError as error:
            raise ConfigurationError(f"In texts[{language!r}]: {error}") from error
    return checked
