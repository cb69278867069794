"""What staff read on a card in Slack or Feishu, and when their click is not counted."""

from gatewright.language.text import Text

CARD_TEXTS: dict[str, Text] = {
    "card.approval": Text("Approval", zh="审批"),
    "card.unknown_outcome": Text("Unknown outcome", zh="结果未知"),
    "card.handover": Text("Handover", zh="转人工"),
    "card.about": Text("From {user}, for {roles}.", zh="来自 {user}，处理角色：{roles}。"),
    "card.approve": Text("Approve", zh="批准"),
    "card.reject": Text("Reject", zh="拒绝"),
    "card.open": Text("Open in the console", zh="在控制台中打开"),
    "card.not_shown": Text(
        "Its text can't be shown here in full. Read it in the console.",
        zh="此处无法完整显示内容，请在控制台中查看。",
    ),
    "card.in_console": Text("Settle this in the console.", zh="请在控制台中处理。"),
    "card.expires": Text("It expires at {time} UTC.", zh="将于 {time}（UTC）过期。"),
    "card.votes": Text(
        "{n} of {count} approvals so far: {by}.", zh="需要 {count} 人批准，已有 {n} 人：{by}。"
    ),
    "card.count": Text("It needs {count} approvals.", zh="需要 {count} 人批准。"),
    "card.taken": Text("{by} is talking with them.", zh="{by} 正在与客户沟通。"),
    "card.unanswered": Text("Messages not yet answered: {n}.", zh="尚未回复的消息：{n} 条。"),
    "card.approved": Text("Approved by {by}.", zh="{by} 已批准。"),
    "card.rejected": Text("Rejected by {by}.", zh="{by} 已拒绝。"),
    "card.amended": Text(
        "Amended by {by}. The new terms went to the customer.",
        zh="{by} 已修改，新内容已交客户确认。",
    ),
    "card.answered": Text("Answered by {by}.", zh="{by} 已回复。"),
    "card.resolved": Text("Checked by {by}.", zh="{by} 已核实。"),
    "card.withdrawn": Text("Withdrawn by the customer.", zh="客户已撤回。"),
    "card.expired": Text("Expired.", zh="已过期。"),
    "card.void": Text("No longer needed.", zh="已作废。"),
    "card.done": Text("It was carried out.", zh="已执行。"),
    "card.partly_done": Text("Part of it was carried out.", zh="已执行一部分。"),
    "card.not_done": Text("Nothing was carried out.", zh="没有执行任何操作。"),
    "card.voided": Text(
        "The details had changed, so nothing was carried out on this approval.",
        zh="相关信息已变化，因此没有按此次批准执行。",
    ),
    "card.running": Text("It has been sent, with no answer yet.", zh="已提交，尚无结果。"),
    "card.unknown": Text(
        "It is not known whether it was carried out.", zh="目前不确定是否已执行。"
    ),
    "card.under_way": Text("Nothing has been carried out yet.", zh="目前尚未执行。"),
    "card.reason": Text("Reason: {reason}", zh="原因：{reason}"),
    "card.told": Text("The customer was told: {text}", zh="已告知客户：{text}"),
    "click.received": Text(
        "Received. The card will show the outcome.", zh="已收到，结果将显示在卡片上。"
    ),
    "click.stranger": Text(
        "Your click was not counted: this chat account is not linked to a member of staff.",
        zh="您的操作未生效：此聊天账号未关联工作人员。",
    ),
    "click.not_allowed": Text(
        "Your click was not counted. It needs the role {roles}, and someone who is neither the "
        "customer nor an earlier approver.",
        zh="您的操作未生效：需要 {roles} 角色，且不能是客户本人或此前的审批人。",
    ),
    "click.closed": Text(
        "Your click changed nothing: this request was closed already.",
        zh="您的操作未生效：该请求已结束。",
    ),
    "click.voted": Text(
        "Your approval is counted already. It needs a colleague's.",
        zh="您的批准已计入，还需要其他同事批准。",
    ),
    "click.outdated": Text(
        "Your click was not counted: the request's text has changed. Read the card again.",
        zh="您的操作未生效：请求内容已变化，请重新查看卡片。",
    ),
    "click.failed": Text(
        "Your click could not be handled. See in the console where the request stands.",
        zh="您的操作未能处理，请在控制台中查看该请求的状态。",
    ),
}
