"""What a reviewer is told about each kind of node."""

from typing import NamedTuple

from gatewright.graph.table import NodeKind
from gatewright.language.text import Text


class Kind(NamedTuple):
    """`noun` stands in a finding's sentence. `name` and `about` head a node's panel."""

    noun: Text
    name: Text
    about: Text


KINDS: dict[NodeKind, Kind] = {
    "ask": Kind(
        Text("question", zh="提问"),
        Text("Question", zh="提问"),
        Text("Asked unless the user has said it already.", zh="用户尚未提供时才会询问。"),
    ),
    "optional": Kind(
        Text("optional slot", zh="可选信息"),
        Text("Optional detail", zh="可选信息"),
        Text("Used if the user says it, and never asked.", zh="用户提到才使用，从不主动询问。"),
    ),
    "choose": Kind(
        Text("choice", zh="选择"),
        Text("Choice", zh="选择"),
        Text("The user picks among what a lookup found.", zh="用户从查询结果中选择。"),
    ),
    "read": Kind(
        Text("read", zh="查询"),
        Text("Lookup", zh="查询"),
        Text("Reads from a business system.", zh="从业务系统读取数据。"),
    ),
    "step": Kind(
        Text("step", zh="步骤"),
        Text("Rule", zh="规则"),
        Text("Checks or computes, from its inputs alone.", zh="仅根据输入进行检查或计算。"),
    ),
    "branch": Kind(
        Text("branch", zh="分支"),
        Text("Branch", zh="分支"),
        Text("Exactly one case is taken.", zh="只会进入其中一种情况。"),
    ),
    "merge": Kind(
        Text("branch's end", zh="分支汇合"),
        Text("End of a branch", zh="分支汇合"),
        Text("Gives the value of the case that was taken.", zh="给出所进入的那种情况的值。"),
    ),
    "for_each": Kind(
        Text("loop", zh="循环"),
        Text("Loop", zh="循环"),
        Text("Runs its body for each item.", zh="对每一项执行一遍。"),
    ),
    "collect": Kind(
        Text("loop's end", zh="循环结束"),
        Text("End of a loop", zh="循环结束"),
        Text("Gathers the items' results.", zh="汇总各项的结果。"),
    ),
    "confirm": Kind(
        Text("confirmation", zh="确认"),
        Text("Confirmation", zh="确认"),
        Text(
            "Waits for the user's yes to exactly what is shown.",
            zh="等待用户确认所展示的内容。",
        ),
    ),
    "propose": Kind(
        Text("proposal", zh="提议"),
        Text("Proposal", zh="提议"),
        Text("Goes to staff with no user's yes.", zh="无需用户确认，直接交由工作人员审批。"),
    ),
    "approve": Kind(
        Text("approval", zh="审批"),
        Text("Approval", zh="审批"),
        Text("Waits for someone else, who has the role.", zh="等待具有该角色的其他人审批。"),
    ),
    "covered": Kind(
        Text("cover by an earlier yes", zh="沿用确认"),
        Text("Covered by an earlier yes", zh="沿用先前的确认"),
        Text(
            "Passes a later payload on the same yes if its rule allows. If not, staff take over.",
            zh="规则允许时，沿用先前的确认放行后续内容；否则转人工。",
        ),
    ),
    "write": Kind(
        Text("write", zh="写入"),
        Text("Write", zh="写入"),
        Text(
            "Changes a business system, at most once for one yes.",
            zh="写入业务系统；一次确认至多执行一次。",
        ),
    ),
    "follow_up": Kind(
        Text("follow-up", zh="后续动作"),
        Text("Follow-up", zh="后续动作"),
        Text("Follows a write, and needs no second yes.", zh="紧随写入执行，无需再次确认。"),
    ),
    "undo": Kind(
        Text("undo", zh="撤销"),
        Text("Undo", zh="撤销"),
        Text(
            "Takes a write back when a later one in its block is refused.",
            zh="同组的后续写入被拒绝时，撤销此前的写入。",
        ),
    ),
    "wait": Kind(
        Text("wait", zh="等待"),
        Text("Wait", zh="等待"),
        Text("Waits for an event from outside, or its timeout.", zh="等待外部事件，或直到超时。"),
    ),
    "say": Kind(
        Text("message", zh="告知"),
        Text("Message", zh="告知"),
        Text("Says something and goes on.", zh="告知用户后继续。"),
    ),
    "reply": Kind(
        Text("reply", zh="回复"),
        Text("Reply", zh="回复"),
        Text("Says something and ends the run.", zh="回复用户并结束。"),
    ),
    "go_to": Kind(
        Text("jump", zh="跳转"),
        Text("Jump", zh="跳转"),
        Text(
            "Starts another workflow. Consent never carries over.",
            zh="启动另一个流程；确认不会沿用。",
        ),
    ),
    "hand_over": Kind(
        Text("handover", zh="转人工"),
        Text("Handover", zh="转人工"),
        Text("Asks a person to take over.", zh="请工作人员接手。"),
    ),
    "declined": Kind(
        Text("declined", zh="出口"),
        Text("Exit", zh="出口"),
        Text(
            "Every “no” leads here, and the write is not made.",
            zh="所有“不同意”都到这里，不会写入。",
        ),
    ),
    "refused": Kind(
        Text("refused", zh="出口"),
        Text("Exit", zh="出口"),
        Text(
            "Every refusal leads here. The run ends, or asks again.",
            zh="所有“不通过”都到这里：结束，或重新询问。",
        ),
    ),
}
