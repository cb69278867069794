// The page's own words, as [English, Chinese].
const WORDS = {
  review: ["Design review", "设计评审"],
  overview: ["Overview", "总览"],
  overviewAbout: [
    "A message can start any workflow that does not say otherwise. Only the red blocks, with their follow-ups and undos, change anything, and each only after the gates that lead to it.",
    "除另有注明外，一条消息可以启动任一流程。只有红色方块（及其后续动作和撤销）会写入，且必须先通过它前面的确认或审批。",
  ],
  workflows: ["Workflows", "流程"],
  goTo: ["Go to", "跳转到"],
  writes: ["Writes and guards", "写入与防护"],
  writesAbout: [
    "Every operation that changes something, and what must happen first.",
    "所有会写入的操作，以及执行前必须满足的条件。",
  ],
  noWrites: ["No workflow writes anything.", "没有流程会写入。"],
  write: ["Write", "写入"],
  does: ["What it does", "作用"],
  inCase: ["Only in the case", "仅限情形"],
  agreesTo: ["The card can say", "确认卡可能写明"],
  asksOf: ["Calls", "调用"],
  noApproval: ["No staff approval, in any case", "任何情况下都无需工作人员审批"],
  otherwise: ["In every other case it goes ahead without this approval", "其余所有情况均无需此项审批，直接执行"],
  noCustomer: ["no customer confirms", "无需用户确认"],
  covers: ["No second yes, if", "无需再次确认，条件"],
  waits: ["Waits first for", "先等待"],
  block: ["All or none with", "全做或全不做"],
  undo: ["Undone by", "撤销方式"],
  recheck: ["Just before it", "写入前复核"],
  recheckAll: ["The lookups and checks run again.", "重新执行查询和检查。"],
  recheckStage: [
    "Only the lookups and checks since the last write or wait run again.",
    "仅重新执行上一次写入或等待之后的查询和检查。",
  ],
  count: ["People needed", "所需人数"],
  distinct: ["Not an earlier approver", "不得为先前的审批人"],
  amend: ["May offer another", "可提出修改"],
  amend_if: ["Offers must meet", "修改须满足"],
  escalate_after: ["Escalates after", "升级时限"],
  escalate_to: ["Escalates to", "升级给"],
  event: ["Event", "事件"],
  timeout: ["Gives up after", "等待时限"],
  remind_after: ["Reminds after", "提醒时间"],
  key_lifetime: ["Resent for at most", "重发时限"],
  checks_key_first: ["A refused resend is final", "重发被拒即为未执行"],
  keep: ["Kept, and not made again at a recheck", "结果保留，复核时不再查询"],
  deadline: ["May take", "执行时限"],
  limits: ["Held to", "取值限制"],
  maySay: ["Picked from a shared table as it runs: not all apply here", "运行时从共用的表中选取：并非都适用于此处"],
  skip: ["Skip to the content", "跳到正文"],
  lookups: ["Looks up first", "先查询"],
  checks: ["Other checks", "其他检查"],
  gates: ["Needs a yes from", "须经同意"],
  resource: ["Locks", "锁定资源"],
  crash: ["After a crash", "崩溃之后"],
  idempotent: ["Idempotent: sent again with the same key", "幂等：用同一个键重发"],
  notIdempotent: ["Not idempotent: staff check the outcome", "非幂等：由工作人员核实结果"],
  always: ["always", "始终需要"],
  when: ["when", "条件"],
  expiresIn: ["expires in", "有效期"],
  nothing: ["None", "无"],
  then: ["then", "随后"],
  model: ["What the model is sent", "发送给模型的内容"],
  modelAbout: [
    "This is the request for an opening message. The model can only call these tools, and none of them says yes or writes. Later messages add a bounded digest of the conversation.",
    "以下是首条消息的请求内容。模型只能调用这些工具，其中没有任何工具能够确认或写入。后续消息还会附带长度受限的对话摘要。",
  ],
  narrowed: [
    "Not every workflow fits in one request, so the tools offered depend on the message.",
    "单次请求放不下全部流程，因此提供哪些工具取决于消息内容。",
  ],
  tools: ["Tools", "工具"],
  bytes: ["Bytes", "字节"],
  tokens: ["Input tokens, estimated", "输入 token（估算）"],
  cost: ["Input cost of 1,000 requests, uncached", "1,000 次请求的输入费用（无缓存）"],
  price: ["Your price for a million tokens", "每百万 token 的单价"],
  instructions: ["Instructions", "系统指令"],
  message: ["The user's message goes here", "用户消息填入此处"],
  useWhen: ["Use when", "适用"],
  notWhen: ["Not when", "不适用"],
  startedBy: ["Who may start it", "可发起者"],
  anyone: ["Anyone", "任何人"],
  hint: ["Select a node to see what it does and says.", "点击节点，查看它的作用和话术。"],
  key: ["Key", "图例"],
  exits: [
    "A grey arrow leaves the main path. A numbered circle goes on at its twin, at the top of the next column.",
    "灰色箭头表示离开主线。带数字的圆圈接到下一栏顶部数字相同的圆圈。",
  ],
  dataEdges: ["Show data flow", "显示数据流"],
  zoomIn: ["Zoom in", "放大"],
  zoomOut: ["Zoom out", "缩小"],
  fit: ["Fit", "适应"],
  save: ["Save SVG", "保存 SVG"],
  close: ["Close", "关闭"],
  says: ["What the user reads", "用户看到的话术"],
  untranslated: ["not translated", "未翻译"],
  takes: ["Takes", "输入"],
  gives: ["Gives", "输出"],
  role: ["Role", "角色"],
  rule: ["Rule", "条件"],
  expires: ["Expires in", "有效期"],
  verbs: ["A typed yes may say", "确认时可带的动词"],
  limit: ["Limit", "上限"],
  description: ["The model is told", "给模型的说明"],
  source: ["Source", "源码"],
  changes: ["Changes", "变更"],
  against: ["Changes against", "变更，对比版本"],
  before: ["Before", "修改前"],
  after: ["After", "修改后"],
  removed: ["This node is removed. It is shown as it was.", "此节点已删除，以下是它原来的内容。"],
  changed: ["changed", "有变更"],
  files: ["Changed, but not compared", "有改动但未比较的文件"],
  inUse: ["the assistant uses it", "助手会用到"],
  weakened: ["Guards weakened", "防护被削弱"],
  risky: ["Look closely", "需仔细检查"],
  stricter: ["Guards tightened", "防护被加强"],
  behaviour: ["Other changes of behaviour", "其他行为变化"],
  cosmetic: ["Names and wording", "名称与措辞"],
  marks: ["+ added, − removed, Δ changed", "+ 新增，− 删除，Δ 修改"],
  paused: ["Paused runs", "暂停中的流程"],
  nonePaused: ["No run is paused.", "没有暂停中的流程。"],
  carries_on: ["carries on", "继续执行"],
  asked_again: ["is asked again", "需重新询问"],
  ends: ["ends", "将结束"],
};

const data = JSON.parse(document.getElementById("data").textContent);
const state = { language: keptLanguage(data.language, data.languages), dataEdges: false };

const column = () => (state.language.startsWith("zh") ? 1 : 0);
const word = (key) => WORDS[key][column()];
const kindName = (kind) => local(data.kinds[kind].name);
const kindAbout = (kind) => local(data.kinds[kind].about);
const local = (byLanguage) =>
  byLanguage[state.language] ?? byLanguage[state.language.split("-")[0]] ?? byLanguage.en;

// Children are appended as nodes or as text, never parsed, so no label can become markup.
function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

const address = (...parts) => "#" + parts.filter(Boolean).map(encodeURIComponent).join("/");
const link = (text, ...parts) => el("a", { href: address(...parts) }, text);
const parseSvg = (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
