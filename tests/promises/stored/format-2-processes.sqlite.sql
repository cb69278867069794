BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'gatewright','format_1','2026-12-26 21:14:31.705691+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'gatewright','format_2','2026-12-26 21:14:31.707072+00:00');
CREATE TABLE gatewright_arrivals (
    conversation TEXT NOT NULL,
    key TEXT NOT NULL,
    card TEXT,
    at BIGINT NOT NULL,
    PRIMARY KEY (conversation, key)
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
INSERT INTO "gatewright_conversations" VALUES(1,'return','ann',3,11,1772409540000051,1,1773014340000044,'{"version":2,"runs":[{"id":"1dd8f7be","workflow":"return","title":"Return","at":1772409540.000001,"status":"waiting","waits_for":{"kind":"event","id":"35852326","name":"parcel","key":"A","since":"2026-03-01T23:59:00.000044Z","until":"2026-03-31T23:59:00.000044Z","remind_at":"2026-03-08T23:59:00.000044Z"},"position":"wait_parcel","shape":"4042963ea155","answers":{"order":{"value":"A","at":1772409540.000001}},"results":{"order":{"value":"A","at":1772409540.000001},"look_up_order":{"value":{"order":"A","amount":"100"},"at":1772409540.000001},"send_label":{"value":"A","at":1772409540.00004}},"attempts":[{"key":"w_446d4f3f9a71b2f6db19","node":"send_label","action":"Send a label","status":"done","resource":"A","payload":{"value":{"order":"A","amount":"100"},"at":1772409540.000001},"digest":"1:c3ae65aa403e9088564781b55356f12a","began":1772409540.000034,"key_lifetime":"PT12H","sent":1,"settled":["order","order","look_up_order","send_label"]}],"last_wait":{"node":"wait_parcel","settled":["order","order","look_up_order","send_label","wait_parcel"],"writes":1},"ahead":["wait_parcel","parcel.pay_refund"],"consent":{"spent":{"confirm":{"request":"req_446d4f3f9a71b2f6db19","digest":"1:c1ee92ce6e95a1babb9064140d2ea34b","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_refund","send_label"]}}}}}],"language":"en","recent":[["assistant","Return A for 100\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","“Return” is waiting for “The parcel arrives”, until Mar 31, 2026 at the latest. I''ll tell you here."]],"known":{"order":"A"}}');
INSERT INTO "gatewright_conversations" VALUES(2,'votes','ann',3,11,1772409540000106,1,1773014340000091,'{"version":2,"runs":[{"id":"6327f6ef","workflow":"votes","title":"Votes","at":1772409540.000054,"after_signal":1,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_09511d2170771afde0f6","conversation":"votes","user":"ann","kind":"approval","workflow":"votes","node":"approve_supervisor","text":"Pay $400.00 for votes (in full)","payload":{"bill":"votes","amount":"400","note":"in full","version":0},"role":"supervisor","count":2,"votes":[{"actor":"sue","at":"2026-03-01T23:59:00.000101Z"}],"translations":{"zh":"为 votes 支付 US$400.00（in full）"},"created_at":"2026-03-01T23:59:00.000091Z","expires_at":"2026-03-08T23:59:00.000091Z"},"subject":"1:7012f284f0d6e7d39b767c05b71ead34","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}},"position":"approve_supervisor","shape":"df277f5c389a","answers":{"bill":{"value":"votes","at":1772409540.000054}},"results":{"bill":{"value":"votes","at":1772409540.000054},"look_up_bill":{"value":{"id":"votes","amount":"400","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000054},"in_full":{"value":{"bill":"votes","amount":"400","note":"in full","version":0},"at":1772409540.000054}},"consent":{"yeses":{"confirm":{"request":"req_0f2c78dffafd63aaa390","digest":"1:7012f284f0d6e7d39b767c05b71ead34","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}}},"demands":{"approve_supervisor":{"role":"supervisor","count":2,"expires":"P7D","digest":"1:7012f284f0d6e7d39b767c05b71ead34","operations":["pay_bill"]}}},"dialogue":{"shown":"Pay $400.00 for votes (in full)"}}],"language":"en","recent":[["assistant","Pay $400.00 for votes (in full)\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","“Votes” needs approval from our staff first. I''ll tell you here when they decide."],["assistant","“Votes” has 1 of the 2 approvals that it needs."]]}');
INSERT INTO "gatewright_conversations" VALUES(3,'offer','ann',3,17,1772409540000181,1,1772495940000174,'{"version":2,"runs":[{"id":"9030f068","workflow":"offer","title":"Offer","at":1772409540.000108,"after_signal":1,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_eaacd25b9e6bc47829ca","conversation":"offer","user":"ann","kind":"confirmation","workflow":"offer","node":"confirm","text":"Pay $300.00 for offer (in full)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"offer"}],"payload":{"bill":"offer","amount":"300","note":"in full","version":0},"created_at":"2026-03-01T23:59:00.000174Z","expires_at":"2026-03-02T23:59:00.000174Z"},"subject":"1:4eda585afcdc4e13946598c044239ae6","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}},"position":"confirm","shape":"df277f5c389a","answers":{"bill":{"value":"offer","at":1772409540.000108}},"results":{"bill":{"value":"offer","at":1772409540.000108},"look_up_bill":{"value":{"id":"offer","amount":"400","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000108},"in_full":{"value":{"bill":"offer","amount":"400","note":"in full","version":0},"at":1772409540.000108},"confirm":{"value":{"bill":"offer","amount":"300","note":"in full","version":0},"at":1772409540.000108}},"consent":{"yeses":{"approve_supervisor":{"request":"req_a10c6369ac8b8d55615d","digest":"1:4eda585afcdc4e13946598c044239ae6","role":"supervisor","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]},"votes":[{"actor":"sue","at":"2026-03-01T23:59:00.000163Z"}]}},"amendments":{"confirm":[{"gate":"approve_supervisor","changes":{"amount":"300"},"digest":"1:565563939003e64d45e977be8dbd37c5","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}}]},"demands":{"approve_supervisor":{"role":"supervisor","expires":"P7D","digest":"1:4eda585afcdc4e13946598c044239ae6","operations":["pay_bill"]}}},"dialogue":{"shown":"Pay $300.00 for offer (in full)"}}],"language":"en","recent":[["assistant","Pay $400.00 for offer (in full)\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","“Offer” needs approval from our staff first. I''ll tell you here when they decide."],["assistant","Our staff can''t approve “Offer” as it was, but have made you another offer."],["assistant","Was: Pay $400.00 for offer (in full)\nNow: Pay $300.00 for offer (in full)"],["assistant","Pay $300.00 for offer (in full)\nReply YES to go ahead, or NO to stop."]],"shown":{"request":"req_eaacd25b9e6bc47829ca","first":true}}');
INSERT INTO "gatewright_conversations" VALUES(4,'exchange','ann',4,14,1772409540000248,1,NULL,'{"version":2,"runs":[{"id":"4e709d75","workflow":"exchange","title":"Exchange","at":1772409540.000183,"after_signal":1,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_dba859314398f25743e7","conversation":"exchange","user":"ann","kind":"unknown_outcome","workflow":"exchange","node":"charge","text":"Send a lamp\nCheck whether “Charge” happened. Its key is w_1fbfed7629b7532019e6-2.\nIt is one of several writes, all or none. If it happened, give what it returned, and the rest follow. If not, those before it are undone.","payload":{"order":"C","sku":"lamp"},"role":"supervisor","translations":{"zh":"Send a lamp\n请核实“Charge”是否已执行。幂等键：w_1fbfed7629b7532019e6-2。\n它属于一组全做或全不做的写入。若已执行，请提供其返回结果，其余写入将继续；若未执行，此前的写入将被撤销。"},"created_at":"2026-03-01T23:59:00.000242Z"},"subject":"w_1fbfed7629b7532019e6-2"},"position":"charge","shape":"3e0674c92d71","answers":{"order":{"value":"C","at":1772409540.000183}},"results":{"order":{"value":"C","at":1772409540.000183},"look_up":{"value":{"order":"C","sku":"lamp"},"at":1772409540.000183},"reserve":{"value":{"number":7},"at":1772409540.000224}},"attempts":[{"key":"w_1fbfed7629b7532019e6","node":"reserve","action":"Reserve","status":"done","payload":{"value":{"order":"C","sku":"lamp"},"at":1772409540.000183},"digest":"1:fd76f13fb1cab942cb399c1ce82eb7ac","began":1772409540.000218,"key_lifetime":"PT12H","sent":1,"settled":["order","order","look_up","reserve"]},{"key":"w_1fbfed7629b7532019e6-2","node":"charge","action":"Charge","status":"unknown","payload":{"value":{"order":"C","sku":"lamp"},"at":1772409540.000183},"digest":"1:fd76f13fb1cab942cb399c1ce82eb7ac","began":1772409540.000229,"key_lifetime":"PT12H","sent":1,"settled":["order","order","look_up","reserve","charge"]}],"block":{"key":"w_1fbfed7629b7532019e6","writes":["reserve","charge","ship"],"resources":["order:C","stock:lamp"]},"consent":{"spent":{"confirm":{"request":"req_1fbfed7629b7532019e6","digest":"1:e3740fdee11dd6f3b6689b554a39a6df","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["charge","reserve","ship"]}}}}}],"language":"en","recent":[["assistant","Send a lamp\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","This was done: Reserve."],["assistant","I can''t tell whether “Charge” went through. Our staff will check, and I''ll tell you here. Please don''t ask for it again meanwhile."]]}');
INSERT INTO "gatewright_conversations" VALUES(5,'suspended','ann',2,9,1772409540000289,1,NULL,'{"version":2,"runs":[{"id":"28e454ae","workflow":"pay","title":"Pay","at":1772409540.000251,"after_signal":1,"status":"waiting","waits_for":{"kind":"resume","node":"due.pay_bill"},"position":"due.pay_bill","shape":"d32616dd0c82","answers":{"bill":{"value":"suspended","at":1772409540.000251},"note":{"value":"rent","at":1772409540.000251}},"results":{"bill":{"value":"suspended","at":1772409540.000251},"look_up_bill":{"value":{"id":"suspended","amount":"400","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000251},"bill_state":{"value":{"bill":{"id":"suspended","amount":"400","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0}},"case":"Due","at":1772409540.000251},"due.note":{"value":"rent","at":1772409540.000251},"due.draft_payment":{"value":{"bill":"suspended","amount":"400","note":"rent","version":0},"at":1772409540.000251}},"consent":{"yeses":{"due.confirm":{"request":"req_d10892593edfc42fbaae","digest":"1:ad85947be37efffbe8e16f2f0c614b42","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}}}},"dialogue":{"shown":"Pay $400.00 for suspended (rent)"}}],"language":"en","recent":[["assistant","Pay $400.00 for suspended (rent)\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","“Pay” is on hold on our side. I''ll carry on as soon as I can, and tell you here."]],"known":{"bill":"suspended"}}');
INSERT INTO "gatewright_conversations" VALUES(6,'record','ann',1,4,1772409540000309,1,1772495940000300,'{"version":2,"runs":[{"id":"d37644b8","workflow":"join","title":"Join","at":1772409540.000291,"after_signal":1,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_602d3e100afbda519e19","conversation":"record","user":"ann","kind":"question","workflow":"join","node":"reader","text":"Born?","slot":"reader","fields":[{"name":"reader","label":"For whom?","type":"record","value":{"name":"Ann"},"fields":[{"name":"name","label":"Name"},{"name":"born","label":"Born","type":"date"}]}],"created_at":"2026-03-01T23:59:00.000300Z","expires_at":"2026-03-02T23:59:00.000300Z"},"subject":"reader"},"position":"reader","shape":"491ec123dd02","dialogue":{"drafts":{"reader":{"name":"Ann"}},"asks_part":"reader.born"}}],"recent":[["assistant","Born?"]],"shown":{"request":"req_602d3e100afbda519e19","first":true}}');
INSERT INTO "gatewright_conversations" VALUES(7,'floor','ann',3,11,1772409540000355,1,1772411340000354,'{"version":2,"runs":[{"id":"d81d768b","workflow":"votes","title":"Votes","at":1772409540.000311,"after_signal":1,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_8141a8aa5b850d43e938","conversation":"floor","user":"ann","kind":"confirmation","workflow":"votes","node":"confirm","text":"Pay $80.00 for B-1 (in full)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"B-1"}],"payload":{"bill":"B-1","amount":"80.00","note":"in full","version":0},"created_at":"2026-03-01T23:59:00.000322Z","expires_at":"2026-03-02T23:59:00.000322Z"},"subject":"1:9431ab6358c7c267bf23e5c2d20b2926","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}},"position":"confirm","shape":"df277f5c389a","answers":{"bill":{"value":"B-1","at":1772409540.000311}},"results":{"bill":{"value":"B-1","at":1772409540.000311},"look_up_bill":{"value":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000311},"in_full":{"value":{"bill":"B-1","amount":"80.00","note":"in full","version":0},"at":1772409540.000311}},"consent":{"demands":{"approve_supervisor":{"role":"supervisor","count":2,"expires":"P7D","digest":"1:9431ab6358c7c267bf23e5c2d20b2926","operations":["pay_bill"]}}},"dialogue":{"shown":"Pay $80.00 for B-1 (in full)"}}],"recent":[["assistant","Pay $80.00 for B-1 (in full)\nReply YES to go ahead, or NO to stop."],["assistant","I''ve asked a person to take over. They will answer you here."],["assistant","Pay $80.00 for B-1 (in full)\nReply YES to go ahead, or NO to stop."],["staff","What happened?"]],"handovers":[{"id":"req_22417cb1614e698db259","conversation":"floor","user":"ann","kind":"handover","workflow":"person","text":"ann needs a person.\nThey are in the middle of “Votes”:\nPay $80.00 for B-1 (in full)\nThey have not confirmed this yet.","role":"supervisor","translations":{"zh":"ann 需要人工协助。\n客户正在办理“Votes”：\n为 B-1 支付 US$80.00（in full）\n客户尚未确认。"},"taken_by":"sue","created_at":"2026-03-01T23:59:00.000339Z"}],"floor":{"request":"req_22417cb1614e698db259","until":"2026-03-02T00:29:00.000354Z"}}');
INSERT INTO "gatewright_conversations" VALUES(8,'retry','ann',3,15,1772409540000419,1,1772409540000419,'{"version":2,"runs":[{"id":"539d1998","workflow":"retry","title":"Retry","at":1772409540.000357,"after_signal":1,"status":"waiting","waits_for":{"kind":"retry","node":"look_up_bill"},"shape":"df277f5c389a","answers":{"bill":{"value":"retry","at":1772409540.000357}},"results":{"bill":{"value":"retry","at":1772409540.000357}},"consent":{"yeses":{"confirm":{"request":"req_f64317156368812b99a1","digest":"1:ca1addae185f76681b5ca80eb2a093d2","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}},"approve_supervisor":{"request":"req_a0a6e5677d87c6d5dece","digest":"1:ca1addae185f76681b5ca80eb2a093d2","role":"supervisor","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]},"votes":[{"actor":"sue","at":"2026-03-01T23:59:00.000404Z"}]}},"demands":{"approve_supervisor":{"role":"supervisor","expires":"P7D","digest":"1:ca1addae185f76681b5ca80eb2a093d2","operations":["pay_bill"]}}},"dialogue":{"shown":"Pay $400.00 for retry (in full)"}}],"language":"en","recent":[["assistant","Pay $400.00 for retry (in full)\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","“Retry” needs approval from our staff first. I''ll tell you here when they decide."],["assistant","I can''t finish “Retry” just now. I''ll try again shortly, and tell you here."]]}');
CREATE TABLE gatewright_events (
    position INTEGER PRIMARY KEY,
    at BIGINT NOT NULL,
    kind TEXT NOT NULL,
    data TEXT NOT NULL
);
INSERT INTO "gatewright_events" VALUES(268435457,1772409540000006,'run_started','{"workflow":"return","run":"1dd8f7be"}');
INSERT INTO "gatewright_events" VALUES(268435458,1772409540000014,'request_opened','{"request":"req_446d4f3f9a71b2f6db19","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(268435459,1772409540000015,'path','{"workflow":"return","run":"1dd8f7be","steps":[["order","next"],["look_up_order","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(268435460,1772409540000018,'message','{"role":"assistant","text":"Return A for 100\nReply YES to go ahead, or NO to stop.","request":"req_446d4f3f9a71b2f6db19"}');
INSERT INTO "gatewright_events" VALUES(268435461,1772409540000027,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(268435462,1772409540000030,'request_closed','{"request":"req_446d4f3f9a71b2f6db19","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(268435463,1772409540000035,'write_started','{"key":"w_446d4f3f9a71b2f6db19","workflow":"return","node":"send_label","payload":{"order":"A","amount":"100"},"requests":["req_446d4f3f9a71b2f6db19"]}');
INSERT INTO "gatewright_events" VALUES(268435464,1772409540000042,'write_finished','{"key":"w_446d4f3f9a71b2f6db19","status":"done","result":"A"}');
INSERT INTO "gatewright_events" VALUES(268435465,1772409540000045,'wait_started','{"workflow":"return","run":"1dd8f7be","node":"wait_parcel","name":"parcel","key":"A","until":"2026-03-31T23:59:00.000044+00:00"}');
INSERT INTO "gatewright_events" VALUES(268435466,1772409540000049,'message','{"role":"assistant","text":"“Return” is waiting for “The parcel arrives”, until Mar 31, 2026 at the latest. I''ll tell you here."}');
INSERT INTO "gatewright_events" VALUES(268435467,1772409540000050,'path','{"workflow":"return","run":"1dd8f7be","steps":[["confirm","yes"],["send_label","next"]],"waits":"wait_parcel"}');
INSERT INTO "gatewright_events" VALUES(536870913,1772409540000059,'run_started','{"workflow":"votes","run":"6327f6ef"}');
INSERT INTO "gatewright_events" VALUES(536870914,1772409540000067,'request_opened','{"request":"req_0f2c78dffafd63aaa390","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(536870915,1772409540000068,'path','{"workflow":"votes","run":"6327f6ef","steps":[["bill","next"],["look_up_bill","next"],["in_full","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(536870916,1772409540000071,'message','{"role":"assistant","text":"Pay $400.00 for votes (in full)\nReply YES to go ahead, or NO to stop.","request":"req_0f2c78dffafd63aaa390"}');
INSERT INTO "gatewright_events" VALUES(536870917,1772409540000080,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(536870918,1772409540000083,'request_closed','{"request":"req_0f2c78dffafd63aaa390","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(536870919,1772409540000090,'message','{"role":"assistant","text":"“Votes” needs approval from our staff first. I''ll tell you here when they decide."}');
INSERT INTO "gatewright_events" VALUES(536870920,1772409540000094,'request_opened','{"request":"req_09511d2170771afde0f6","kind":"approval","role":"supervisor","text":"Pay $400.00 for votes (in full)"}');
INSERT INTO "gatewright_events" VALUES(536870921,1772409540000096,'path','{"workflow":"votes","run":"6327f6ef","steps":[["confirm","yes"],["bill","next"],["look_up_bill","next"],["in_full","next"],["confirm","yes"]],"waits":"approve_supervisor"}');
INSERT INTO "gatewright_events" VALUES(536870922,1772409540000102,'voted','{"request":"req_09511d2170771afde0f6","by":"sue","votes":1,"count":2}');
INSERT INTO "gatewright_events" VALUES(536870923,1772409540000105,'message','{"role":"assistant","text":"“Votes” has 1 of the 2 approvals that it needs."}');
INSERT INTO "gatewright_events" VALUES(805306369,1772409540000113,'run_started','{"workflow":"offer","run":"9030f068"}');
INSERT INTO "gatewright_events" VALUES(805306370,1772409540000121,'request_opened','{"request":"req_ff609e343c1977ba2330","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(805306371,1772409540000122,'path','{"workflow":"offer","run":"9030f068","steps":[["bill","next"],["look_up_bill","next"],["in_full","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(805306372,1772409540000125,'message','{"role":"assistant","text":"Pay $400.00 for offer (in full)\nReply YES to go ahead, or NO to stop.","request":"req_ff609e343c1977ba2330"}');
INSERT INTO "gatewright_events" VALUES(805306373,1772409540000134,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(805306374,1772409540000137,'request_closed','{"request":"req_ff609e343c1977ba2330","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(805306375,1772409540000145,'message','{"role":"assistant","text":"“Offer” needs approval from our staff first. I''ll tell you here when they decide."}');
INSERT INTO "gatewright_events" VALUES(805306376,1772409540000149,'request_opened','{"request":"req_a10c6369ac8b8d55615d","kind":"approval","role":"supervisor","text":"Pay $400.00 for offer (in full)"}');
INSERT INTO "gatewright_events" VALUES(805306377,1772409540000151,'path','{"workflow":"offer","run":"9030f068","steps":[["confirm","yes"],["bill","next"],["look_up_bill","next"],["in_full","next"],["confirm","yes"]],"waits":"approve_supervisor"}');
INSERT INTO "gatewright_events" VALUES(805306378,1772409540000158,'amended','{"request":"req_a10c6369ac8b8d55615d","by":"sue","changes":{"amount":"300"},"payload":{"bill":"offer","amount":"300","note":"in full","version":0}}');
INSERT INTO "gatewright_events" VALUES(805306379,1772409540000160,'request_closed','{"request":"req_a10c6369ac8b8d55615d","kind":"approval","status":"amended","by":"sue","how":"decide"}');
INSERT INTO "gatewright_events" VALUES(805306380,1772409540000162,'voided','{"request":"req_ff609e343c1977ba2330"}');
INSERT INTO "gatewright_events" VALUES(805306381,1772409540000165,'message','{"role":"assistant","text":"Our staff can''t approve “Offer” as it was, but have made you another offer."}');
INSERT INTO "gatewright_events" VALUES(805306382,1772409540000172,'message','{"role":"assistant","text":"Was: Pay $400.00 for offer (in full)\nNow: Pay $300.00 for offer (in full)"}');
INSERT INTO "gatewright_events" VALUES(805306383,1772409540000176,'request_opened','{"request":"req_eaacd25b9e6bc47829ca","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(805306384,1772409540000177,'path','{"workflow":"offer","run":"9030f068","steps":[["bill","next"],["look_up_bill","next"],["in_full","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(805306385,1772409540000180,'message','{"role":"assistant","text":"Pay $300.00 for offer (in full)\nReply YES to go ahead, or NO to stop.","request":"req_eaacd25b9e6bc47829ca"}');
INSERT INTO "gatewright_events" VALUES(1073741825,1772409540000188,'run_started','{"workflow":"exchange","run":"4e709d75"}');
INSERT INTO "gatewright_events" VALUES(1073741826,1772409540000196,'request_opened','{"request":"req_1fbfed7629b7532019e6","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(1073741827,1772409540000197,'path','{"workflow":"exchange","run":"4e709d75","steps":[["order","next"],["look_up","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(1073741828,1772409540000200,'message','{"role":"assistant","text":"Send a lamp\nReply YES to go ahead, or NO to stop.","request":"req_1fbfed7629b7532019e6"}');
INSERT INTO "gatewright_events" VALUES(1073741829,1772409540000209,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(1073741830,1772409540000212,'request_closed','{"request":"req_1fbfed7629b7532019e6","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(1073741831,1772409540000219,'write_started','{"key":"w_1fbfed7629b7532019e6","workflow":"exchange","node":"reserve","payload":{"order":"C","sku":"lamp"},"requests":["req_1fbfed7629b7532019e6"]}');
INSERT INTO "gatewright_events" VALUES(1073741832,1772409540000226,'write_finished','{"key":"w_1fbfed7629b7532019e6","status":"done","result":{"number":7}}');
INSERT INTO "gatewright_events" VALUES(1073741833,1772409540000230,'write_started','{"key":"w_1fbfed7629b7532019e6-2","workflow":"exchange","node":"charge","payload":{"order":"C","sku":"lamp"},"requests":[]}');
INSERT INTO "gatewright_events" VALUES(1073741834,1772409540000236,'message','{"role":"assistant","text":"This was done: Reserve."}');
INSERT INTO "gatewright_events" VALUES(1073741835,1772409540000239,'message','{"role":"assistant","text":"I can''t tell whether “Charge” went through. Our staff will check, and I''ll tell you here. Please don''t ask for it again meanwhile."}');
INSERT INTO "gatewright_events" VALUES(1073741836,1772409540000241,'write_finished','{"key":"w_1fbfed7629b7532019e6-2","status":"unknown","result":null}');
INSERT INTO "gatewright_events" VALUES(1073741837,1772409540000245,'request_opened','{"request":"req_dba859314398f25743e7","kind":"unknown_outcome","role":"supervisor","text":"Send a lamp\nCheck whether “Charge” happened. Its key is w_1fbfed7629b7532019e6-2.\nIt is one of several writes, all or none. If it happened, give what it returned, and the rest follow. If not, those before it are undone."}');
INSERT INTO "gatewright_events" VALUES(1073741838,1772409540000247,'path','{"workflow":"exchange","run":"4e709d75","steps":[["confirm","yes"],["reserve","next"]],"waits":"charge"}');
INSERT INTO "gatewright_events" VALUES(1342177281,1772409540000258,'run_started','{"workflow":"pay","run":"28e454ae"}');
INSERT INTO "gatewright_events" VALUES(1342177282,1772409540000266,'request_opened','{"request":"req_d10892593edfc42fbaae","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(1342177283,1772409540000267,'path','{"workflow":"pay","run":"28e454ae","steps":[["bill","next"],["look_up_bill","next"],["bill_state","next"],["on_bill_state","due"],["due.note","next"],["due.draft_payment","next"]],"waits":"due.confirm"}');
INSERT INTO "gatewright_events" VALUES(1342177284,1772409540000271,'message','{"role":"assistant","text":"Pay $400.00 for suspended (rent)\nReply YES to go ahead, or NO to stop.","request":"req_d10892593edfc42fbaae"}');
INSERT INTO "gatewright_events" VALUES(1342177285,1772409540000280,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(1342177286,1772409540000283,'request_closed','{"request":"req_d10892593edfc42fbaae","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(1342177287,1772409540000285,'run_suspended','{"workflow":"pay","run":"28e454ae","node":"due.pay_bill","by":"sue"}');
INSERT INTO "gatewright_events" VALUES(1342177288,1772409540000287,'message','{"role":"assistant","text":"“Pay” is on hold on our side. I''ll carry on as soon as I can, and tell you here."}');
INSERT INTO "gatewright_events" VALUES(1342177289,1772409540000288,'path','{"workflow":"pay","run":"28e454ae","steps":[["due.confirm","yes"],["due.approve_supervisor","not_needed"]],"waits":"due.pay_bill"}');
INSERT INTO "gatewright_events" VALUES(1610612737,1772409540000296,'run_started','{"workflow":"join","run":"d37644b8"}');
INSERT INTO "gatewright_events" VALUES(1610612738,1772409540000302,'request_opened','{"request":"req_602d3e100afbda519e19","kind":"question"}');
INSERT INTO "gatewright_events" VALUES(1610612739,1772409540000303,'path','{"workflow":"join","run":"d37644b8","steps":[],"waits":"reader"}');
INSERT INTO "gatewright_events" VALUES(1610612740,1772409540000308,'message','{"role":"assistant","text":"Born?","request":"req_602d3e100afbda519e19"}');
INSERT INTO "gatewright_events" VALUES(1879048193,1772409540000316,'run_started','{"workflow":"votes","run":"d81d768b"}');
INSERT INTO "gatewright_events" VALUES(1879048194,1772409540000324,'request_opened','{"request":"req_8141a8aa5b850d43e938","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(1879048195,1772409540000325,'path','{"workflow":"votes","run":"d81d768b","steps":[["bill","next"],["look_up_bill","next"],["in_full","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(1879048196,1772409540000328,'message','{"role":"assistant","text":"Pay $80.00 for B-1 (in full)\nReply YES to go ahead, or NO to stop.","request":"req_8141a8aa5b850d43e938"}');
INSERT INTO "gatewright_events" VALUES(1879048197,1772409540000334,'run_started','{"workflow":"person","run":"f5e40538"}');
INSERT INTO "gatewright_events" VALUES(1879048198,1772409540000336,'path','{"workflow":"person","run":"f5e40538","steps":[["hand_over","next"]],"waits":null}');
INSERT INTO "gatewright_events" VALUES(1879048199,1772409540000337,'run_ended','{"workflow":"person","run":"f5e40538","outcome":"handed_over","node":null}');
INSERT INTO "gatewright_events" VALUES(1879048200,1772409540000342,'request_opened','{"request":"req_22417cb1614e698db259","kind":"handover","role":"supervisor","text":"ann needs a person.\nThey are in the middle of “Votes”:\nPay $80.00 for B-1 (in full)\nThey have not confirmed this yet."}');
INSERT INTO "gatewright_events" VALUES(1879048201,1772409540000345,'message','{"role":"assistant","text":"I''ve asked a person to take over. They will answer you here."}');
INSERT INTO "gatewright_events" VALUES(1879048202,1772409540000347,'message','{"role":"assistant","text":"Pay $80.00 for B-1 (in full)\nReply YES to go ahead, or NO to stop.","request":"req_8141a8aa5b850d43e938"}');
INSERT INTO "gatewright_events" VALUES(1879048203,1772409540000353,'message','{"role":"staff","text":"What happened?"}');
INSERT INTO "gatewright_events" VALUES(2147483649,1772409540000362,'run_started','{"workflow":"retry","run":"539d1998"}');
INSERT INTO "gatewright_events" VALUES(2147483650,1772409540000370,'request_opened','{"request":"req_f64317156368812b99a1","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(2147483651,1772409540000371,'path','{"workflow":"retry","run":"539d1998","steps":[["bill","next"],["look_up_bill","next"],["in_full","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(2147483652,1772409540000374,'message','{"role":"assistant","text":"Pay $400.00 for retry (in full)\nReply YES to go ahead, or NO to stop.","request":"req_f64317156368812b99a1"}');
INSERT INTO "gatewright_events" VALUES(2147483653,1772409540000383,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(2147483654,1772409540000386,'request_closed','{"request":"req_f64317156368812b99a1","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(2147483655,1772409540000393,'message','{"role":"assistant","text":"“Retry” needs approval from our staff first. I''ll tell you here when they decide."}');
INSERT INTO "gatewright_events" VALUES(2147483656,1772409540000397,'request_opened','{"request":"req_a0a6e5677d87c6d5dece","kind":"approval","role":"supervisor","text":"Pay $400.00 for retry (in full)"}');
INSERT INTO "gatewright_events" VALUES(2147483657,1772409540000399,'path','{"workflow":"retry","run":"539d1998","steps":[["confirm","yes"],["bill","next"],["look_up_bill","next"],["in_full","next"],["confirm","yes"]],"waits":"approve_supervisor"}');
INSERT INTO "gatewright_events" VALUES(2147483658,1772409540000406,'request_closed','{"request":"req_a0a6e5677d87c6d5dece","kind":"approval","status":"approved","by":"sue","how":"decide"}');
INSERT INTO "gatewright_events" VALUES(2147483659,1772409540000410,'refusal','{"workflow":"retry","node":"look_up_bill","code":"exception"}');
INSERT INTO "gatewright_events" VALUES(2147483660,1772409540000412,'path','{"workflow":"retry","run":"539d1998","steps":[["approve_supervisor","yes"]],"waits":null}');
INSERT INTO "gatewright_events" VALUES(2147483661,1772409540000414,'refusal','{"workflow":"retry","node":"look_up_bill","code":"exception"}');
INSERT INTO "gatewright_events" VALUES(2147483662,1772409540000416,'path','{"workflow":"retry","run":"539d1998","steps":[["bill","next"]],"waits":null}');
INSERT INTO "gatewright_events" VALUES(2147483663,1772409540000418,'message','{"role":"assistant","text":"I can''t finish “Retry” just now. I''ll try again shortly, and tell you here."}');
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
INSERT INTO "gatewright_journal" VALUES(1,'w_446d4f3f9a71b2f6db19','return','return','send_label','A','done',1772409540000041);
INSERT INTO "gatewright_journal" VALUES(2,'w_1fbfed7629b7532019e6-resource-1','exchange','exchange','__all_or_none__','order:C','running',1772409540000215);
INSERT INTO "gatewright_journal" VALUES(3,'w_1fbfed7629b7532019e6-resource-2','exchange','exchange','__all_or_none__','stock:lamp','running',1772409540000216);
INSERT INTO "gatewright_journal" VALUES(4,'w_1fbfed7629b7532019e6','exchange','exchange','reserve',NULL,'done',1772409540000225);
INSERT INTO "gatewright_journal" VALUES(5,'w_1fbfed7629b7532019e6-2','exchange','exchange','charge',NULL,'unknown',1772409540000240);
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
INSERT INTO "gatewright_notices" VALUES(1,'msg_9011836c0ae934db1791','return','write.finished',1772409540000043,1772409540000043,0,'{"key":"w_446d4f3f9a71b2f6db19","workflow":"return","status":"done"}');
INSERT INTO "gatewright_notices" VALUES(2,'msg_1ae6912cf653fda6c211','votes','request.opened',1772409540000095,1772409540000095,0,'{"request":"req_09511d2170771afde0f6","kind":"approval","status":"open","workflow":"votes","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(3,'msg_78e42dfaaddbf70c5ece','votes','request.voted',1772409540000103,1772409540000103,0,'{"request":"req_09511d2170771afde0f6","kind":"approval","status":"open","workflow":"votes","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(4,'msg_d82c500df527db5d529f','offer','request.opened',1772409540000150,1772409540000150,0,'{"request":"req_a10c6369ac8b8d55615d","kind":"approval","status":"open","workflow":"offer","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(5,'msg_89625ed56cfcecc43e8f','offer','request.closed',1772409540000161,1772409540000161,0,'{"request":"req_a10c6369ac8b8d55615d","kind":"approval","status":"amended","workflow":"offer","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(6,'msg_1e89a6df782bd08f912b','exchange','write.finished',1772409540000227,1772409540000227,0,'{"key":"w_1fbfed7629b7532019e6","workflow":"exchange","status":"done"}');
INSERT INTO "gatewright_notices" VALUES(7,'msg_de1c1a1e34f164a4a491','exchange','request.opened',1772409540000246,1772409540000246,0,'{"request":"req_dba859314398f25743e7","kind":"unknown_outcome","status":"open","workflow":"exchange","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(8,'msg_cde3d1ba881ca313c332','floor','request.opened',1772409540000343,1772409540000343,0,'{"request":"req_22417cb1614e698db259","kind":"handover","status":"open","workflow":"person","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(9,'msg_242fc501e1a60a1673e1','retry','request.opened',1772409540000398,1772409540000398,0,'{"request":"req_a0a6e5677d87c6d5dece","kind":"approval","status":"open","workflow":"retry","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(10,'msg_eaf4edbf69aadfce75a0','retry','request.closed',1772409540000407,1772409540000407,0,'{"request":"req_a0a6e5677d87c6d5dece","kind":"approval","status":"approved","workflow":"retry","role":"supervisor"}');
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
INSERT INTO "gatewright_requests" VALUES(1,'req_446d4f3f9a71b2f6db19',1,'confirmation','approved',NULL,1772409540000012,'{"workflow":"return","node":"confirm","text":"Return A for 100\nReply YES to go ahead, or NO to stop.","payload":{"order":"A","amount":"100"},"expires_at":1772495940000012,"closed_at":1772409540000029,"closed_by":"ann"}',1772495940000012,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(2,'req_0f2c78dffafd63aaa390',2,'confirmation','approved',NULL,1772409540000065,'{"workflow":"votes","node":"confirm","text":"Pay $400.00 for votes (in full)\nReply YES to go ahead, or NO to stop.","payload":{"bill":"votes","amount":"400","note":"in full","version":0},"expires_at":1772495940000065,"closed_at":1772409540000082,"closed_by":"ann"}',1772495940000065,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(3,'req_09511d2170771afde0f6',2,'approval','open','supervisor',1772409540000091,'{"workflow":"votes","node":"approve_supervisor","text":"Pay $400.00 for votes (in full)","payload":{"bill":"votes","amount":"400","note":"in full","version":0},"count":2,"votes":[{"actor":"sue","at":"2026-03-01T23:59:00.000101Z"}],"translations":{"zh":"为 votes 支付 US$400.00（in full）"},"expires_at":1773014340000091}',1773014340000091,NULL,'ann pay $400.00 for votes (in full) 为 支付 us$400.00(in');
INSERT INTO "gatewright_requests" VALUES(4,'req_ff609e343c1977ba2330',3,'confirmation','approved',NULL,1772409540000119,'{"workflow":"offer","node":"confirm","text":"Pay $400.00 for offer (in full)\nReply YES to go ahead, or NO to stop.","payload":{"bill":"offer","amount":"400","note":"in full","version":0},"expires_at":1772495940000119,"closed_at":1772409540000136,"closed_by":"ann"}',1772495940000119,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(5,'req_a10c6369ac8b8d55615d',3,'approval','amended','supervisor',1772409540000146,'{"workflow":"offer","node":"approve_supervisor","text":"Pay $400.00 for offer (in full)","payload":{"bill":"offer","amount":"400","note":"in full","version":0},"translations":{"zh":"为 offer 支付 US$400.00（in full）"},"expires_at":1773014340000146,"closed_at":1772409540000159,"closed_by":"sue"}',1773014340000146,NULL,'ann pay $400.00 for offer (in full) 为 支付 us$400.00(in');
INSERT INTO "gatewright_requests" VALUES(6,'req_eaacd25b9e6bc47829ca',3,'confirmation','open',NULL,1772409540000174,'{"workflow":"offer","node":"confirm","text":"Pay $300.00 for offer (in full)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"offer"}],"payload":{"bill":"offer","amount":"300","note":"in full","version":0},"expires_at":1772495940000174}',1772495940000174,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(7,'req_1fbfed7629b7532019e6',4,'confirmation','approved',NULL,1772409540000194,'{"workflow":"exchange","node":"confirm","text":"Send a lamp\nReply YES to go ahead, or NO to stop.","payload":{"order":"C","sku":"lamp"},"expires_at":1772495940000194,"closed_at":1772409540000211,"closed_by":"ann"}',1772495940000194,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(8,'req_dba859314398f25743e7',4,'unknown_outcome','open','supervisor',1772409540000242,'{"workflow":"exchange","node":"charge","text":"Send a lamp\nCheck whether “Charge” happened. Its key is w_1fbfed7629b7532019e6-2.\nIt is one of several writes, all or none. If it happened, give what it returned, and the rest follow. If not, those before it are undone.","payload":{"order":"C","sku":"lamp"},"translations":{"zh":"Send a lamp\n请核实“Charge”是否已执行。幂等键：w_1fbfed7629b7532019e6-2。\n它属于一组全做或全不做的写入。若已执行，请提供其返回结果，其余写入将继续；若未执行，此前的写入将被撤销。"}}',NULL,NULL,'ann send a lamp check whether “charge” happened. its key is w_1fbfed7629b7532019e6-2. it one of several writes, all or none. if happened, give what returned, and the rest follow. not, those before are undone. 请核实“charge”是否已执行。幂等键:w_1fbfed7629b7532019e6-2。 它属于一组全做或全不做的写入。若已执行,请提供其返回结果,其余写入将继续;若未执行,此前的写入将被撤销。');
INSERT INTO "gatewright_requests" VALUES(9,'req_d10892593edfc42fbaae',5,'confirmation','approved',NULL,1772409540000264,'{"workflow":"pay","node":"due.confirm","text":"Pay $400.00 for suspended (rent)\nReply YES to go ahead, or NO to stop.","payload":{"bill":"suspended","amount":"400","note":"rent","version":0},"expires_at":1772495940000264,"closed_at":1772409540000282,"closed_by":"ann"}',1772495940000264,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(10,'req_602d3e100afbda519e19',6,'question','open',NULL,1772409540000300,'{"workflow":"join","node":"reader","text":"Born?","slot":"reader","fields":[{"name":"reader","label":"For whom?","type":"record","value":{"name":"Ann"},"fields":[{"name":"name","label":"Name"},{"name":"born","label":"Born","type":"date"}]}],"expires_at":1772495940000300}',1772495940000300,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(11,'req_8141a8aa5b850d43e938',7,'confirmation','open',NULL,1772409540000322,'{"workflow":"votes","node":"confirm","text":"Pay $80.00 for B-1 (in full)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"B-1"}],"payload":{"bill":"B-1","amount":"80.00","note":"in full","version":0},"expires_at":1772495940000322}',1772495940000322,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(12,'req_22417cb1614e698db259',7,'handover','open','supervisor',1772409540000339,'{"workflow":"person","text":"ann needs a person.\nThey are in the middle of “Votes”:\nPay $80.00 for B-1 (in full)\nThey have not confirmed this yet.","translations":{"zh":"ann 需要人工协助。\n客户正在办理“Votes”：\n为 B-1 支付 US$80.00（in full）\n客户尚未确认。"},"taken_by":"sue"}',NULL,NULL,'ann needs a person. they are in the middle of “votes”: pay $80.00 for b-1 (in full) have not confirmed this yet. 需要人工协助。 客户正在办理“votes”: 为 支付 us$80.00(in 客户尚未确认。');
INSERT INTO "gatewright_requests" VALUES(13,'req_f64317156368812b99a1',8,'confirmation','approved',NULL,1772409540000368,'{"workflow":"retry","node":"confirm","text":"Pay $400.00 for retry (in full)\nReply YES to go ahead, or NO to stop.","payload":{"bill":"retry","amount":"400","note":"in full","version":0},"expires_at":1772495940000368,"closed_at":1772409540000385,"closed_by":"ann"}',1772495940000368,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(14,'req_a0a6e5677d87c6d5dece',8,'approval','approved','supervisor',1772409540000394,'{"workflow":"retry","node":"approve_supervisor","text":"Pay $400.00 for retry (in full)","payload":{"bill":"retry","amount":"400","note":"in full","version":0},"votes":[{"actor":"sue","at":"2026-03-01T23:59:00.000404Z"}],"translations":{"zh":"为 retry 支付 US$400.00（in full）"},"expires_at":1773014340000394,"closed_at":1772409540000405,"closed_by":"sue"}',1773014340000394,NULL,'ann pay $400.00 for retry (in full) 为 支付 us$400.00(in');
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
INSERT INTO "gatewright_runs" VALUES(1,'return','35852326','1dd8f7be','return','wait_parcel','waiting',1772409540000044,'parcel','A',1775001540000044,0,1);
INSERT INTO "gatewright_runs" VALUES(2,'exchange','w_1fbfed7629b7532019e6-2','4e709d75','exchange','charge','stuck',1772409540000248,NULL,NULL,NULL,NULL,0);
INSERT INTO "gatewright_runs" VALUES(3,'suspended','28e454ae:due.pay_bill','28e454ae','pay','due.pay_bill','suspended',1772409540000289,NULL,NULL,NULL,NULL,0);
INSERT INTO "gatewright_runs" VALUES(4,'retry','539d1998:look_up_bill','539d1998','retry','look_up_bill','stuck',1772409540000419,NULL,NULL,NULL,NULL,0);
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
INSERT INTO "gatewright_signals" VALUES(1,'parcel','unmatched','B',1772409540000053,1,'{"condition":"good"}');
CREATE TABLE gatewright_suspensions (
    number INTEGER PRIMARY KEY,
    workflow TEXT NOT NULL,
    actor TEXT NOT NULL,
    at BIGINT NOT NULL,
    reason TEXT,
    resumed_by TEXT,
    resumed_at BIGINT
);
INSERT INTO "gatewright_suspensions" VALUES(1,'pay','sue',1772409540000250,NULL,NULL,NULL);
CREATE TABLE gatewright_turns (
    conversation TEXT NOT NULL,
    key TEXT NOT NULL,
    digest TEXT NOT NULL,
    erased_at BIGINT,
    turn TEXT NOT NULL,
    PRIMARY KEY (conversation, key)
);
INSERT INTO "gatewright_turns" VALUES('return','req_446d4f3f9a71b2f6db19','aede59932fb37872',NULL,'{"conversation":"return","replies":["“Return” is waiting for “The parcel arrives”, until Mar 31, 2026 at the latest. I''ll tell you here."],"writes":[{"key":"w_446d4f3f9a71b2f6db19","workflow":"return","name":"send_label","payload":{"order":"A","amount":"100"},"result":"A"}]}');
INSERT INTO "gatewright_turns" VALUES('votes','req_0f2c78dffafd63aaa390','aede59932fb37872',NULL,'{"conversation":"votes","replies":["“Votes” needs approval from our staff first. I''ll tell you here when they decide."],"pending":[{"id":"req_09511d2170771afde0f6","conversation":"votes","user":"ann","kind":"approval","workflow":"votes","node":"approve_supervisor","text":"Pay $400.00 for votes (in full)","payload":{"bill":"votes","amount":"400","note":"in full","version":0},"role":"supervisor","count":2,"translations":{"zh":"为 votes 支付 US$400.00（in full）"},"created_at":"2026-03-01T23:59:00.000091Z","expires_at":"2026-03-08T23:59:00.000091Z"}]}');
INSERT INTO "gatewright_turns" VALUES('votes','req_09511d2170771afde0f6:26e1b5f251f35145','26e1b5f251f35145',NULL,'{"conversation":"votes","replies":["“Votes” has 1 of the 2 approvals that it needs."],"pending":[{"id":"req_09511d2170771afde0f6","conversation":"votes","user":"ann","kind":"approval","workflow":"votes","node":"approve_supervisor","text":"Pay $400.00 for votes (in full)","payload":{"bill":"votes","amount":"400","note":"in full","version":0},"role":"supervisor","count":2,"votes":[{"actor":"sue","at":"2026-03-01T23:59:00.000101Z"}],"translations":{"zh":"为 votes 支付 US$400.00（in full）"},"created_at":"2026-03-01T23:59:00.000091Z","expires_at":"2026-03-08T23:59:00.000091Z"}]}');
INSERT INTO "gatewright_turns" VALUES('offer','req_ff609e343c1977ba2330','aede59932fb37872',NULL,'{"conversation":"offer","replies":["“Offer” needs approval from our staff first. I''ll tell you here when they decide."],"pending":[{"id":"req_a10c6369ac8b8d55615d","conversation":"offer","user":"ann","kind":"approval","workflow":"offer","node":"approve_supervisor","text":"Pay $400.00 for offer (in full)","fields":[{"name":"amount","label":"Amount","type":"number","value":"400","required":false}],"payload":{"bill":"offer","amount":"400","note":"in full","version":0},"role":"supervisor","translations":{"zh":"为 offer 支付 US$400.00（in full）"},"created_at":"2026-03-01T23:59:00.000146Z","expires_at":"2026-03-08T23:59:00.000146Z"}]}');
INSERT INTO "gatewright_turns" VALUES('offer','req_a10c6369ac8b8d55615d','04a7272b020370e1',NULL,'{"conversation":"offer","replies":["Our staff can''t approve “Offer” as it was, but have made you another offer.","Was: Pay $400.00 for offer (in full)\nNow: Pay $300.00 for offer (in full)","Pay $300.00 for offer (in full)\nReply YES to go ahead, or NO to stop."],"waiting":{"id":"req_eaacd25b9e6bc47829ca","conversation":"offer","user":"ann","kind":"confirmation","workflow":"offer","node":"confirm","text":"Pay $300.00 for offer (in full)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"offer"}],"payload":{"bill":"offer","amount":"300","note":"in full","version":0},"created_at":"2026-03-01T23:59:00.000174Z","expires_at":"2026-03-02T23:59:00.000174Z"}}');
INSERT INTO "gatewright_turns" VALUES('exchange','req_1fbfed7629b7532019e6','aede59932fb37872',NULL,'{"conversation":"exchange","replies":["This was done: Reserve.","I can''t tell whether “Charge” went through. Our staff will check, and I''ll tell you here. Please don''t ask for it again meanwhile."],"writes":[{"key":"w_1fbfed7629b7532019e6","workflow":"exchange","name":"reserve","payload":{"order":"C","sku":"lamp"},"result":{"number":7}}],"pending":[{"id":"req_dba859314398f25743e7","conversation":"exchange","user":"ann","kind":"unknown_outcome","workflow":"exchange","node":"charge","text":"Send a lamp\nCheck whether “Charge” happened. Its key is w_1fbfed7629b7532019e6-2.\nIt is one of several writes, all or none. If it happened, give what it returned, and the rest follow. If not, those before it are undone.","payload":{"order":"C","sku":"lamp"},"role":"supervisor","translations":{"zh":"Send a lamp\n请核实“Charge”是否已执行。幂等键：w_1fbfed7629b7532019e6-2。\n它属于一组全做或全不做的写入。若已执行，请提供其返回结果，其余写入将继续；若未执行，此前的写入将被撤销。"},"created_at":"2026-03-01T23:59:00.000242Z"}]}');
INSERT INTO "gatewright_turns" VALUES('suspended','req_d10892593edfc42fbaae','aede59932fb37872',NULL,'{"conversation":"suspended","replies":["“Pay” is on hold on our side. I''ll carry on as soon as I can, and tell you here."]}');
INSERT INTO "gatewright_turns" VALUES('retry','req_f64317156368812b99a1','aede59932fb37872',NULL,'{"conversation":"retry","replies":["“Retry” needs approval from our staff first. I''ll tell you here when they decide."],"pending":[{"id":"req_a0a6e5677d87c6d5dece","conversation":"retry","user":"ann","kind":"approval","workflow":"retry","node":"approve_supervisor","text":"Pay $400.00 for retry (in full)","payload":{"bill":"retry","amount":"400","note":"in full","version":0},"role":"supervisor","translations":{"zh":"为 retry 支付 US$400.00（in full）"},"created_at":"2026-03-01T23:59:00.000394Z","expires_at":"2026-03-08T23:59:00.000394Z"}]}');
INSERT INTO "gatewright_turns" VALUES('retry','req_a0a6e5677d87c6d5dece','26e1b5f251f35145',NULL,'{"conversation":"retry","replies":["I can''t finish “Retry” just now. I''ll try again shortly, and tell you here."]}');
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
CREATE INDEX gatewright_signals_key ON gatewright_signals (key, name, number) WHERE key IS NOT NULL;
CREATE INDEX gatewright_signals_age ON gatewright_signals (at, number) WHERE key IS NOT NULL;
CREATE INDEX gatewright_signals_fresh ON gatewright_signals (number) WHERE fresh = 1;
CREATE INDEX gatewright_runs_age ON gatewright_runs (status, since, number);
CREATE INDEX gatewright_runs_key ON gatewright_runs (key, name, number) WHERE key IS NOT NULL;
CREATE INDEX gatewright_runs_fresh ON gatewright_runs (number) WHERE fresh = 1;
COMMIT;
