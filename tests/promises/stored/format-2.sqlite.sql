BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'gatewright','format_1','2026-12-29 05:19:07.046504+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'gatewright','format_2','2026-12-29 05:19:07.049774+00:00');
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
INSERT INTO "gatewright_conversations" VALUES(1,'question','ann',1,4,1772409540000018,1,1772495940000011,'{"version":2,"runs":[{"id":"fb8f2af8","workflow":"pay","title":"Pay","at":1772409540.000001,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_d285c67952365d579642","conversation":"question","user":"ann","kind":"question","workflow":"pay","node":"due.note","text":"What note?","slot":"note","fields":[{"name":"note","label":"What note?"}],"created_at":"2026-03-01T23:59:00.000011Z","expires_at":"2026-03-02T23:59:00.000011Z"},"subject":"note"},"position":"due.note","shape":"d32616dd0c82","answers":{"bill":{"value":"B-1","at":1772409540.000001}},"results":{"bill":{"value":"B-1","at":1772409540.000001},"look_up_bill":{"value":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000001},"bill_state":{"value":{"bill":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0}},"case":"Due","at":1772409540.000001}}}],"recent":[["assistant","What note?"]],"known":{"bill":"B-1"},"shown":{"request":"req_d285c67952365d579642","first":true}}');
INSERT INTO "gatewright_conversations" VALUES(2,'loop','ann',2,9,1772409540000071,1,1772495940000064,'{"version":2,"runs":[{"id":"eabe52a7","workflow":"dispute","title":"Dispute","at":1772409540.00002,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_16acc46d9da8575e8324","conversation":"loop","user":"ann","kind":"question","workflow":"dispute","node":"why","text":"Why?","slot":"why","fields":[{"name":"why[16d151032b#1]","label":"Why?"}],"created_at":"2026-03-01T23:59:00.000064Z","expires_at":"2026-03-02T23:59:00.000064Z"},"subject":"why[16d151032b#1]"},"position":"why","item":"16d151032b#1","shape":"147290addbf6","answers":{"bill":{"value":"B-1","at":1772409540.00002},"lines":{"at":1772409540.00002,"picked":["lamp","chair"]},"why[50cfc4d625#1]":{"value":"1234","at":1772409540.000044}},"results":{"bill":{"value":"B-1","at":1772409540.00002},"look_up_bill":{"value":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.00002},"lines_of":{"value":["red lamp","blue kettle","green chair"],"at":1772409540.00002},"lines":{"value":["red lamp","green chair"],"at":1772409540.00002},"each_lines[50cfc4d625#1]":{"value":"red lamp","at":1772409540.00002},"each_lines[16d151032b#1]":{"value":"green chair","at":1772409540.00002},"why[50cfc4d625#1]":{"value":"1234","at":1772409540.000044},"pair[50cfc4d625#1]":{"value":"red lamp: 1234","at":1772409540.000044}}}],"recent":[["assistant","Why?"],["user","1234"],["assistant","Why?"]],"known":{"bill":"B-1"},"shown":{"request":"req_16acc46d9da8575e8324","first":true}}');
INSERT INTO "gatewright_conversations" VALUES(3,'menu','ann',1,4,1772409540000093,0,1772495940000088,'{"version":2,"language":"en","recent":[["user","B-1 please"],["assistant","Which of these do you mean?\n1. Dispute\n2. Pay"]],"failures":1,"prompt":{"request":{"id":"req_e0081db98271cc6bb79b","conversation":"menu","user":"ann","kind":"question","text":"Which of these do you mean?\n1. Dispute\n2. Pay","options":[{"key":"dispute","label":"Dispute"},{"key":"pay","label":"Pay"}],"created_at":"2026-03-01T23:59:00.000088Z","expires_at":"2026-03-02T23:59:00.000088Z"},"about":"menu","said":"B-1 please"},"shown":{"request":"req_e0081db98271cc6bb79b","first":true}}');
INSERT INTO "gatewright_conversations" VALUES(4,'confirmation','ann',1,4,1772409540000116,1,1772495940000108,'{"version":2,"runs":[{"id":"afc6df64","workflow":"pay","title":"Pay","at":1772409540.000095,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_a6a600366cab9aceab24","conversation":"confirmation","user":"ann","kind":"confirmation","workflow":"pay","node":"due.confirm","text":"Pay $80.00 for B-1 (房租)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"B-1"},{"name":"note","label":"What note?","value":"房租"}],"payload":{"bill":"B-1","amount":"80.00","note":"房租","version":0},"created_at":"2026-03-01T23:59:00.000108Z","expires_at":"2026-03-02T23:59:00.000108Z"},"subject":"1:58ce9f43068954370872a67869418784","verbs":["pay"],"terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}},"position":"due.confirm","shape":"d32616dd0c82","answers":{"bill":{"value":"B-1","at":1772409540.000095},"note":{"value":"房租","at":1772409540.000095}},"results":{"bill":{"value":"B-1","at":1772409540.000095},"look_up_bill":{"value":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000095},"bill_state":{"value":{"bill":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0}},"case":"Due","at":1772409540.000095},"due.note":{"value":"房租","at":1772409540.000095},"due.draft_payment":{"value":{"bill":"B-1","amount":"80.00","note":"房租","version":0},"at":1772409540.000095}},"dialogue":{"shown":"Pay $80.00 for B-1 (房租)"}}],"recent":[["assistant","Pay $80.00 for B-1 (房租)\nReply YES to go ahead, or NO to stop."]],"known":{"bill":"B-1"},"shown":{"request":"req_a6a600366cab9aceab24","first":true}}');
INSERT INTO "gatewright_conversations" VALUES(5,'approval','ann',2,9,1772409540000166,1,1773014340000160,'{"version":2,"runs":[{"id":"094dcb38","workflow":"pay","title":"Pay","at":1772409540.000118,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_8cb962089efb63683049","conversation":"approval","user":"ann","kind":"approval","workflow":"pay","node":"due.approve_supervisor","text":"Pay $800.10 for B-2 (car)","payload":{"bill":"B-2","amount":"800.10","note":"car","version":0},"role":"supervisor","translations":{"zh":"为 B-2 支付 US$800.10（car）"},"created_at":"2026-03-01T23:59:00.000160Z","expires_at":"2026-03-08T23:59:00.000160Z"},"subject":"1:31986b5209f10058067db97c7703e1dd","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}},"position":"due.approve_supervisor","shape":"d32616dd0c82","answers":{"bill":{"value":"B-2","at":1772409540.000118},"note":{"value":"car","at":1772409540.000118}},"results":{"bill":{"value":"B-2","at":1772409540.000118},"look_up_bill":{"value":{"id":"B-2","amount":"800.10","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000118},"bill_state":{"value":{"bill":{"id":"B-2","amount":"800.10","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0}},"case":"Due","at":1772409540.000118},"due.note":{"value":"car","at":1772409540.000118},"due.draft_payment":{"value":{"bill":"B-2","amount":"800.10","note":"car","version":0},"at":1772409540.000118}},"consent":{"yeses":{"due.confirm":{"request":"req_2895cb8f2a60663c4879","digest":"1:31986b5209f10058067db97c7703e1dd","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}}},"demands":{"due.approve_supervisor":{"role":"supervisor","expires":"P7D","digest":"1:31986b5209f10058067db97c7703e1dd","operations":["pay_bill"]}}},"dialogue":{"shown":"Pay $800.10 for B-2 (car)"}}],"language":"en","recent":[["assistant","Pay $800.10 for B-2 (car)\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","“Pay” needs approval from our staff first. I''ll tell you here when they decide."]],"known":{"bill":"B-2"}}');
INSERT INTO "gatewright_conversations" VALUES(6,'handover','ann',3,13,1772409540000231,0,NULL,'{"version":2,"language":"en","recent":[["assistant","I can help with: Pay and Dispute."],["user","what!"],["assistant","Sorry, I can''t help with that."],["assistant","Would you like me to pass this to a person? Reply YES or NO."],["user","yes"],["assistant","I''ve asked a person to take over. They will answer you here."]],"handovers":[{"id":"req_f28426f4fbcb3c6b0d20","conversation":"handover","user":"ann","kind":"handover","text":"ann needs a person.\nyes","role":"supervisor","translations":{"zh":"ann 需要人工协助。\nyes"},"created_at":"2026-03-01T23:59:00.000224Z"}]}');
INSERT INTO "gatewright_conversations" VALUES(7,'unknown_outcome','ann',3,11,1772409540000289,1,NULL,'{"version":2,"runs":[{"id":"f106fa04","workflow":"pay","title":"Pay","at":1772409540.000234,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_9147c6285ad017cf4c26","conversation":"unknown_outcome","user":"ann","kind":"unknown_outcome","workflow":"pay","node":"due.pay_bill","text":"Pay $80.00 for B-1 (unknown_outcome)\nCheck whether “Pay the bill” happened. Its key is w_bee8af9815c9c67fabcb.","payload":{"bill":"B-1","amount":"80.00","note":"unknown_outcome","version":0},"role":"supervisor","translations":{"zh":"为 B-1 支付 US$80.00（unknown_outcome）\n请核实“Pay the bill”是否已执行。幂等键：w_bee8af9815c9c67fabcb。"},"created_at":"2026-03-01T23:59:00.000283Z"},"subject":"w_bee8af9815c9c67fabcb"},"position":"due.pay_bill","shape":"d32616dd0c82","answers":{"bill":{"value":"B-1","at":1772409540.000234},"note":{"value":"unknown_outcome","at":1772409540.000234}},"results":{"bill":{"value":"B-1","at":1772409540.000234},"look_up_bill":{"value":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000234},"bill_state":{"value":{"bill":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0}},"case":"Due","at":1772409540.000234},"due.note":{"value":"unknown_outcome","at":1772409540.000234},"due.draft_payment":{"value":{"bill":"B-1","amount":"80.00","note":"unknown_outcome","version":0},"at":1772409540.000234}},"attempts":[{"key":"w_bee8af9815c9c67fabcb","node":"due.pay_bill","action":"Pay the bill","status":"unknown","resource":"unknown_outcome","payload":{"value":{"bill":"B-1","amount":"80.00","note":"unknown_outcome","version":0},"at":1772409540.000234},"digest":"1:a045ef5517de1f1a333935f72aa7e2c5","began":1772409540.000272,"key_lifetime":"PT12H","sent":1,"settled":["bill","note","bill","look_up_bill","bill_state","due.note","due.draft_payment","due.pay_bill"]}],"consent":{"spent":{"due.confirm":{"request":"req_bee8af9815c9c67fabcb","digest":"1:b4e3483c939f5c3cd6ffa78d6ab0cd65","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}}}}}],"language":"en","recent":[["assistant","Pay $80.00 for B-1 (unknown_outcome)\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","I can''t tell whether “Pay the bill” went through. Our staff will check, and I''ll tell you here. Please don''t ask for it again meanwhile."]],"known":{"bill":"B-1"}}');
INSERT INTO "gatewright_conversations" VALUES(8,'running','ann',4,10,1772409540000345,1,1772409540000345,'{"version":2,"runs":[{"id":"8383e0ad","workflow":"pay","title":"Pay","at":1772409540.000292,"status":"waiting","waits_for":{"kind":"resend"},"position":"due.pay_bill","shape":"d32616dd0c82","answers":{"bill":{"value":"B-1","at":1772409540.000292},"note":{"value":"running","at":1772409540.000292}},"results":{"bill":{"value":"B-1","at":1772409540.000292},"look_up_bill":{"value":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000292},"bill_state":{"value":{"bill":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0}},"case":"Due","at":1772409540.000292},"due.note":{"value":"running","at":1772409540.000292},"due.draft_payment":{"value":{"bill":"B-1","amount":"80.00","note":"running","version":0},"at":1772409540.000292}},"attempts":[{"key":"w_427e3899b1c20224d26e","node":"due.pay_bill","action":"Pay the bill","status":"running","resource":"running","payload":{"value":{"bill":"B-1","amount":"80.00","note":"running","version":0},"at":1772409540.000292},"digest":"1:e448cc9a0077734f00df656ec8ebe347","began":1772409540.00033,"idempotent":true,"key_lifetime":"PT12H","sent":2,"settled":["bill","note","bill","look_up_bill","bill_state","due.note","due.draft_payment","due.pay_bill"]}],"consent":{"spent":{"due.confirm":{"request":"req_427e3899b1c20224d26e","digest":"1:a6b786efb7fe5477ca3c5dce10e4b187","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}}}}}],"language":"en","recent":[["assistant","Pay $80.00 for B-1 (running)\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","I have no answer yet on “Pay the bill”. I''ll check again, and it won''t be done twice."]],"known":{"bill":"B-1"}}');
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
INSERT INTO "gatewright_events" VALUES(268435457,1772409540000006,'run_started','{"workflow":"pay","run":"fb8f2af8"}');
INSERT INTO "gatewright_events" VALUES(268435458,1772409540000013,'request_opened','{"request":"req_d285c67952365d579642","kind":"question"}');
INSERT INTO "gatewright_events" VALUES(268435459,1772409540000014,'path','{"workflow":"pay","run":"fb8f2af8","steps":[["bill","next"],["look_up_bill","next"],["bill_state","next"],["on_bill_state","due"]],"waits":"due.note"}');
INSERT INTO "gatewright_events" VALUES(268435460,1772409540000017,'message','{"role":"assistant","text":"What note?","request":"req_d285c67952365d579642"}');
INSERT INTO "gatewright_events" VALUES(536870913,1772409540000027,'run_started','{"workflow":"dispute","run":"eabe52a7"}');
INSERT INTO "gatewright_events" VALUES(536870914,1772409540000037,'request_opened','{"request":"req_e51359c29a0754cdef0e","kind":"question"}');
INSERT INTO "gatewright_events" VALUES(536870915,1772409540000038,'path','{"workflow":"dispute","run":"eabe52a7","steps":[["bill","next"],["look_up_bill","next"],["lines_of","next"],["lines","next"],["each_lines","each"]],"waits":"why"}');
INSERT INTO "gatewright_events" VALUES(536870916,1772409540000041,'message','{"role":"assistant","text":"Why?","request":"req_e51359c29a0754cdef0e"}');
INSERT INTO "gatewright_events" VALUES(536870917,1772409540000050,'message','{"role":"user","text":"1234"}');
INSERT INTO "gatewright_events" VALUES(536870918,1772409540000060,'request_closed','{"request":"req_e51359c29a0754cdef0e","kind":"question","status":"answered"}');
INSERT INTO "gatewright_events" VALUES(536870919,1772409540000066,'request_opened','{"request":"req_16acc46d9da8575e8324","kind":"question"}');
INSERT INTO "gatewright_events" VALUES(536870920,1772409540000067,'path','{"workflow":"dispute","run":"eabe52a7","steps":[["why","next"],["pair","next"],["each_lines","each"]],"waits":"why"}');
INSERT INTO "gatewright_events" VALUES(536870921,1772409540000070,'message','{"role":"assistant","text":"Why?","request":"req_16acc46d9da8575e8324"}');
INSERT INTO "gatewright_events" VALUES(805306369,1772409540000079,'message','{"role":"user","text":"B-1 please"}');
INSERT INTO "gatewright_events" VALUES(805306370,1772409540000085,'routed','{"commands":["Clarify"],"fallback":null,"unavailable":false}');
INSERT INTO "gatewright_events" VALUES(805306371,1772409540000090,'request_opened','{"request":"req_e0081db98271cc6bb79b","kind":"question"}');
INSERT INTO "gatewright_events" VALUES(805306372,1772409540000092,'message','{"role":"assistant","text":"Which of these do you mean?\n1. Dispute\n2. Pay","request":"req_e0081db98271cc6bb79b"}');
INSERT INTO "gatewright_events" VALUES(1073741825,1772409540000102,'run_started','{"workflow":"pay","run":"afc6df64"}');
INSERT INTO "gatewright_events" VALUES(1073741826,1772409540000110,'request_opened','{"request":"req_a6a600366cab9aceab24","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(1073741827,1772409540000111,'path','{"workflow":"pay","run":"afc6df64","steps":[["bill","next"],["look_up_bill","next"],["bill_state","next"],["on_bill_state","due"],["due.note","next"],["due.draft_payment","next"]],"waits":"due.confirm"}');
INSERT INTO "gatewright_events" VALUES(1073741828,1772409540000115,'message','{"role":"assistant","text":"Pay $80.00 for B-1 (房租)\nReply YES to go ahead, or NO to stop.","request":"req_a6a600366cab9aceab24"}');
INSERT INTO "gatewright_events" VALUES(1342177281,1772409540000125,'run_started','{"workflow":"pay","run":"094dcb38"}');
INSERT INTO "gatewright_events" VALUES(1342177282,1772409540000133,'request_opened','{"request":"req_2895cb8f2a60663c4879","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(1342177283,1772409540000134,'path','{"workflow":"pay","run":"094dcb38","steps":[["bill","next"],["look_up_bill","next"],["bill_state","next"],["on_bill_state","due"],["due.note","next"],["due.draft_payment","next"]],"waits":"due.confirm"}');
INSERT INTO "gatewright_events" VALUES(1342177284,1772409540000138,'message','{"role":"assistant","text":"Pay $800.10 for B-2 (car)\nReply YES to go ahead, or NO to stop.","request":"req_2895cb8f2a60663c4879"}');
INSERT INTO "gatewright_events" VALUES(1342177285,1772409540000147,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(1342177286,1772409540000152,'request_closed','{"request":"req_2895cb8f2a60663c4879","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(1342177287,1772409540000159,'message','{"role":"assistant","text":"“Pay” needs approval from our staff first. I''ll tell you here when they decide."}');
INSERT INTO "gatewright_events" VALUES(1342177288,1772409540000163,'request_opened','{"request":"req_8cb962089efb63683049","kind":"approval","role":"supervisor","text":"Pay $800.10 for B-2 (car)"}');
INSERT INTO "gatewright_events" VALUES(1342177289,1772409540000165,'path','{"workflow":"pay","run":"094dcb38","steps":[["due.confirm","yes"],["bill","next"],["look_up_bill","next"],["bill_state","next"],["on_bill_state","due"],["due.note","next"],["due.draft_payment","next"],["due.confirm","yes"]],"waits":"due.approve_supervisor"}');
INSERT INTO "gatewright_events" VALUES(1610612737,1772409540000175,'message','{"role":"user","text":"what?"}');
INSERT INTO "gatewright_events" VALUES(1610612738,1772409540000181,'routed','{"commands":["CannotHelp"],"fallback":null,"unavailable":false}');
INSERT INTO "gatewright_events" VALUES(1610612739,1772409540000183,'message','{"role":"assistant","text":"Sorry, I can''t help with that."}');
INSERT INTO "gatewright_events" VALUES(1610612740,1772409540000185,'message','{"role":"assistant","text":"I can help with: Pay and Dispute."}');
INSERT INTO "gatewright_events" VALUES(1610612741,1772409540000194,'message','{"role":"user","text":"what!"}');
INSERT INTO "gatewright_events" VALUES(1610612742,1772409540000200,'routed','{"commands":["CannotHelp"],"fallback":null,"unavailable":false}');
INSERT INTO "gatewright_events" VALUES(1610612743,1772409540000202,'message','{"role":"assistant","text":"Sorry, I can''t help with that."}');
INSERT INTO "gatewright_events" VALUES(1610612744,1772409540000207,'request_opened','{"request":"req_5d53ad3e38b8026487ec","kind":"question"}');
INSERT INTO "gatewright_events" VALUES(1610612745,1772409540000209,'message','{"role":"assistant","text":"Would you like me to pass this to a person? Reply YES or NO.","request":"req_5d53ad3e38b8026487ec"}');
INSERT INTO "gatewright_events" VALUES(1610612746,1772409540000218,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(1610612747,1772409540000223,'request_closed','{"request":"req_5d53ad3e38b8026487ec","kind":"question","status":"answered"}');
INSERT INTO "gatewright_events" VALUES(1610612748,1772409540000227,'request_opened','{"request":"req_f28426f4fbcb3c6b0d20","kind":"handover","role":"supervisor","text":"ann needs a person.\nyes"}');
INSERT INTO "gatewright_events" VALUES(1610612749,1772409540000230,'message','{"role":"assistant","text":"I''ve asked a person to take over. They will answer you here."}');
INSERT INTO "gatewright_events" VALUES(1879048193,1772409540000241,'run_started','{"workflow":"pay","run":"f106fa04"}');
INSERT INTO "gatewright_events" VALUES(1879048194,1772409540000249,'request_opened','{"request":"req_bee8af9815c9c67fabcb","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(1879048195,1772409540000250,'path','{"workflow":"pay","run":"f106fa04","steps":[["bill","next"],["look_up_bill","next"],["bill_state","next"],["on_bill_state","due"],["due.note","next"],["due.draft_payment","next"]],"waits":"due.confirm"}');
INSERT INTO "gatewright_events" VALUES(1879048196,1772409540000254,'message','{"role":"assistant","text":"Pay $80.00 for B-1 (unknown_outcome)\nReply YES to go ahead, or NO to stop.","request":"req_bee8af9815c9c67fabcb"}');
INSERT INTO "gatewright_events" VALUES(1879048197,1772409540000263,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(1879048198,1772409540000268,'request_closed','{"request":"req_bee8af9815c9c67fabcb","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(1879048199,1772409540000273,'write_started','{"key":"w_bee8af9815c9c67fabcb","workflow":"pay","node":"due.pay_bill","payload":{"bill":"B-1","amount":"80.00","note":"unknown_outcome","version":0},"requests":["req_bee8af9815c9c67fabcb"]}');
INSERT INTO "gatewright_events" VALUES(1879048200,1772409540000280,'message','{"role":"assistant","text":"I can''t tell whether “Pay the bill” went through. Our staff will check, and I''ll tell you here. Please don''t ask for it again meanwhile."}');
INSERT INTO "gatewright_events" VALUES(1879048201,1772409540000282,'write_finished','{"key":"w_bee8af9815c9c67fabcb","status":"unknown","result":null}');
INSERT INTO "gatewright_events" VALUES(1879048202,1772409540000286,'request_opened','{"request":"req_9147c6285ad017cf4c26","kind":"unknown_outcome","role":"supervisor","text":"Pay $80.00 for B-1 (unknown_outcome)\nCheck whether “Pay the bill” happened. Its key is w_bee8af9815c9c67fabcb."}');
INSERT INTO "gatewright_events" VALUES(1879048203,1772409540000288,'path','{"workflow":"pay","run":"f106fa04","steps":[["due.confirm","yes"],["due.approve_supervisor","not_needed"]],"waits":"due.pay_bill"}');
INSERT INTO "gatewright_events" VALUES(2147483649,1772409540000299,'run_started','{"workflow":"pay","run":"8383e0ad"}');
INSERT INTO "gatewright_events" VALUES(2147483650,1772409540000307,'request_opened','{"request":"req_427e3899b1c20224d26e","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(2147483651,1772409540000308,'path','{"workflow":"pay","run":"8383e0ad","steps":[["bill","next"],["look_up_bill","next"],["bill_state","next"],["on_bill_state","due"],["due.note","next"],["due.draft_payment","next"]],"waits":"due.confirm"}');
INSERT INTO "gatewright_events" VALUES(2147483652,1772409540000312,'message','{"role":"assistant","text":"Pay $80.00 for B-1 (running)\nReply YES to go ahead, or NO to stop.","request":"req_427e3899b1c20224d26e"}');
INSERT INTO "gatewright_events" VALUES(2147483653,1772409540000321,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(2147483654,1772409540000326,'request_closed','{"request":"req_427e3899b1c20224d26e","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(2147483655,1772409540000331,'write_started','{"key":"w_427e3899b1c20224d26e","workflow":"pay","node":"due.pay_bill","payload":{"bill":"B-1","amount":"80.00","note":"running","version":0},"requests":["req_427e3899b1c20224d26e"]}');
INSERT INTO "gatewright_events" VALUES(2147483656,1772409540000338,'write_resent','{"key":"w_427e3899b1c20224d26e","attempt":2}');
INSERT INTO "gatewright_events" VALUES(2147483657,1772409540000343,'message','{"role":"assistant","text":"I have no answer yet on “Pay the bill”. I''ll check again, and it won''t be done twice."}');
INSERT INTO "gatewright_events" VALUES(2147483658,1772409540000344,'path','{"workflow":"pay","run":"8383e0ad","steps":[["due.confirm","yes"],["due.approve_supervisor","not_needed"]],"waits":"due.pay_bill"}');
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
INSERT INTO "gatewright_journal" VALUES(1,'w_bee8af9815c9c67fabcb','unknown_outcome','pay','due.pay_bill','unknown_outcome','unknown',1772409540000281);
INSERT INTO "gatewright_journal" VALUES(2,'w_427e3899b1c20224d26e','running','pay','due.pay_bill','running','running',1772409540000337);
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
INSERT INTO "gatewright_notices" VALUES(1,'msg_40f6bf5381d9b6db5343','approval','request.opened',1772409540000164,1772409540000164,0,'{"request":"req_8cb962089efb63683049","kind":"approval","status":"open","workflow":"pay","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(2,'msg_4a72f1e7961612ea07cd','handover','request.opened',1772409540000228,1772409540000228,0,'{"request":"req_f28426f4fbcb3c6b0d20","kind":"handover","status":"open","workflow":null,"role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(3,'msg_9b85b7bd585b8cf51153','unknown_outcome','request.opened',1772409540000287,1772409540000287,0,'{"request":"req_9147c6285ad017cf4c26","kind":"unknown_outcome","status":"open","workflow":"pay","role":"supervisor"}');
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
INSERT INTO "gatewright_requests" VALUES(1,'req_d285c67952365d579642',1,'question','open',NULL,1772409540000011,'{"workflow":"pay","node":"due.note","text":"What note?","slot":"note","fields":[{"name":"note","label":"What note?"}],"expires_at":1772495940000011}',1772495940000011,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(2,'req_e51359c29a0754cdef0e',2,'question','answered',NULL,1772409540000035,'{"workflow":"dispute","node":"why","text":"Why?","slot":"why","expires_at":1772495940000035,"closed_at":1772409540000059}',1772495940000035,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(3,'req_16acc46d9da8575e8324',2,'question','open',NULL,1772409540000064,'{"workflow":"dispute","node":"why","text":"Why?","slot":"why","fields":[{"name":"why[16d151032b#1]","label":"Why?"}],"expires_at":1772495940000064}',1772495940000064,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(4,'req_e0081db98271cc6bb79b',3,'question','open',NULL,1772409540000088,'{"text":"Which of these do you mean?\n1. Dispute\n2. Pay","options":[{"key":"dispute","label":"Dispute"},{"key":"pay","label":"Pay"}],"expires_at":1772495940000088}',1772495940000088,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(5,'req_a6a600366cab9aceab24',4,'confirmation','open',NULL,1772409540000108,'{"workflow":"pay","node":"due.confirm","text":"Pay $80.00 for B-1 (房租)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"B-1"},{"name":"note","label":"What note?","value":"房租"}],"payload":{"bill":"B-1","amount":"80.00","note":"房租","version":0},"expires_at":1772495940000108}',1772495940000108,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(6,'req_2895cb8f2a60663c4879',5,'confirmation','approved',NULL,1772409540000131,'{"workflow":"pay","node":"due.confirm","text":"Pay $800.10 for B-2 (car)\nReply YES to go ahead, or NO to stop.","payload":{"bill":"B-2","amount":"800.10","note":"car","version":0},"expires_at":1772495940000131,"closed_at":1772409540000151,"closed_by":"ann"}',1772495940000131,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(7,'req_8cb962089efb63683049',5,'approval','open','supervisor',1772409540000160,'{"workflow":"pay","node":"due.approve_supervisor","text":"Pay $800.10 for B-2 (car)","payload":{"bill":"B-2","amount":"800.10","note":"car","version":0},"translations":{"zh":"为 B-2 支付 US$800.10（car）"},"expires_at":1773014340000160}',1773014340000160,NULL,'ann pay $800.10 for b-2 (car) 为 支付 us$800.10(car)');
INSERT INTO "gatewright_requests" VALUES(8,'req_5d53ad3e38b8026487ec',6,'question','answered',NULL,1772409540000205,'{"text":"Would you like me to pass this to a person? Reply YES or NO.","options":[{"key":"yes","label":"Yes"},{"key":"no","label":"No"}],"expires_at":1772495940000205,"closed_at":1772409540000222}',1772495940000205,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(9,'req_f28426f4fbcb3c6b0d20',6,'handover','open','supervisor',1772409540000224,'{"text":"ann needs a person.\nyes","translations":{"zh":"ann 需要人工协助。\nyes"}}',NULL,NULL,'ann needs a person. yes 需要人工协助。');
INSERT INTO "gatewright_requests" VALUES(10,'req_bee8af9815c9c67fabcb',7,'confirmation','approved',NULL,1772409540000247,'{"workflow":"pay","node":"due.confirm","text":"Pay $80.00 for B-1 (unknown_outcome)\nReply YES to go ahead, or NO to stop.","payload":{"bill":"B-1","amount":"80.00","note":"unknown_outcome","version":0},"expires_at":1772495940000247,"closed_at":1772409540000267,"closed_by":"ann"}',1772495940000247,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(11,'req_9147c6285ad017cf4c26',7,'unknown_outcome','open','supervisor',1772409540000283,'{"workflow":"pay","node":"due.pay_bill","text":"Pay $80.00 for B-1 (unknown_outcome)\nCheck whether “Pay the bill” happened. Its key is w_bee8af9815c9c67fabcb.","payload":{"bill":"B-1","amount":"80.00","note":"unknown_outcome","version":0},"translations":{"zh":"为 B-1 支付 US$80.00（unknown_outcome）\n请核实“Pay the bill”是否已执行。幂等键：w_bee8af9815c9c67fabcb。"}}',NULL,NULL,'ann pay $80.00 for b-1 (unknown_outcome) check whether “pay the bill” happened. its key is w_bee8af9815c9c67fabcb. 为 支付 us$80.00(unknown_outcome) 请核实“pay bill”是否已执行。幂等键:w_bee8af9815c9c67fabcb。');
INSERT INTO "gatewright_requests" VALUES(12,'req_427e3899b1c20224d26e',8,'confirmation','approved',NULL,1772409540000305,'{"workflow":"pay","node":"due.confirm","text":"Pay $80.00 for B-1 (running)\nReply YES to go ahead, or NO to stop.","payload":{"bill":"B-1","amount":"80.00","note":"running","version":0},"expires_at":1772495940000305,"closed_at":1772409540000325,"closed_by":"ann"}',1772495940000305,NULL,NULL);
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
INSERT INTO "gatewright_runs" VALUES(1,'unknown_outcome','w_bee8af9815c9c67fabcb','f106fa04','pay','due.pay_bill','stuck',1772409540000289,NULL,NULL,NULL,NULL,0);
INSERT INTO "gatewright_runs" VALUES(2,'running','w_427e3899b1c20224d26e','8383e0ad','pay','due.pay_bill','stuck',1772409540000345,NULL,NULL,NULL,NULL,0);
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
INSERT INTO "gatewright_turns" VALUES('approval','m:m1','ba87142089caecc9',NULL,'{"conversation":"approval","replies":["“Pay” needs approval from our staff first. I''ll tell you here when they decide."],"pending":[{"id":"req_8cb962089efb63683049","conversation":"approval","user":"ann","kind":"approval","workflow":"pay","node":"due.approve_supervisor","text":"Pay $800.10 for B-2 (car)","payload":{"bill":"B-2","amount":"800.10","note":"car","version":0},"role":"supervisor","translations":{"zh":"为 B-2 支付 US$800.10（car）"},"created_at":"2026-03-01T23:59:00.000160Z","expires_at":"2026-03-08T23:59:00.000160Z"}]}');
INSERT INTO "gatewright_turns" VALUES('approval','req_2895cb8f2a60663c4879','aede59932fb37872',NULL,'{"conversation":"approval","replies":["“Pay” needs approval from our staff first. I''ll tell you here when they decide."],"pending":[{"id":"req_8cb962089efb63683049","conversation":"approval","user":"ann","kind":"approval","workflow":"pay","node":"due.approve_supervisor","text":"Pay $800.10 for B-2 (car)","payload":{"bill":"B-2","amount":"800.10","note":"car","version":0},"role":"supervisor","translations":{"zh":"为 B-2 支付 US$800.10（car）"},"created_at":"2026-03-01T23:59:00.000160Z","expires_at":"2026-03-08T23:59:00.000160Z"}]}');
INSERT INTO "gatewright_turns" VALUES('unknown_outcome','req_bee8af9815c9c67fabcb','aede59932fb37872',NULL,'{"conversation":"unknown_outcome","replies":["I can''t tell whether “Pay the bill” went through. Our staff will check, and I''ll tell you here. Please don''t ask for it again meanwhile."],"pending":[{"id":"req_9147c6285ad017cf4c26","conversation":"unknown_outcome","user":"ann","kind":"unknown_outcome","workflow":"pay","node":"due.pay_bill","text":"Pay $80.00 for B-1 (unknown_outcome)\nCheck whether “Pay the bill” happened. Its key is w_bee8af9815c9c67fabcb.","payload":{"bill":"B-1","amount":"80.00","note":"unknown_outcome","version":0},"role":"supervisor","translations":{"zh":"为 B-1 支付 US$80.00（unknown_outcome）\n请核实“Pay the bill”是否已执行。幂等键：w_bee8af9815c9c67fabcb。"},"created_at":"2026-03-01T23:59:00.000283Z"}]}');
INSERT INTO "gatewright_turns" VALUES('running','req_427e3899b1c20224d26e','aede59932fb37872',NULL,'{"conversation":"running","replies":["I have no answer yet on “Pay the bill”. I''ll check again, and it won''t be done twice."]}');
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
CREATE INDEX gatewright_requests_unsearchable ON gatewright_requests (number) WHERE search IS NULL AND kind IN ('approval', 'unknown_outcome', 'handover');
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
