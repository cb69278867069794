BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'gatewright','format_1','2026-12-26 21:16:51.780713+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'gatewright','format_2','2026-12-26 21:16:51.791333+00:00');
CREATE TABLE gatewright_arrivals (
    conversation TEXT NOT NULL,
    key TEXT NOT NULL,
    card TEXT,
    at BIGINT NOT NULL,
    PRIMARY KEY (conversation, key)
);
CREATE TABLE gatewright_cards (
    conversation TEXT NOT NULL,
    channel TEXT NOT NULL,
    message TEXT NOT NULL,
    request TEXT NOT NULL,
    chat TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (conversation, channel, message)
);
CREATE TABLE gatewright_conversations (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL,
    revision BIGINT NOT NULL,
    events BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    active INTEGER NOT NULL,
    due_at BIGINT,
    state TEXT NOT NULL
);
INSERT INTO "gatewright_conversations" VALUES(1,'question','ann',1,4,1772409540000018,1,1772495940000011,'{"version":2,"runs":[{"id":"6ef70ce3","workflow":"pay","title":"Pay","at":1772409540.000001,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_981c1831d1750230d103","conversation":"question","user":"ann","kind":"question","workflow":"pay","node":"due.note","text":"What note?","slot":"note","fields":[{"name":"note","label":"What note?"}],"created_at":"2026-03-01T23:59:00.000011Z","expires_at":"2026-03-02T23:59:00.000011Z"},"subject":"note"},"position":"due.note","shape":"d32616dd0c82","answers":{"bill":{"value":"B-1","at":1772409540.000001}},"results":{"bill":{"value":"B-1","at":1772409540.000001},"look_up_bill":{"value":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000001},"bill_state":{"value":{"bill":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0}},"case":"Due","at":1772409540.000001}}}],"recent":[["assistant","What note?"]],"known":{"bill":"B-1"},"shown":{"request":"req_981c1831d1750230d103","first":true}}');
INSERT INTO "gatewright_conversations" VALUES(2,'loop','ann',2,9,1772409540000069,1,1772495940000062,'{"version":2,"runs":[{"id":"3a96c275","workflow":"dispute","title":"Dispute","at":1772409540.00002,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_facecca9526e8cf6c875","conversation":"loop","user":"ann","kind":"question","workflow":"dispute","node":"why","text":"Why?","slot":"why","fields":[{"name":"why[16d151032b#1]","label":"Why?"}],"created_at":"2026-03-01T23:59:00.000062Z","expires_at":"2026-03-02T23:59:00.000062Z"},"subject":"why[16d151032b#1]"},"position":"why","item":"16d151032b#1","shape":"147290addbf6","answers":{"bill":{"value":"B-1","at":1772409540.00002},"lines":{"at":1772409540.00002,"picked":["lamp","chair"]},"why[50cfc4d625#1]":{"value":"1234","at":1772409540.000044}},"results":{"bill":{"value":"B-1","at":1772409540.00002},"look_up_bill":{"value":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.00002},"lines_of":{"value":["red lamp","blue kettle","green chair"],"at":1772409540.00002},"lines":{"value":["red lamp","green chair"],"at":1772409540.00002},"each_lines[50cfc4d625#1]":{"value":"red lamp","at":1772409540.00002},"each_lines[16d151032b#1]":{"value":"green chair","at":1772409540.00002},"why[50cfc4d625#1]":{"value":"1234","at":1772409540.000044},"pair[50cfc4d625#1]":{"value":"red lamp: 1234","at":1772409540.000044}}}],"recent":[["assistant","Why?"],["user","1234"],["assistant","Why?"]],"known":{"bill":"B-1"},"shown":{"request":"req_facecca9526e8cf6c875","first":true}}');
INSERT INTO "gatewright_conversations" VALUES(3,'menu','ann',1,4,1772409540000088,0,1772495940000083,'{"version":2,"language":"en","recent":[["user","B-1 please"],["assistant","Which of these do you mean?\n1. Dispute\n2. Pay"]],"failures":1,"prompt":{"request":{"id":"req_562c8225bf843a00edd0","conversation":"menu","user":"ann","kind":"question","text":"Which of these do you mean?\n1. Dispute\n2. Pay","options":[{"key":"dispute","label":"Dispute"},{"key":"pay","label":"Pay"}],"created_at":"2026-03-01T23:59:00.000083Z","expires_at":"2026-03-02T23:59:00.000083Z"},"about":"menu","said":"B-1 please"},"shown":{"request":"req_562c8225bf843a00edd0","first":true}}');
INSERT INTO "gatewright_conversations" VALUES(4,'confirmation','ann',1,4,1772409540000111,1,1772495940000103,'{"version":2,"runs":[{"id":"198a3bd8","workflow":"pay","title":"Pay","at":1772409540.00009,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_2cd9c7b7697297a39b31","conversation":"confirmation","user":"ann","kind":"confirmation","workflow":"pay","node":"due.confirm","text":"Pay $80.00 for B-1 (房租)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"B-1"},{"name":"note","label":"What note?","value":"房租"}],"payload":{"bill":"B-1","amount":"80.00","note":"房租","version":0},"created_at":"2026-03-01T23:59:00.000103Z","expires_at":"2026-03-02T23:59:00.000103Z"},"subject":"1:58ce9f43068954370872a67869418784","verbs":["pay"],"terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}},"position":"due.confirm","shape":"d32616dd0c82","answers":{"bill":{"value":"B-1","at":1772409540.00009},"note":{"value":"房租","at":1772409540.00009}},"results":{"bill":{"value":"B-1","at":1772409540.00009},"look_up_bill":{"value":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.00009},"bill_state":{"value":{"bill":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0}},"case":"Due","at":1772409540.00009},"due.note":{"value":"房租","at":1772409540.00009},"due.draft_payment":{"value":{"bill":"B-1","amount":"80.00","note":"房租","version":0},"at":1772409540.00009}},"dialogue":{"shown":"Pay $80.00 for B-1 (房租)"}}],"recent":[["assistant","Pay $80.00 for B-1 (房租)\nReply YES to go ahead, or NO to stop."]],"known":{"bill":"B-1"},"shown":{"request":"req_2cd9c7b7697297a39b31","first":true}}');
INSERT INTO "gatewright_conversations" VALUES(5,'approval','ann',2,9,1772409540000159,1,1773014340000153,'{"version":2,"runs":[{"id":"c1aa5f06","workflow":"pay","title":"Pay","at":1772409540.000113,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_58126821e6020b228d86","conversation":"approval","user":"ann","kind":"approval","workflow":"pay","node":"due.approve_supervisor","text":"Pay $800.10 for B-2 (car)","payload":{"bill":"B-2","amount":"800.10","note":"car","version":0},"role":"supervisor","translations":{"zh":"为 B-2 支付 US$800.10（car）"},"created_at":"2026-03-01T23:59:00.000153Z","expires_at":"2026-03-08T23:59:00.000153Z"},"subject":"1:31986b5209f10058067db97c7703e1dd","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}},"position":"due.approve_supervisor","shape":"d32616dd0c82","answers":{"bill":{"value":"B-2","at":1772409540.000113},"note":{"value":"car","at":1772409540.000113}},"results":{"bill":{"value":"B-2","at":1772409540.000113},"look_up_bill":{"value":{"id":"B-2","amount":"800.10","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000113},"bill_state":{"value":{"bill":{"id":"B-2","amount":"800.10","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0}},"case":"Due","at":1772409540.000113},"due.note":{"value":"car","at":1772409540.000113},"due.draft_payment":{"value":{"bill":"B-2","amount":"800.10","note":"car","version":0},"at":1772409540.000113}},"consent":{"yeses":{"due.confirm":{"request":"req_b590b41262efff87a6ec","digest":"1:31986b5209f10058067db97c7703e1dd","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}}},"demands":{"due.approve_supervisor":{"role":"supervisor","expires":"P7D","digest":"1:31986b5209f10058067db97c7703e1dd","operations":["pay_bill"]}}},"dialogue":{"shown":"Pay $800.10 for B-2 (car)"}}],"language":"en","recent":[["assistant","Pay $800.10 for B-2 (car)\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","“Pay” needs approval from our staff first. I''ll tell you here when they decide."]],"known":{"bill":"B-2"}}');
INSERT INTO "gatewright_conversations" VALUES(6,'handover','ann',3,13,1772409540000215,0,NULL,'{"version":2,"language":"en","recent":[["assistant","I can help with: Pay and Dispute."],["user","what!"],["assistant","Sorry, I can''t help with that."],["assistant","Would you like me to pass this to a person? Reply YES or NO."],["user","yes"],["assistant","I''ve asked a person to take over. They will answer you here."]],"handovers":[{"id":"req_b730581455780a36e140","conversation":"handover","user":"ann","kind":"handover","text":"ann needs a person.\nyes","role":"supervisor","translations":{"zh":"ann 需要人工协助。\nyes"},"created_at":"2026-03-01T23:59:00.000208Z"}]}');
INSERT INTO "gatewright_conversations" VALUES(7,'unknown_outcome','ann',3,11,1772409540000270,1,NULL,'{"version":2,"runs":[{"id":"4c174e08","workflow":"pay","title":"Pay","at":1772409540.000217,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_1b822edc33ebeeb1a203","conversation":"unknown_outcome","user":"ann","kind":"unknown_outcome","workflow":"pay","node":"due.pay_bill","text":"Pay $80.00 for B-1 (unknown_outcome)\nCheck whether “Pay the bill” happened. Its key is w_587348c7e36f7fc92994.","payload":{"bill":"B-1","amount":"80.00","note":"unknown_outcome","version":0},"role":"supervisor","translations":{"zh":"为 B-1 支付 US$80.00（unknown_outcome）\n请核实“Pay the bill”是否已执行。幂等键：w_587348c7e36f7fc92994。"},"created_at":"2026-03-01T23:59:00.000264Z"},"subject":"w_587348c7e36f7fc92994"},"position":"due.pay_bill","shape":"d32616dd0c82","answers":{"bill":{"value":"B-1","at":1772409540.000217},"note":{"value":"unknown_outcome","at":1772409540.000217}},"results":{"bill":{"value":"B-1","at":1772409540.000217},"look_up_bill":{"value":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000217},"bill_state":{"value":{"bill":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0}},"case":"Due","at":1772409540.000217},"due.note":{"value":"unknown_outcome","at":1772409540.000217},"due.draft_payment":{"value":{"bill":"B-1","amount":"80.00","note":"unknown_outcome","version":0},"at":1772409540.000217}},"attempts":[{"key":"w_587348c7e36f7fc92994","node":"due.pay_bill","action":"Pay the bill","status":"unknown","resource":"unknown_outcome","payload":{"value":{"bill":"B-1","amount":"80.00","note":"unknown_outcome","version":0},"at":1772409540.000217},"digest":"1:a045ef5517de1f1a333935f72aa7e2c5","began":1772409540.000253,"key_lifetime":"PT12H","sent":1,"settled":["bill","note","bill","look_up_bill","bill_state","due.note","due.draft_payment","due.pay_bill"]}],"consent":{"spent":{"due.confirm":{"request":"req_587348c7e36f7fc92994","digest":"1:b4e3483c939f5c3cd6ffa78d6ab0cd65","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}}}}}],"language":"en","recent":[["assistant","Pay $80.00 for B-1 (unknown_outcome)\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","I can''t tell whether “Pay the bill” went through. Our staff will check, and I''ll tell you here. Please don''t ask for it again meanwhile."]],"known":{"bill":"B-1"}}');
INSERT INTO "gatewright_conversations" VALUES(8,'running','ann',4,10,1772409540000323,1,1772409540000323,'{"version":2,"runs":[{"id":"9005f1a2","workflow":"pay","title":"Pay","at":1772409540.000272,"status":"waiting","waits_for":{"kind":"resend"},"position":"due.pay_bill","shape":"d32616dd0c82","answers":{"bill":{"value":"B-1","at":1772409540.000272},"note":{"value":"running","at":1772409540.000272}},"results":{"bill":{"value":"B-1","at":1772409540.000272},"look_up_bill":{"value":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000272},"bill_state":{"value":{"bill":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0}},"case":"Due","at":1772409540.000272},"due.note":{"value":"running","at":1772409540.000272},"due.draft_payment":{"value":{"bill":"B-1","amount":"80.00","note":"running","version":0},"at":1772409540.000272}},"attempts":[{"key":"w_e267e58fa8e38549e611","node":"due.pay_bill","action":"Pay the bill","status":"running","resource":"running","payload":{"value":{"bill":"B-1","amount":"80.00","note":"running","version":0},"at":1772409540.000272},"digest":"1:e448cc9a0077734f00df656ec8ebe347","began":1772409540.000308,"idempotent":true,"key_lifetime":"PT12H","sent":2,"settled":["bill","note","bill","look_up_bill","bill_state","due.note","due.draft_payment","due.pay_bill"]}],"consent":{"spent":{"due.confirm":{"request":"req_e267e58fa8e38549e611","digest":"1:a6b786efb7fe5477ca3c5dce10e4b187","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}}}}}],"language":"en","recent":[["assistant","Pay $80.00 for B-1 (running)\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","I have no answer yet on “Pay the bill”. I''ll check again, and it won''t be done twice."]],"known":{"bill":"B-1"}}');
CREATE TABLE gatewright_deliveries (
    number INTEGER PRIMARY KEY,
    subscriber TEXT NOT NULL,
    id TEXT NOT NULL,
    conversation TEXT NOT NULL,
    type TEXT NOT NULL,
    at BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    attempts INTEGER NOT NULL,
    data TEXT NOT NULL,
    UNIQUE (id, subscriber)
);
CREATE TABLE gatewright_events (
    position INTEGER PRIMARY KEY,
    at BIGINT NOT NULL,
    kind TEXT NOT NULL,
    data TEXT NOT NULL
);
INSERT INTO "gatewright_events" VALUES(268435457,1772409540000006,'run_started','{"workflow":"pay","run":"6ef70ce3"}');
INSERT INTO "gatewright_events" VALUES(268435458,1772409540000013,'request_opened','{"request":"req_981c1831d1750230d103","kind":"question"}');
INSERT INTO "gatewright_events" VALUES(268435459,1772409540000014,'path','{"workflow":"pay","run":"6ef70ce3","steps":[["bill","next"],["look_up_bill","next"],["bill_state","next"],["on_bill_state","due"]],"waits":"due.note"}');
INSERT INTO "gatewright_events" VALUES(268435460,1772409540000017,'message','{"role":"assistant","text":"What note?","request":"req_981c1831d1750230d103"}');
INSERT INTO "gatewright_events" VALUES(536870913,1772409540000027,'run_started','{"workflow":"dispute","run":"3a96c275"}');
INSERT INTO "gatewright_events" VALUES(536870914,1772409540000037,'request_opened','{"request":"req_f639a72cbf1abf2d6e33","kind":"question"}');
INSERT INTO "gatewright_events" VALUES(536870915,1772409540000038,'path','{"workflow":"dispute","run":"3a96c275","steps":[["bill","next"],["look_up_bill","next"],["lines_of","next"],["lines","next"],["each_lines","each"]],"waits":"why"}');
INSERT INTO "gatewright_events" VALUES(536870916,1772409540000041,'message','{"role":"assistant","text":"Why?","request":"req_f639a72cbf1abf2d6e33"}');
INSERT INTO "gatewright_events" VALUES(536870917,1772409540000050,'message','{"role":"user","text":"1234"}');
INSERT INTO "gatewright_events" VALUES(536870918,1772409540000058,'request_closed','{"request":"req_f639a72cbf1abf2d6e33","kind":"question","status":"answered"}');
INSERT INTO "gatewright_events" VALUES(536870919,1772409540000064,'request_opened','{"request":"req_facecca9526e8cf6c875","kind":"question"}');
INSERT INTO "gatewright_events" VALUES(536870920,1772409540000065,'path','{"workflow":"dispute","run":"3a96c275","steps":[["why","next"],["pair","next"],["each_lines","each"]],"waits":"why"}');
INSERT INTO "gatewright_events" VALUES(536870921,1772409540000068,'message','{"role":"assistant","text":"Why?","request":"req_facecca9526e8cf6c875"}');
INSERT INTO "gatewright_events" VALUES(805306369,1772409540000077,'message','{"role":"user","text":"B-1 please"}');
INSERT INTO "gatewright_events" VALUES(805306370,1772409540000080,'routed','{"commands":["Clarify"],"fallback":null,"unavailable":false}');
INSERT INTO "gatewright_events" VALUES(805306371,1772409540000085,'request_opened','{"request":"req_562c8225bf843a00edd0","kind":"question"}');
INSERT INTO "gatewright_events" VALUES(805306372,1772409540000087,'message','{"role":"assistant","text":"Which of these do you mean?\n1. Dispute\n2. Pay","request":"req_562c8225bf843a00edd0"}');
INSERT INTO "gatewright_events" VALUES(1073741825,1772409540000097,'run_started','{"workflow":"pay","run":"198a3bd8"}');
INSERT INTO "gatewright_events" VALUES(1073741826,1772409540000105,'request_opened','{"request":"req_2cd9c7b7697297a39b31","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(1073741827,1772409540000106,'path','{"workflow":"pay","run":"198a3bd8","steps":[["bill","next"],["look_up_bill","next"],["bill_state","next"],["on_bill_state","due"],["due.note","next"],["due.draft_payment","next"]],"waits":"due.confirm"}');
INSERT INTO "gatewright_events" VALUES(1073741828,1772409540000110,'message','{"role":"assistant","text":"Pay $80.00 for B-1 (房租)\nReply YES to go ahead, or NO to stop.","request":"req_2cd9c7b7697297a39b31"}');
INSERT INTO "gatewright_events" VALUES(1342177281,1772409540000120,'run_started','{"workflow":"pay","run":"c1aa5f06"}');
INSERT INTO "gatewright_events" VALUES(1342177282,1772409540000128,'request_opened','{"request":"req_b590b41262efff87a6ec","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(1342177283,1772409540000129,'path','{"workflow":"pay","run":"c1aa5f06","steps":[["bill","next"],["look_up_bill","next"],["bill_state","next"],["on_bill_state","due"],["due.note","next"],["due.draft_payment","next"]],"waits":"due.confirm"}');
INSERT INTO "gatewright_events" VALUES(1342177284,1772409540000133,'message','{"role":"assistant","text":"Pay $800.10 for B-2 (car)\nReply YES to go ahead, or NO to stop.","request":"req_b590b41262efff87a6ec"}');
INSERT INTO "gatewright_events" VALUES(1342177285,1772409540000142,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(1342177286,1772409540000145,'request_closed','{"request":"req_b590b41262efff87a6ec","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(1342177287,1772409540000152,'message','{"role":"assistant","text":"“Pay” needs approval from our staff first. I''ll tell you here when they decide."}');
INSERT INTO "gatewright_events" VALUES(1342177288,1772409540000156,'request_opened','{"request":"req_58126821e6020b228d86","kind":"approval","role":"supervisor","text":"Pay $800.10 for B-2 (car)"}');
INSERT INTO "gatewright_events" VALUES(1342177289,1772409540000158,'path','{"workflow":"pay","run":"c1aa5f06","steps":[["due.confirm","yes"],["bill","next"],["look_up_bill","next"],["bill_state","next"],["on_bill_state","due"],["due.note","next"],["due.draft_payment","next"],["due.confirm","yes"]],"waits":"due.approve_supervisor"}');
INSERT INTO "gatewright_events" VALUES(1610612737,1772409540000167,'message','{"role":"user","text":"what?"}');
INSERT INTO "gatewright_events" VALUES(1610612738,1772409540000170,'routed','{"commands":["CannotHelp"],"fallback":null,"unavailable":false}');
INSERT INTO "gatewright_events" VALUES(1610612739,1772409540000172,'message','{"role":"assistant","text":"Sorry, I can''t help with that."}');
INSERT INTO "gatewright_events" VALUES(1610612740,1772409540000174,'message','{"role":"assistant","text":"I can help with: Pay and Dispute."}');
INSERT INTO "gatewright_events" VALUES(1610612741,1772409540000183,'message','{"role":"user","text":"what!"}');
INSERT INTO "gatewright_events" VALUES(1610612742,1772409540000186,'routed','{"commands":["CannotHelp"],"fallback":null,"unavailable":false}');
INSERT INTO "gatewright_events" VALUES(1610612743,1772409540000188,'message','{"role":"assistant","text":"Sorry, I can''t help with that."}');
INSERT INTO "gatewright_events" VALUES(1610612744,1772409540000193,'request_opened','{"request":"req_1492ad4f08e02f437d53","kind":"question"}');
INSERT INTO "gatewright_events" VALUES(1610612745,1772409540000195,'message','{"role":"assistant","text":"Would you like me to pass this to a person? Reply YES or NO.","request":"req_1492ad4f08e02f437d53"}');
INSERT INTO "gatewright_events" VALUES(1610612746,1772409540000204,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(1610612747,1772409540000207,'request_closed','{"request":"req_1492ad4f08e02f437d53","kind":"question","status":"answered"}');
INSERT INTO "gatewright_events" VALUES(1610612748,1772409540000211,'request_opened','{"request":"req_b730581455780a36e140","kind":"handover","role":"supervisor","text":"ann needs a person.\nyes"}');
INSERT INTO "gatewright_events" VALUES(1610612749,1772409540000214,'message','{"role":"assistant","text":"I''ve asked a person to take over. They will answer you here."}');
INSERT INTO "gatewright_events" VALUES(1879048193,1772409540000224,'run_started','{"workflow":"pay","run":"4c174e08"}');
INSERT INTO "gatewright_events" VALUES(1879048194,1772409540000232,'request_opened','{"request":"req_587348c7e36f7fc92994","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(1879048195,1772409540000233,'path','{"workflow":"pay","run":"4c174e08","steps":[["bill","next"],["look_up_bill","next"],["bill_state","next"],["on_bill_state","due"],["due.note","next"],["due.draft_payment","next"]],"waits":"due.confirm"}');
INSERT INTO "gatewright_events" VALUES(1879048196,1772409540000237,'message','{"role":"assistant","text":"Pay $80.00 for B-1 (unknown_outcome)\nReply YES to go ahead, or NO to stop.","request":"req_587348c7e36f7fc92994"}');
INSERT INTO "gatewright_events" VALUES(1879048197,1772409540000246,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(1879048198,1772409540000249,'request_closed','{"request":"req_587348c7e36f7fc92994","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(1879048199,1772409540000254,'write_started','{"key":"w_587348c7e36f7fc92994","workflow":"pay","node":"due.pay_bill","payload":{"bill":"B-1","amount":"80.00","note":"unknown_outcome","version":0},"requests":["req_587348c7e36f7fc92994"]}');
INSERT INTO "gatewright_events" VALUES(1879048200,1772409540000261,'message','{"role":"assistant","text":"I can''t tell whether “Pay the bill” went through. Our staff will check, and I''ll tell you here. Please don''t ask for it again meanwhile."}');
INSERT INTO "gatewright_events" VALUES(1879048201,1772409540000263,'write_finished','{"key":"w_587348c7e36f7fc92994","status":"unknown","result":null}');
INSERT INTO "gatewright_events" VALUES(1879048202,1772409540000267,'request_opened','{"request":"req_1b822edc33ebeeb1a203","kind":"unknown_outcome","role":"supervisor","text":"Pay $80.00 for B-1 (unknown_outcome)\nCheck whether “Pay the bill” happened. Its key is w_587348c7e36f7fc92994."}');
INSERT INTO "gatewright_events" VALUES(1879048203,1772409540000269,'path','{"workflow":"pay","run":"4c174e08","steps":[["due.confirm","yes"],["due.approve_supervisor","not_needed"]],"waits":"due.pay_bill"}');
INSERT INTO "gatewright_events" VALUES(2147483649,1772409540000279,'run_started','{"workflow":"pay","run":"9005f1a2"}');
INSERT INTO "gatewright_events" VALUES(2147483650,1772409540000287,'request_opened','{"request":"req_e267e58fa8e38549e611","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(2147483651,1772409540000288,'path','{"workflow":"pay","run":"9005f1a2","steps":[["bill","next"],["look_up_bill","next"],["bill_state","next"],["on_bill_state","due"],["due.note","next"],["due.draft_payment","next"]],"waits":"due.confirm"}');
INSERT INTO "gatewright_events" VALUES(2147483652,1772409540000292,'message','{"role":"assistant","text":"Pay $80.00 for B-1 (running)\nReply YES to go ahead, or NO to stop.","request":"req_e267e58fa8e38549e611"}');
INSERT INTO "gatewright_events" VALUES(2147483653,1772409540000301,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(2147483654,1772409540000304,'request_closed','{"request":"req_e267e58fa8e38549e611","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(2147483655,1772409540000309,'write_started','{"key":"w_e267e58fa8e38549e611","workflow":"pay","node":"due.pay_bill","payload":{"bill":"B-1","amount":"80.00","note":"running","version":0},"requests":["req_e267e58fa8e38549e611"]}');
INSERT INTO "gatewright_events" VALUES(2147483656,1772409540000316,'write_resent','{"key":"w_e267e58fa8e38549e611","attempt":2}');
INSERT INTO "gatewright_events" VALUES(2147483657,1772409540000321,'message','{"role":"assistant","text":"I have no answer yet on “Pay the bill”. I''ll check again, and it won''t be done twice."}');
INSERT INTO "gatewright_events" VALUES(2147483658,1772409540000322,'path','{"workflow":"pay","run":"9005f1a2","steps":[["due.confirm","yes"],["due.approve_supervisor","not_needed"]],"waits":"due.pay_bill"}');
CREATE TABLE gatewright_format (version INTEGER NOT NULL);
INSERT INTO "gatewright_format" VALUES(2);
CREATE TABLE gatewright_journal (
    number INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    conversation TEXT NOT NULL,
    workflow TEXT NOT NULL,
    node TEXT NOT NULL,
    resource TEXT,
    status TEXT NOT NULL,
    at BIGINT NOT NULL
);
INSERT INTO "gatewright_journal" VALUES(1,'w_587348c7e36f7fc92994','unknown_outcome','pay','due.pay_bill','unknown_outcome','unknown',1772409540000262);
INSERT INTO "gatewright_journal" VALUES(2,'w_e267e58fa8e38549e611','running','pay','due.pay_bill','running','running',1772409540000315);
CREATE TABLE gatewright_notices (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    conversation TEXT NOT NULL,
    type TEXT NOT NULL,
    at BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    attempts INTEGER NOT NULL,
    data TEXT NOT NULL
);
INSERT INTO "gatewright_notices" VALUES(1,'msg_134d5d878aedfae2996d','approval','request.opened',1772409540000157,1772409540000157,0,'{"request":"req_58126821e6020b228d86","kind":"approval","status":"open","workflow":"pay","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(2,'msg_fce5621f8853954d9665','handover','request.opened',1772409540000212,1772409540000212,0,'{"request":"req_b730581455780a36e140","kind":"handover","status":"open","workflow":null,"role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(3,'msg_db5c2f413a82f38af6c9','unknown_outcome','request.opened',1772409540000268,1772409540000268,0,'{"request":"req_1b822edc33ebeeb1a203","kind":"unknown_outcome","status":"open","workflow":"pay","role":"supervisor"}');
CREATE TABLE gatewright_requests (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    conversation BIGINT NOT NULL,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    role TEXT,
    created_at BIGINT NOT NULL,
    body TEXT NOT NULL
, expires_at BIGINT, escalated_to TEXT, search TEXT);
INSERT INTO "gatewright_requests" VALUES(1,'req_981c1831d1750230d103',1,'question','open',NULL,1772409540000011,'{"workflow":"pay","node":"due.note","text":"What note?","slot":"note","fields":[{"name":"note","label":"What note?"}],"expires_at":1772495940000011}',1772495940000011,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(2,'req_f639a72cbf1abf2d6e33',2,'question','answered',NULL,1772409540000035,'{"workflow":"dispute","node":"why","text":"Why?","slot":"why","expires_at":1772495940000035,"closed_at":1772409540000057}',1772495940000035,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(3,'req_facecca9526e8cf6c875',2,'question','open',NULL,1772409540000062,'{"workflow":"dispute","node":"why","text":"Why?","slot":"why","fields":[{"name":"why[16d151032b#1]","label":"Why?"}],"expires_at":1772495940000062}',1772495940000062,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(4,'req_562c8225bf843a00edd0',3,'question','open',NULL,1772409540000083,'{"text":"Which of these do you mean?\n1. Dispute\n2. Pay","options":[{"key":"dispute","label":"Dispute"},{"key":"pay","label":"Pay"}],"expires_at":1772495940000083}',1772495940000083,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(5,'req_2cd9c7b7697297a39b31',4,'confirmation','open',NULL,1772409540000103,'{"workflow":"pay","node":"due.confirm","text":"Pay $80.00 for B-1 (房租)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"B-1"},{"name":"note","label":"What note?","value":"房租"}],"payload":{"bill":"B-1","amount":"80.00","note":"房租","version":0},"expires_at":1772495940000103}',1772495940000103,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(6,'req_b590b41262efff87a6ec',5,'confirmation','approved',NULL,1772409540000126,'{"workflow":"pay","node":"due.confirm","text":"Pay $800.10 for B-2 (car)\nReply YES to go ahead, or NO to stop.","payload":{"bill":"B-2","amount":"800.10","note":"car","version":0},"expires_at":1772495940000126,"closed_at":1772409540000144,"closed_by":"ann"}',1772495940000126,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(7,'req_58126821e6020b228d86',5,'approval','open','supervisor',1772409540000153,'{"workflow":"pay","node":"due.approve_supervisor","text":"Pay $800.10 for B-2 (car)","payload":{"bill":"B-2","amount":"800.10","note":"car","version":0},"translations":{"zh":"为 B-2 支付 US$800.10（car）"},"expires_at":1773014340000153}',1773014340000153,NULL,'ann pay $800.10 for b-2 (car) 为 支付 us$800.10(car)');
INSERT INTO "gatewright_requests" VALUES(8,'req_1492ad4f08e02f437d53',6,'question','answered',NULL,1772409540000191,'{"text":"Would you like me to pass this to a person? Reply YES or NO.","options":[{"key":"yes","label":"Yes"},{"key":"no","label":"No"}],"expires_at":1772495940000191,"closed_at":1772409540000206}',1772495940000191,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(9,'req_b730581455780a36e140',6,'handover','open','supervisor',1772409540000208,'{"text":"ann needs a person.\nyes","translations":{"zh":"ann 需要人工协助。\nyes"}}',NULL,NULL,'ann needs a person. yes 需要人工协助。');
INSERT INTO "gatewright_requests" VALUES(10,'req_587348c7e36f7fc92994',7,'confirmation','approved',NULL,1772409540000230,'{"workflow":"pay","node":"due.confirm","text":"Pay $80.00 for B-1 (unknown_outcome)\nReply YES to go ahead, or NO to stop.","payload":{"bill":"B-1","amount":"80.00","note":"unknown_outcome","version":0},"expires_at":1772495940000230,"closed_at":1772409540000248,"closed_by":"ann"}',1772495940000230,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(11,'req_1b822edc33ebeeb1a203',7,'unknown_outcome','open','supervisor',1772409540000264,'{"workflow":"pay","node":"due.pay_bill","text":"Pay $80.00 for B-1 (unknown_outcome)\nCheck whether “Pay the bill” happened. Its key is w_587348c7e36f7fc92994.","payload":{"bill":"B-1","amount":"80.00","note":"unknown_outcome","version":0},"translations":{"zh":"为 B-1 支付 US$80.00（unknown_outcome）\n请核实“Pay the bill”是否已执行。幂等键：w_587348c7e36f7fc92994。"}}',NULL,NULL,'ann pay $80.00 for b-1 (unknown_outcome) check whether “pay the bill” happened. its key is w_587348c7e36f7fc92994. 为 支付 us$80.00(unknown_outcome) 请核实“pay bill”是否已执行。幂等键:w_587348c7e36f7fc92994。');
INSERT INTO "gatewright_requests" VALUES(12,'req_e267e58fa8e38549e611',8,'confirmation','approved',NULL,1772409540000285,'{"workflow":"pay","node":"due.confirm","text":"Pay $80.00 for B-1 (running)\nReply YES to go ahead, or NO to stop.","payload":{"bill":"B-1","amount":"80.00","note":"running","version":0},"expires_at":1772495940000285,"closed_at":1772409540000303,"closed_by":"ann"}',1772495940000285,NULL,NULL);
CREATE TABLE gatewright_runs (
    number INTEGER PRIMARY KEY,
    conversation TEXT NOT NULL,
    id TEXT NOT NULL,
    run TEXT,
    workflow TEXT NOT NULL,
    node TEXT NOT NULL,
    status TEXT NOT NULL,
    since BIGINT NOT NULL,
    name TEXT,
    key TEXT,
    until BIGINT,
    after_signal BIGINT,
    fresh INTEGER NOT NULL,
    UNIQUE (conversation, id)
);
INSERT INTO "gatewright_runs" VALUES(1,'unknown_outcome','w_587348c7e36f7fc92994','4c174e08','pay','due.pay_bill','stuck',1772409540000270,NULL,NULL,NULL,NULL,0);
INSERT INTO "gatewright_runs" VALUES(2,'running','w_e267e58fa8e38549e611','9005f1a2','pay','due.pay_bill','stuck',1772409540000323,NULL,NULL,NULL,NULL,0);
CREATE TABLE gatewright_signals (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    event_id TEXT NOT NULL,
    key TEXT,
    at BIGINT NOT NULL,
    fresh INTEGER NOT NULL,
    data TEXT,
    UNIQUE (name, event_id)
);
CREATE TABLE gatewright_subscribers (name TEXT PRIMARY KEY, topic TEXT NOT NULL);
CREATE TABLE gatewright_suspensions (
    number INTEGER PRIMARY KEY,
    workflow TEXT NOT NULL,
    actor TEXT NOT NULL,
    at BIGINT NOT NULL,
    reason TEXT,
    resumed_by TEXT,
    resumed_at BIGINT
);
CREATE TABLE gatewright_turns (
    conversation TEXT NOT NULL,
    key TEXT NOT NULL,
    digest TEXT NOT NULL,
    erased_at BIGINT,
    turn TEXT NOT NULL,
    PRIMARY KEY (conversation, key)
);
INSERT INTO "gatewright_turns" VALUES('approval','m:m1','ba87142089caecc9',NULL,'{"conversation":"approval","replies":["“Pay” needs approval from our staff first. I''ll tell you here when they decide."],"pending":[{"id":"req_58126821e6020b228d86","conversation":"approval","user":"ann","kind":"approval","workflow":"pay","node":"due.approve_supervisor","text":"Pay $800.10 for B-2 (car)","payload":{"bill":"B-2","amount":"800.10","note":"car","version":0},"role":"supervisor","translations":{"zh":"为 B-2 支付 US$800.10（car）"},"created_at":"2026-03-01T23:59:00.000153Z","expires_at":"2026-03-08T23:59:00.000153Z"}]}');
INSERT INTO "gatewright_turns" VALUES('approval','req_b590b41262efff87a6ec','aede59932fb37872',NULL,'{"conversation":"approval","replies":["“Pay” needs approval from our staff first. I''ll tell you here when they decide."],"pending":[{"id":"req_58126821e6020b228d86","conversation":"approval","user":"ann","kind":"approval","workflow":"pay","node":"due.approve_supervisor","text":"Pay $800.10 for B-2 (car)","payload":{"bill":"B-2","amount":"800.10","note":"car","version":0},"role":"supervisor","translations":{"zh":"为 B-2 支付 US$800.10（car）"},"created_at":"2026-03-01T23:59:00.000153Z","expires_at":"2026-03-08T23:59:00.000153Z"}]}');
INSERT INTO "gatewright_turns" VALUES('unknown_outcome','req_587348c7e36f7fc92994','aede59932fb37872',NULL,'{"conversation":"unknown_outcome","replies":["I can''t tell whether “Pay the bill” went through. Our staff will check, and I''ll tell you here. Please don''t ask for it again meanwhile."],"pending":[{"id":"req_1b822edc33ebeeb1a203","conversation":"unknown_outcome","user":"ann","kind":"unknown_outcome","workflow":"pay","node":"due.pay_bill","text":"Pay $80.00 for B-1 (unknown_outcome)\nCheck whether “Pay the bill” happened. Its key is w_587348c7e36f7fc92994.","payload":{"bill":"B-1","amount":"80.00","note":"unknown_outcome","version":0},"role":"supervisor","translations":{"zh":"为 B-1 支付 US$80.00（unknown_outcome）\n请核实“Pay the bill”是否已执行。幂等键：w_587348c7e36f7fc92994。"},"created_at":"2026-03-01T23:59:00.000264Z"}]}');
INSERT INTO "gatewright_turns" VALUES('running','req_e267e58fa8e38549e611','aede59932fb37872',NULL,'{"conversation":"running","replies":["I have no answer yet on “Pay the bill”. I''ll check again, and it won''t be done twice."]}');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX gatewright_conversations_recent ON gatewright_conversations (updated_at, number);
CREATE INDEX gatewright_conversations_owner ON gatewright_conversations (owner, updated_at, number);
CREATE INDEX gatewright_conversations_active ON gatewright_conversations (number) WHERE active = 1;
CREATE INDEX gatewright_conversations_due ON gatewright_conversations (due_at)
    WHERE due_at IS NOT NULL;
CREATE INDEX gatewright_requests_conversation ON gatewright_requests (conversation);
CREATE INDEX gatewright_requests_age ON gatewright_requests (created_at, number);
CREATE INDEX gatewright_requests_open ON gatewright_requests (kind, created_at, number)
    WHERE status = 'open';
CREATE INDEX gatewright_requests_role ON gatewright_requests (role, kind, created_at, number)
    WHERE status = 'open' AND role IS NOT NULL;
CREATE INDEX gatewright_journal_conversation ON gatewright_journal (conversation);
CREATE UNIQUE INDEX gatewright_journal_blocker ON gatewright_journal (resource)
    WHERE status IN ('running', 'unknown');
CREATE INDEX gatewright_notices_age ON gatewright_notices (at, number);
CREATE INDEX gatewright_notices_conversation ON gatewright_notices (conversation)
;
CREATE UNIQUE INDEX gatewright_suspensions_open ON gatewright_suspensions (workflow)
    WHERE resumed_at IS NULL;
CREATE INDEX gatewright_requests_escalated
    ON gatewright_requests (escalated_to, kind, created_at, number)
    WHERE status = 'open' AND escalated_to IS NOT NULL;
CREATE INDEX gatewright_requests_inbox ON gatewright_requests (created_at, number)
    WHERE status = 'open' AND search IS NOT NULL;
CREATE INDEX gatewright_requests_expiry
    ON gatewright_requests (COALESCE(expires_at, 4611686018427387904), number)
    WHERE status = 'open' AND search IS NOT NULL;
CREATE INDEX gatewright_deliveries_due ON gatewright_deliveries (subscriber, due_at, number);
CREATE INDEX gatewright_deliveries_conversation ON gatewright_deliveries (conversation);
CREATE INDEX gatewright_signals_key ON gatewright_signals (key, name, number) WHERE key IS NOT NULL;
CREATE INDEX gatewright_signals_age ON gatewright_signals (at, number) WHERE key IS NOT NULL;
CREATE INDEX gatewright_signals_fresh ON gatewright_signals (number) WHERE fresh = 1;
CREATE INDEX gatewright_runs_age ON gatewright_runs (status, since, number);
CREATE INDEX gatewright_runs_key ON gatewright_runs (key, name, number) WHERE key IS NOT NULL;
CREATE INDEX gatewright_runs_fresh ON gatewright_runs (number) WHERE fresh = 1;
COMMIT;
