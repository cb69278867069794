BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'gatewright','format_1','2026-12-26 21:16:54.672761+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'gatewright','format_2','2026-12-26 21:16:54.674940+00:00');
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
INSERT INTO "gatewright_conversations" VALUES(1,'return','ann',3,11,1772409540000051,1,1773014340000044,'{"version":2,"runs":[{"id":"51fbed09","workflow":"return","title":"Return","at":1772409540.000001,"status":"waiting","waits_for":{"kind":"event","id":"6e76ddac","name":"parcel","key":"A","since":"2026-03-01T23:59:00.000044Z","until":"2026-03-31T23:59:00.000044Z","remind_at":"2026-03-08T23:59:00.000044Z"},"position":"wait_parcel","shape":"4042963ea155","answers":{"order":{"value":"A","at":1772409540.000001}},"results":{"order":{"value":"A","at":1772409540.000001},"look_up_order":{"value":{"order":"A","amount":"100"},"at":1772409540.000001},"send_label":{"value":"A","at":1772409540.00004}},"attempts":[{"key":"w_4c828ca1ba8c8c243f5b","node":"send_label","action":"Send a label","status":"done","resource":"A","payload":{"value":{"order":"A","amount":"100"},"at":1772409540.000001},"digest":"1:c3ae65aa403e9088564781b55356f12a","began":1772409540.000034,"key_lifetime":"PT12H","sent":1,"settled":["order","order","look_up_order","send_label"]}],"last_wait":{"node":"wait_parcel","settled":["order","order","look_up_order","send_label","wait_parcel"],"writes":1},"ahead":["wait_parcel","parcel.pay_refund"],"consent":{"spent":{"confirm":{"request":"req_4c828ca1ba8c8c243f5b","digest":"1:c1ee92ce6e95a1babb9064140d2ea34b","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_refund","send_label"]}}}}}],"language":"en","recent":[["assistant","Return A for 100\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","“Return” is waiting for “The parcel arrives”, until Mar 31, 2026 at the latest. I''ll tell you here."]],"known":{"order":"A"}}');
INSERT INTO "gatewright_conversations" VALUES(2,'votes','ann',3,11,1772409540000107,1,1773014340000091,'{"version":2,"runs":[{"id":"9e6bc11d","workflow":"votes","title":"Votes","at":1772409540.000054,"after_signal":1,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_e45aad98e045e44cb803","conversation":"votes","user":"ann","kind":"approval","workflow":"votes","node":"approve_supervisor","text":"Pay $400.00 for votes (in full)","payload":{"bill":"votes","amount":"400","note":"in full","version":0},"role":"supervisor","count":2,"votes":[{"actor":"sue","at":"2026-03-01T23:59:00.000101Z"}],"translations":{"zh":"为 votes 支付 US$400.00（in full）"},"created_at":"2026-03-01T23:59:00.000091Z","expires_at":"2026-03-08T23:59:00.000091Z"},"subject":"1:7012f284f0d6e7d39b767c05b71ead34","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}},"position":"approve_supervisor","shape":"df277f5c389a","answers":{"bill":{"value":"votes","at":1772409540.000054}},"results":{"bill":{"value":"votes","at":1772409540.000054},"look_up_bill":{"value":{"id":"votes","amount":"400","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000054},"in_full":{"value":{"bill":"votes","amount":"400","note":"in full","version":0},"at":1772409540.000054}},"consent":{"yeses":{"confirm":{"request":"req_2956122539ec92dcac84","digest":"1:7012f284f0d6e7d39b767c05b71ead34","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}}},"demands":{"approve_supervisor":{"role":"supervisor","count":2,"expires":"P7D","digest":"1:7012f284f0d6e7d39b767c05b71ead34","operations":["pay_bill"]}}},"dialogue":{"shown":"Pay $400.00 for votes (in full)"}}],"language":"en","recent":[["assistant","Pay $400.00 for votes (in full)\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","“Votes” needs approval from our staff first. I''ll tell you here when they decide."],["assistant","“Votes” has 1 of the 2 approvals that it needs."]]}');
INSERT INTO "gatewright_conversations" VALUES(3,'offer','ann',3,17,1772409540000183,1,1772495940000175,'{"version":2,"runs":[{"id":"f5afe78d","workflow":"offer","title":"Offer","at":1772409540.000109,"after_signal":1,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_81c9d5baa16efefb037e","conversation":"offer","user":"ann","kind":"confirmation","workflow":"offer","node":"confirm","text":"Pay $300.00 for offer (in full)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"offer"}],"payload":{"bill":"offer","amount":"300","note":"in full","version":0},"created_at":"2026-03-01T23:59:00.000175Z","expires_at":"2026-03-02T23:59:00.000175Z"},"subject":"1:4eda585afcdc4e13946598c044239ae6","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}},"position":"confirm","shape":"df277f5c389a","answers":{"bill":{"value":"offer","at":1772409540.000109}},"results":{"bill":{"value":"offer","at":1772409540.000109},"look_up_bill":{"value":{"id":"offer","amount":"400","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000109},"in_full":{"value":{"bill":"offer","amount":"400","note":"in full","version":0},"at":1772409540.000109},"confirm":{"value":{"bill":"offer","amount":"300","note":"in full","version":0},"at":1772409540.000109}},"consent":{"yeses":{"approve_supervisor":{"request":"req_79d615a7e598b3c7747e","digest":"1:4eda585afcdc4e13946598c044239ae6","role":"supervisor","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]},"votes":[{"actor":"sue","at":"2026-03-01T23:59:00.000164Z"}]}},"amendments":{"confirm":[{"gate":"approve_supervisor","changes":{"amount":"300"},"digest":"1:565563939003e64d45e977be8dbd37c5","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}}]},"demands":{"approve_supervisor":{"role":"supervisor","expires":"P7D","digest":"1:4eda585afcdc4e13946598c044239ae6","operations":["pay_bill"]}}},"dialogue":{"shown":"Pay $300.00 for offer (in full)"}}],"language":"en","recent":[["assistant","Pay $400.00 for offer (in full)\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","“Offer” needs approval from our staff first. I''ll tell you here when they decide."],["assistant","Our staff can''t approve “Offer” as it was, but have made you another offer."],["assistant","Was: Pay $400.00 for offer (in full)\nNow: Pay $300.00 for offer (in full)"],["assistant","Pay $300.00 for offer (in full)\nReply YES to go ahead, or NO to stop."]],"shown":{"request":"req_81c9d5baa16efefb037e","first":true}}');
INSERT INTO "gatewright_conversations" VALUES(4,'exchange','ann',4,14,1772409540000250,1,NULL,'{"version":2,"runs":[{"id":"b2aac4a9","workflow":"exchange","title":"Exchange","at":1772409540.000185,"after_signal":1,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_9098b70c9d6d0b3caa8a","conversation":"exchange","user":"ann","kind":"unknown_outcome","workflow":"exchange","node":"charge","text":"Send a lamp\nCheck whether “Charge” happened. Its key is w_913265f3baaeaa205306-2.\nIt is one of several writes, all or none. If it happened, give what it returned, and the rest follow. If not, those before it are undone.","payload":{"order":"C","sku":"lamp"},"role":"supervisor","translations":{"zh":"Send a lamp\n请核实“Charge”是否已执行。幂等键：w_913265f3baaeaa205306-2。\n它属于一组全做或全不做的写入。若已执行，请提供其返回结果，其余写入将继续；若未执行，此前的写入将被撤销。"},"created_at":"2026-03-01T23:59:00.000244Z"},"subject":"w_913265f3baaeaa205306-2"},"position":"charge","shape":"3e0674c92d71","answers":{"order":{"value":"C","at":1772409540.000185}},"results":{"order":{"value":"C","at":1772409540.000185},"look_up":{"value":{"order":"C","sku":"lamp"},"at":1772409540.000185},"reserve":{"value":{"number":7},"at":1772409540.000226}},"attempts":[{"key":"w_913265f3baaeaa205306","node":"reserve","action":"Reserve","status":"done","payload":{"value":{"order":"C","sku":"lamp"},"at":1772409540.000185},"digest":"1:fd76f13fb1cab942cb399c1ce82eb7ac","began":1772409540.00022,"key_lifetime":"PT12H","sent":1,"settled":["order","order","look_up","reserve"]},{"key":"w_913265f3baaeaa205306-2","node":"charge","action":"Charge","status":"unknown","payload":{"value":{"order":"C","sku":"lamp"},"at":1772409540.000185},"digest":"1:fd76f13fb1cab942cb399c1ce82eb7ac","began":1772409540.000231,"key_lifetime":"PT12H","sent":1,"settled":["order","order","look_up","reserve","charge"]}],"block":{"key":"w_913265f3baaeaa205306","writes":["reserve","charge","ship"],"resources":["order:C","stock:lamp"]},"consent":{"spent":{"confirm":{"request":"req_913265f3baaeaa205306","digest":"1:e3740fdee11dd6f3b6689b554a39a6df","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["charge","reserve","ship"]}}}}}],"language":"en","recent":[["assistant","Send a lamp\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","This was done: Reserve."],["assistant","I can''t tell whether “Charge” went through. Our staff will check, and I''ll tell you here. Please don''t ask for it again meanwhile."]]}');
INSERT INTO "gatewright_conversations" VALUES(5,'suspended','ann',2,9,1772409540000291,1,NULL,'{"version":2,"runs":[{"id":"5617b176","workflow":"pay","title":"Pay","at":1772409540.000253,"after_signal":1,"status":"waiting","waits_for":{"kind":"resume","node":"due.pay_bill"},"position":"due.pay_bill","shape":"d32616dd0c82","answers":{"bill":{"value":"suspended","at":1772409540.000253},"note":{"value":"rent","at":1772409540.000253}},"results":{"bill":{"value":"suspended","at":1772409540.000253},"look_up_bill":{"value":{"id":"suspended","amount":"400","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000253},"bill_state":{"value":{"bill":{"id":"suspended","amount":"400","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0}},"case":"Due","at":1772409540.000253},"due.note":{"value":"rent","at":1772409540.000253},"due.draft_payment":{"value":{"bill":"suspended","amount":"400","note":"rent","version":0},"at":1772409540.000253}},"consent":{"yeses":{"due.confirm":{"request":"req_e904e27ee816fd46bdef","digest":"1:ad85947be37efffbe8e16f2f0c614b42","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}}}},"dialogue":{"shown":"Pay $400.00 for suspended (rent)"}}],"language":"en","recent":[["assistant","Pay $400.00 for suspended (rent)\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","“Pay” is on hold on our side. I''ll carry on as soon as I can, and tell you here."]],"known":{"bill":"suspended"}}');
INSERT INTO "gatewright_conversations" VALUES(6,'record','ann',1,4,1772409540000311,1,1772495940000302,'{"version":2,"runs":[{"id":"772f8c0a","workflow":"join","title":"Join","at":1772409540.000293,"after_signal":1,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_c54437c0146238c27b39","conversation":"record","user":"ann","kind":"question","workflow":"join","node":"reader","text":"Born?","slot":"reader","fields":[{"name":"reader","label":"For whom?","type":"record","value":{"name":"Ann"},"fields":[{"name":"name","label":"Name"},{"name":"born","label":"Born","type":"date"}]}],"created_at":"2026-03-01T23:59:00.000302Z","expires_at":"2026-03-02T23:59:00.000302Z"},"subject":"reader"},"position":"reader","shape":"491ec123dd02","dialogue":{"drafts":{"reader":{"name":"Ann"}},"asks_part":"reader.born"}}],"recent":[["assistant","Born?"]],"shown":{"request":"req_c54437c0146238c27b39","first":true}}');
INSERT INTO "gatewright_conversations" VALUES(7,'floor','ann',3,11,1772409540000358,1,1772411340000356,'{"version":2,"runs":[{"id":"2f520a52","workflow":"votes","title":"Votes","at":1772409540.000313,"after_signal":1,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_6ff6ca063be82b0bb9f1","conversation":"floor","user":"ann","kind":"confirmation","workflow":"votes","node":"confirm","text":"Pay $80.00 for B-1 (in full)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"B-1"}],"payload":{"bill":"B-1","amount":"80.00","note":"in full","version":0},"created_at":"2026-03-01T23:59:00.000324Z","expires_at":"2026-03-02T23:59:00.000324Z"},"subject":"1:9431ab6358c7c267bf23e5c2d20b2926","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}},"position":"confirm","shape":"df277f5c389a","answers":{"bill":{"value":"B-1","at":1772409540.000313}},"results":{"bill":{"value":"B-1","at":1772409540.000313},"look_up_bill":{"value":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000313},"in_full":{"value":{"bill":"B-1","amount":"80.00","note":"in full","version":0},"at":1772409540.000313}},"consent":{"demands":{"approve_supervisor":{"role":"supervisor","count":2,"expires":"P7D","digest":"1:9431ab6358c7c267bf23e5c2d20b2926","operations":["pay_bill"]}}},"dialogue":{"shown":"Pay $80.00 for B-1 (in full)"}}],"recent":[["assistant","Pay $80.00 for B-1 (in full)\nReply YES to go ahead, or NO to stop."],["assistant","I''ve asked a person to take over. They will answer you here."],["assistant","Pay $80.00 for B-1 (in full)\nReply YES to go ahead, or NO to stop."],["staff","What happened?"]],"handovers":[{"id":"req_21785fe30dff261a2fd3","conversation":"floor","user":"ann","kind":"handover","workflow":"person","text":"ann needs a person.\nThey are in the middle of “Votes”:\nPay $80.00 for B-1 (in full)\nThey have not confirmed this yet.","role":"supervisor","translations":{"zh":"ann 需要人工协助。\n客户正在办理“Votes”：\n为 B-1 支付 US$80.00（in full）\n客户尚未确认。"},"taken_by":"sue","created_at":"2026-03-01T23:59:00.000341Z"}],"floor":{"request":"req_21785fe30dff261a2fd3","until":"2026-03-02T00:29:00.000356Z"}}');
INSERT INTO "gatewright_conversations" VALUES(8,'retry','ann',3,15,1772409540000423,1,1772409540000423,'{"version":2,"runs":[{"id":"3eea7d76","workflow":"retry","title":"Retry","at":1772409540.00036,"after_signal":1,"status":"waiting","waits_for":{"kind":"retry","node":"look_up_bill"},"shape":"df277f5c389a","answers":{"bill":{"value":"retry","at":1772409540.00036}},"results":{"bill":{"value":"retry","at":1772409540.00036}},"consent":{"yeses":{"confirm":{"request":"req_fad4a9661cebd7727fb3","digest":"1:ca1addae185f76681b5ca80eb2a093d2","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}},"approve_supervisor":{"request":"req_3218156c7c0529f864b3","digest":"1:ca1addae185f76681b5ca80eb2a093d2","role":"supervisor","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]},"votes":[{"actor":"sue","at":"2026-03-01T23:59:00.000407Z"}]}},"demands":{"approve_supervisor":{"role":"supervisor","expires":"P7D","digest":"1:ca1addae185f76681b5ca80eb2a093d2","operations":["pay_bill"]}}},"dialogue":{"shown":"Pay $400.00 for retry (in full)"}}],"language":"en","recent":[["assistant","Pay $400.00 for retry (in full)\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","“Retry” needs approval from our staff first. I''ll tell you here when they decide."],["assistant","I can''t finish “Retry” just now. I''ll try again shortly, and tell you here."]]}');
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
INSERT INTO "gatewright_events" VALUES(268435457,1772409540000006,'run_started','{"workflow":"return","run":"51fbed09"}');
INSERT INTO "gatewright_events" VALUES(268435458,1772409540000014,'request_opened','{"request":"req_4c828ca1ba8c8c243f5b","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(268435459,1772409540000015,'path','{"workflow":"return","run":"51fbed09","steps":[["order","next"],["look_up_order","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(268435460,1772409540000018,'message','{"role":"assistant","text":"Return A for 100\nReply YES to go ahead, or NO to stop.","request":"req_4c828ca1ba8c8c243f5b"}');
INSERT INTO "gatewright_events" VALUES(268435461,1772409540000027,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(268435462,1772409540000030,'request_closed','{"request":"req_4c828ca1ba8c8c243f5b","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(268435463,1772409540000035,'write_started','{"key":"w_4c828ca1ba8c8c243f5b","workflow":"return","node":"send_label","payload":{"order":"A","amount":"100"},"requests":["req_4c828ca1ba8c8c243f5b"]}');
INSERT INTO "gatewright_events" VALUES(268435464,1772409540000042,'write_finished','{"key":"w_4c828ca1ba8c8c243f5b","status":"done","result":"A"}');
INSERT INTO "gatewright_events" VALUES(268435465,1772409540000045,'wait_started','{"workflow":"return","run":"51fbed09","node":"wait_parcel","name":"parcel","key":"A","until":"2026-03-31T23:59:00.000044+00:00"}');
INSERT INTO "gatewright_events" VALUES(268435466,1772409540000049,'message','{"role":"assistant","text":"“Return” is waiting for “The parcel arrives”, until Mar 31, 2026 at the latest. I''ll tell you here."}');
INSERT INTO "gatewright_events" VALUES(268435467,1772409540000050,'path','{"workflow":"return","run":"51fbed09","steps":[["confirm","yes"],["send_label","next"]],"waits":"wait_parcel"}');
INSERT INTO "gatewright_events" VALUES(536870913,1772409540000059,'run_started','{"workflow":"votes","run":"9e6bc11d"}');
INSERT INTO "gatewright_events" VALUES(536870914,1772409540000067,'request_opened','{"request":"req_2956122539ec92dcac84","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(536870915,1772409540000068,'path','{"workflow":"votes","run":"9e6bc11d","steps":[["bill","next"],["look_up_bill","next"],["in_full","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(536870916,1772409540000071,'message','{"role":"assistant","text":"Pay $400.00 for votes (in full)\nReply YES to go ahead, or NO to stop.","request":"req_2956122539ec92dcac84"}');
INSERT INTO "gatewright_events" VALUES(536870917,1772409540000080,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(536870918,1772409540000083,'request_closed','{"request":"req_2956122539ec92dcac84","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(536870919,1772409540000090,'message','{"role":"assistant","text":"“Votes” needs approval from our staff first. I''ll tell you here when they decide."}');
INSERT INTO "gatewright_events" VALUES(536870920,1772409540000094,'request_opened','{"request":"req_e45aad98e045e44cb803","kind":"approval","role":"supervisor","text":"Pay $400.00 for votes (in full)"}');
INSERT INTO "gatewright_events" VALUES(536870921,1772409540000096,'path','{"workflow":"votes","run":"9e6bc11d","steps":[["confirm","yes"],["bill","next"],["look_up_bill","next"],["in_full","next"],["confirm","yes"]],"waits":"approve_supervisor"}');
INSERT INTO "gatewright_events" VALUES(536870922,1772409540000102,'voted','{"request":"req_e45aad98e045e44cb803","by":"sue","votes":1,"count":2}');
INSERT INTO "gatewright_events" VALUES(536870923,1772409540000105,'message','{"role":"assistant","text":"“Votes” has 1 of the 2 approvals that it needs."}');
INSERT INTO "gatewright_events" VALUES(805306369,1772409540000114,'run_started','{"workflow":"offer","run":"f5afe78d"}');
INSERT INTO "gatewright_events" VALUES(805306370,1772409540000122,'request_opened','{"request":"req_87a047f2c5a5e9b60fa9","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(805306371,1772409540000123,'path','{"workflow":"offer","run":"f5afe78d","steps":[["bill","next"],["look_up_bill","next"],["in_full","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(805306372,1772409540000126,'message','{"role":"assistant","text":"Pay $400.00 for offer (in full)\nReply YES to go ahead, or NO to stop.","request":"req_87a047f2c5a5e9b60fa9"}');
INSERT INTO "gatewright_events" VALUES(805306373,1772409540000135,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(805306374,1772409540000138,'request_closed','{"request":"req_87a047f2c5a5e9b60fa9","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(805306375,1772409540000146,'message','{"role":"assistant","text":"“Offer” needs approval from our staff first. I''ll tell you here when they decide."}');
INSERT INTO "gatewright_events" VALUES(805306376,1772409540000150,'request_opened','{"request":"req_79d615a7e598b3c7747e","kind":"approval","role":"supervisor","text":"Pay $400.00 for offer (in full)"}');
INSERT INTO "gatewright_events" VALUES(805306377,1772409540000152,'path','{"workflow":"offer","run":"f5afe78d","steps":[["confirm","yes"],["bill","next"],["look_up_bill","next"],["in_full","next"],["confirm","yes"]],"waits":"approve_supervisor"}');
INSERT INTO "gatewright_events" VALUES(805306378,1772409540000159,'amended','{"request":"req_79d615a7e598b3c7747e","by":"sue","changes":{"amount":"300"},"payload":{"bill":"offer","amount":"300","note":"in full","version":0}}');
INSERT INTO "gatewright_events" VALUES(805306379,1772409540000161,'request_closed','{"request":"req_79d615a7e598b3c7747e","kind":"approval","status":"amended","by":"sue","how":"decide"}');
INSERT INTO "gatewright_events" VALUES(805306380,1772409540000163,'voided','{"request":"req_87a047f2c5a5e9b60fa9"}');
INSERT INTO "gatewright_events" VALUES(805306381,1772409540000166,'message','{"role":"assistant","text":"Our staff can''t approve “Offer” as it was, but have made you another offer."}');
INSERT INTO "gatewright_events" VALUES(805306382,1772409540000173,'message','{"role":"assistant","text":"Was: Pay $400.00 for offer (in full)\nNow: Pay $300.00 for offer (in full)"}');
INSERT INTO "gatewright_events" VALUES(805306383,1772409540000177,'request_opened','{"request":"req_81c9d5baa16efefb037e","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(805306384,1772409540000178,'path','{"workflow":"offer","run":"f5afe78d","steps":[["bill","next"],["look_up_bill","next"],["in_full","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(805306385,1772409540000181,'message','{"role":"assistant","text":"Pay $300.00 for offer (in full)\nReply YES to go ahead, or NO to stop.","request":"req_81c9d5baa16efefb037e"}');
INSERT INTO "gatewright_events" VALUES(1073741825,1772409540000190,'run_started','{"workflow":"exchange","run":"b2aac4a9"}');
INSERT INTO "gatewright_events" VALUES(1073741826,1772409540000198,'request_opened','{"request":"req_913265f3baaeaa205306","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(1073741827,1772409540000199,'path','{"workflow":"exchange","run":"b2aac4a9","steps":[["order","next"],["look_up","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(1073741828,1772409540000202,'message','{"role":"assistant","text":"Send a lamp\nReply YES to go ahead, or NO to stop.","request":"req_913265f3baaeaa205306"}');
INSERT INTO "gatewright_events" VALUES(1073741829,1772409540000211,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(1073741830,1772409540000214,'request_closed','{"request":"req_913265f3baaeaa205306","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(1073741831,1772409540000221,'write_started','{"key":"w_913265f3baaeaa205306","workflow":"exchange","node":"reserve","payload":{"order":"C","sku":"lamp"},"requests":["req_913265f3baaeaa205306"]}');
INSERT INTO "gatewright_events" VALUES(1073741832,1772409540000228,'write_finished','{"key":"w_913265f3baaeaa205306","status":"done","result":{"number":7}}');
INSERT INTO "gatewright_events" VALUES(1073741833,1772409540000232,'write_started','{"key":"w_913265f3baaeaa205306-2","workflow":"exchange","node":"charge","payload":{"order":"C","sku":"lamp"},"requests":[]}');
INSERT INTO "gatewright_events" VALUES(1073741834,1772409540000238,'message','{"role":"assistant","text":"This was done: Reserve."}');
INSERT INTO "gatewright_events" VALUES(1073741835,1772409540000241,'message','{"role":"assistant","text":"I can''t tell whether “Charge” went through. Our staff will check, and I''ll tell you here. Please don''t ask for it again meanwhile."}');
INSERT INTO "gatewright_events" VALUES(1073741836,1772409540000243,'write_finished','{"key":"w_913265f3baaeaa205306-2","status":"unknown","result":null}');
INSERT INTO "gatewright_events" VALUES(1073741837,1772409540000247,'request_opened','{"request":"req_9098b70c9d6d0b3caa8a","kind":"unknown_outcome","role":"supervisor","text":"Send a lamp\nCheck whether “Charge” happened. Its key is w_913265f3baaeaa205306-2.\nIt is one of several writes, all or none. If it happened, give what it returned, and the rest follow. If not, those before it are undone."}');
INSERT INTO "gatewright_events" VALUES(1073741838,1772409540000249,'path','{"workflow":"exchange","run":"b2aac4a9","steps":[["confirm","yes"],["reserve","next"]],"waits":"charge"}');
INSERT INTO "gatewright_events" VALUES(1342177281,1772409540000260,'run_started','{"workflow":"pay","run":"5617b176"}');
INSERT INTO "gatewright_events" VALUES(1342177282,1772409540000268,'request_opened','{"request":"req_e904e27ee816fd46bdef","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(1342177283,1772409540000269,'path','{"workflow":"pay","run":"5617b176","steps":[["bill","next"],["look_up_bill","next"],["bill_state","next"],["on_bill_state","due"],["due.note","next"],["due.draft_payment","next"]],"waits":"due.confirm"}');
INSERT INTO "gatewright_events" VALUES(1342177284,1772409540000273,'message','{"role":"assistant","text":"Pay $400.00 for suspended (rent)\nReply YES to go ahead, or NO to stop.","request":"req_e904e27ee816fd46bdef"}');
INSERT INTO "gatewright_events" VALUES(1342177285,1772409540000282,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(1342177286,1772409540000285,'request_closed','{"request":"req_e904e27ee816fd46bdef","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(1342177287,1772409540000287,'run_suspended','{"workflow":"pay","run":"5617b176","node":"due.pay_bill","by":"sue"}');
INSERT INTO "gatewright_events" VALUES(1342177288,1772409540000289,'message','{"role":"assistant","text":"“Pay” is on hold on our side. I''ll carry on as soon as I can, and tell you here."}');
INSERT INTO "gatewright_events" VALUES(1342177289,1772409540000290,'path','{"workflow":"pay","run":"5617b176","steps":[["due.confirm","yes"],["due.approve_supervisor","not_needed"]],"waits":"due.pay_bill"}');
INSERT INTO "gatewright_events" VALUES(1610612737,1772409540000298,'run_started','{"workflow":"join","run":"772f8c0a"}');
INSERT INTO "gatewright_events" VALUES(1610612738,1772409540000304,'request_opened','{"request":"req_c54437c0146238c27b39","kind":"question"}');
INSERT INTO "gatewright_events" VALUES(1610612739,1772409540000305,'path','{"workflow":"join","run":"772f8c0a","steps":[],"waits":"reader"}');
INSERT INTO "gatewright_events" VALUES(1610612740,1772409540000310,'message','{"role":"assistant","text":"Born?","request":"req_c54437c0146238c27b39"}');
INSERT INTO "gatewright_events" VALUES(1879048193,1772409540000318,'run_started','{"workflow":"votes","run":"2f520a52"}');
INSERT INTO "gatewright_events" VALUES(1879048194,1772409540000326,'request_opened','{"request":"req_6ff6ca063be82b0bb9f1","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(1879048195,1772409540000327,'path','{"workflow":"votes","run":"2f520a52","steps":[["bill","next"],["look_up_bill","next"],["in_full","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(1879048196,1772409540000330,'message','{"role":"assistant","text":"Pay $80.00 for B-1 (in full)\nReply YES to go ahead, or NO to stop.","request":"req_6ff6ca063be82b0bb9f1"}');
INSERT INTO "gatewright_events" VALUES(1879048197,1772409540000336,'run_started','{"workflow":"person","run":"9a626503"}');
INSERT INTO "gatewright_events" VALUES(1879048198,1772409540000338,'path','{"workflow":"person","run":"9a626503","steps":[["hand_over","next"]],"waits":null}');
INSERT INTO "gatewright_events" VALUES(1879048199,1772409540000339,'run_ended','{"workflow":"person","run":"9a626503","outcome":"handed_over","node":null}');
INSERT INTO "gatewright_events" VALUES(1879048200,1772409540000344,'request_opened','{"request":"req_21785fe30dff261a2fd3","kind":"handover","role":"supervisor","text":"ann needs a person.\nThey are in the middle of “Votes”:\nPay $80.00 for B-1 (in full)\nThey have not confirmed this yet."}');
INSERT INTO "gatewright_events" VALUES(1879048201,1772409540000347,'message','{"role":"assistant","text":"I''ve asked a person to take over. They will answer you here."}');
INSERT INTO "gatewright_events" VALUES(1879048202,1772409540000349,'message','{"role":"assistant","text":"Pay $80.00 for B-1 (in full)\nReply YES to go ahead, or NO to stop.","request":"req_6ff6ca063be82b0bb9f1"}');
INSERT INTO "gatewright_events" VALUES(1879048203,1772409540000355,'message','{"role":"staff","text":"What happened?"}');
INSERT INTO "gatewright_events" VALUES(2147483649,1772409540000365,'run_started','{"workflow":"retry","run":"3eea7d76"}');
INSERT INTO "gatewright_events" VALUES(2147483650,1772409540000373,'request_opened','{"request":"req_fad4a9661cebd7727fb3","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(2147483651,1772409540000374,'path','{"workflow":"retry","run":"3eea7d76","steps":[["bill","next"],["look_up_bill","next"],["in_full","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(2147483652,1772409540000377,'message','{"role":"assistant","text":"Pay $400.00 for retry (in full)\nReply YES to go ahead, or NO to stop.","request":"req_fad4a9661cebd7727fb3"}');
INSERT INTO "gatewright_events" VALUES(2147483653,1772409540000386,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(2147483654,1772409540000389,'request_closed','{"request":"req_fad4a9661cebd7727fb3","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(2147483655,1772409540000396,'message','{"role":"assistant","text":"“Retry” needs approval from our staff first. I''ll tell you here when they decide."}');
INSERT INTO "gatewright_events" VALUES(2147483656,1772409540000400,'request_opened','{"request":"req_3218156c7c0529f864b3","kind":"approval","role":"supervisor","text":"Pay $400.00 for retry (in full)"}');
INSERT INTO "gatewright_events" VALUES(2147483657,1772409540000402,'path','{"workflow":"retry","run":"3eea7d76","steps":[["confirm","yes"],["bill","next"],["look_up_bill","next"],["in_full","next"],["confirm","yes"]],"waits":"approve_supervisor"}');
INSERT INTO "gatewright_events" VALUES(2147483658,1772409540000409,'request_closed','{"request":"req_3218156c7c0529f864b3","kind":"approval","status":"approved","by":"sue","how":"decide"}');
INSERT INTO "gatewright_events" VALUES(2147483659,1772409540000413,'refusal','{"workflow":"retry","node":"look_up_bill","code":"exception"}');
INSERT INTO "gatewright_events" VALUES(2147483660,1772409540000415,'path','{"workflow":"retry","run":"3eea7d76","steps":[["approve_supervisor","yes"]],"waits":null}');
INSERT INTO "gatewright_events" VALUES(2147483661,1772409540000417,'refusal','{"workflow":"retry","node":"look_up_bill","code":"exception"}');
INSERT INTO "gatewright_events" VALUES(2147483662,1772409540000419,'path','{"workflow":"retry","run":"3eea7d76","steps":[["bill","next"]],"waits":null}');
INSERT INTO "gatewright_events" VALUES(2147483663,1772409540000421,'message','{"role":"assistant","text":"I can''t finish “Retry” just now. I''ll try again shortly, and tell you here."}');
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
INSERT INTO "gatewright_journal" VALUES(1,'w_4c828ca1ba8c8c243f5b','return','return','send_label','A','done',1772409540000041);
INSERT INTO "gatewright_journal" VALUES(2,'w_913265f3baaeaa205306-resource-1','exchange','exchange','__all_or_none__','order:C','running',1772409540000217);
INSERT INTO "gatewright_journal" VALUES(3,'w_913265f3baaeaa205306-resource-2','exchange','exchange','__all_or_none__','stock:lamp','running',1772409540000218);
INSERT INTO "gatewright_journal" VALUES(4,'w_913265f3baaeaa205306','exchange','exchange','reserve',NULL,'done',1772409540000227);
INSERT INTO "gatewright_journal" VALUES(5,'w_913265f3baaeaa205306-2','exchange','exchange','charge',NULL,'unknown',1772409540000242);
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
INSERT INTO "gatewright_notices" VALUES(1,'msg_c2171dfa15dbeb9a3186','return','write.finished',1772409540000043,1772409540000043,0,'{"key":"w_4c828ca1ba8c8c243f5b","workflow":"return","status":"done"}');
INSERT INTO "gatewright_notices" VALUES(2,'msg_e10633eab7b8159da710','votes','request.opened',1772409540000095,1772409540000095,0,'{"request":"req_e45aad98e045e44cb803","kind":"approval","status":"open","workflow":"votes","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(3,'msg_9bcd9142ec9c74e4ab9a','votes','request.voted',1772409540000103,1772409540000103,0,'{"request":"req_e45aad98e045e44cb803","kind":"approval","status":"open","workflow":"votes","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(4,'msg_e9754da88dd9bc38006b','offer','request.opened',1772409540000151,1772409540000151,0,'{"request":"req_79d615a7e598b3c7747e","kind":"approval","status":"open","workflow":"offer","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(5,'msg_294bf9599cc8c01b4bad','offer','request.closed',1772409540000162,1772409540000162,0,'{"request":"req_79d615a7e598b3c7747e","kind":"approval","status":"amended","workflow":"offer","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(6,'msg_c07e229a83b659099a2d','exchange','write.finished',1772409540000229,1772409540000229,0,'{"key":"w_913265f3baaeaa205306","workflow":"exchange","status":"done"}');
INSERT INTO "gatewright_notices" VALUES(7,'msg_df6ae58aceabd0cb29a4','exchange','request.opened',1772409540000248,1772409540000248,0,'{"request":"req_9098b70c9d6d0b3caa8a","kind":"unknown_outcome","status":"open","workflow":"exchange","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(8,'msg_a1c87d12c9f747ed1e1c','floor','request.opened',1772409540000345,1772409540000345,0,'{"request":"req_21785fe30dff261a2fd3","kind":"handover","status":"open","workflow":"person","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(9,'msg_961dc132ac844b950601','retry','request.opened',1772409540000401,1772409540000401,0,'{"request":"req_3218156c7c0529f864b3","kind":"approval","status":"open","workflow":"retry","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(10,'msg_9c4bd5796a817ef90d86','retry','request.closed',1772409540000410,1772409540000410,0,'{"request":"req_3218156c7c0529f864b3","kind":"approval","status":"approved","workflow":"retry","role":"supervisor"}');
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
INSERT INTO "gatewright_requests" VALUES(1,'req_4c828ca1ba8c8c243f5b',1,'confirmation','approved',NULL,1772409540000012,'{"workflow":"return","node":"confirm","text":"Return A for 100\nReply YES to go ahead, or NO to stop.","payload":{"order":"A","amount":"100"},"expires_at":1772495940000012,"closed_at":1772409540000029,"closed_by":"ann"}',1772495940000012,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(2,'req_2956122539ec92dcac84',2,'confirmation','approved',NULL,1772409540000065,'{"workflow":"votes","node":"confirm","text":"Pay $400.00 for votes (in full)\nReply YES to go ahead, or NO to stop.","payload":{"bill":"votes","amount":"400","note":"in full","version":0},"expires_at":1772495940000065,"closed_at":1772409540000082,"closed_by":"ann"}',1772495940000065,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(3,'req_e45aad98e045e44cb803',2,'approval','open','supervisor',1772409540000091,'{"workflow":"votes","node":"approve_supervisor","text":"Pay $400.00 for votes (in full)","payload":{"bill":"votes","amount":"400","note":"in full","version":0},"count":2,"votes":[{"actor":"sue","at":"2026-03-01T23:59:00.000101Z"}],"translations":{"zh":"为 votes 支付 US$400.00（in full）"},"expires_at":1773014340000091}',1773014340000091,NULL,'ann pay $400.00 for votes (in full) 为 支付 us$400.00(in');
INSERT INTO "gatewright_requests" VALUES(4,'req_87a047f2c5a5e9b60fa9',3,'confirmation','approved',NULL,1772409540000120,'{"workflow":"offer","node":"confirm","text":"Pay $400.00 for offer (in full)\nReply YES to go ahead, or NO to stop.","payload":{"bill":"offer","amount":"400","note":"in full","version":0},"expires_at":1772495940000120,"closed_at":1772409540000137,"closed_by":"ann"}',1772495940000120,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(5,'req_79d615a7e598b3c7747e',3,'approval','amended','supervisor',1772409540000147,'{"workflow":"offer","node":"approve_supervisor","text":"Pay $400.00 for offer (in full)","payload":{"bill":"offer","amount":"400","note":"in full","version":0},"translations":{"zh":"为 offer 支付 US$400.00（in full）"},"expires_at":1773014340000147,"closed_at":1772409540000160,"closed_by":"sue"}',1773014340000147,NULL,'ann pay $400.00 for offer (in full) 为 支付 us$400.00(in');
INSERT INTO "gatewright_requests" VALUES(6,'req_81c9d5baa16efefb037e',3,'confirmation','open',NULL,1772409540000175,'{"workflow":"offer","node":"confirm","text":"Pay $300.00 for offer (in full)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"offer"}],"payload":{"bill":"offer","amount":"300","note":"in full","version":0},"expires_at":1772495940000175}',1772495940000175,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(7,'req_913265f3baaeaa205306',4,'confirmation','approved',NULL,1772409540000196,'{"workflow":"exchange","node":"confirm","text":"Send a lamp\nReply YES to go ahead, or NO to stop.","payload":{"order":"C","sku":"lamp"},"expires_at":1772495940000196,"closed_at":1772409540000213,"closed_by":"ann"}',1772495940000196,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(8,'req_9098b70c9d6d0b3caa8a',4,'unknown_outcome','open','supervisor',1772409540000244,'{"workflow":"exchange","node":"charge","text":"Send a lamp\nCheck whether “Charge” happened. Its key is w_913265f3baaeaa205306-2.\nIt is one of several writes, all or none. If it happened, give what it returned, and the rest follow. If not, those before it are undone.","payload":{"order":"C","sku":"lamp"},"translations":{"zh":"Send a lamp\n请核实“Charge”是否已执行。幂等键：w_913265f3baaeaa205306-2。\n它属于一组全做或全不做的写入。若已执行，请提供其返回结果，其余写入将继续；若未执行，此前的写入将被撤销。"}}',NULL,NULL,'ann send a lamp check whether “charge” happened. its key is w_913265f3baaeaa205306-2. it one of several writes, all or none. if happened, give what returned, and the rest follow. not, those before are undone. 请核实“charge”是否已执行。幂等键:w_913265f3baaeaa205306-2。 它属于一组全做或全不做的写入。若已执行,请提供其返回结果,其余写入将继续;若未执行,此前的写入将被撤销。');
INSERT INTO "gatewright_requests" VALUES(9,'req_e904e27ee816fd46bdef',5,'confirmation','approved',NULL,1772409540000266,'{"workflow":"pay","node":"due.confirm","text":"Pay $400.00 for suspended (rent)\nReply YES to go ahead, or NO to stop.","payload":{"bill":"suspended","amount":"400","note":"rent","version":0},"expires_at":1772495940000266,"closed_at":1772409540000284,"closed_by":"ann"}',1772495940000266,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(10,'req_c54437c0146238c27b39',6,'question','open',NULL,1772409540000302,'{"workflow":"join","node":"reader","text":"Born?","slot":"reader","fields":[{"name":"reader","label":"For whom?","type":"record","value":{"name":"Ann"},"fields":[{"name":"name","label":"Name"},{"name":"born","label":"Born","type":"date"}]}],"expires_at":1772495940000302}',1772495940000302,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(11,'req_6ff6ca063be82b0bb9f1',7,'confirmation','open',NULL,1772409540000324,'{"workflow":"votes","node":"confirm","text":"Pay $80.00 for B-1 (in full)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"B-1"}],"payload":{"bill":"B-1","amount":"80.00","note":"in full","version":0},"expires_at":1772495940000324}',1772495940000324,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(12,'req_21785fe30dff261a2fd3',7,'handover','open','supervisor',1772409540000341,'{"workflow":"person","text":"ann needs a person.\nThey are in the middle of “Votes”:\nPay $80.00 for B-1 (in full)\nThey have not confirmed this yet.","translations":{"zh":"ann 需要人工协助。\n客户正在办理“Votes”：\n为 B-1 支付 US$80.00（in full）\n客户尚未确认。"},"taken_by":"sue"}',NULL,NULL,'ann needs a person. they are in the middle of “votes”: pay $80.00 for b-1 (in full) have not confirmed this yet. 需要人工协助。 客户正在办理“votes”: 为 支付 us$80.00(in 客户尚未确认。');
INSERT INTO "gatewright_requests" VALUES(13,'req_fad4a9661cebd7727fb3',8,'confirmation','approved',NULL,1772409540000371,'{"workflow":"retry","node":"confirm","text":"Pay $400.00 for retry (in full)\nReply YES to go ahead, or NO to stop.","payload":{"bill":"retry","amount":"400","note":"in full","version":0},"expires_at":1772495940000371,"closed_at":1772409540000388,"closed_by":"ann"}',1772495940000371,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(14,'req_3218156c7c0529f864b3',8,'approval','approved','supervisor',1772409540000397,'{"workflow":"retry","node":"approve_supervisor","text":"Pay $400.00 for retry (in full)","payload":{"bill":"retry","amount":"400","note":"in full","version":0},"votes":[{"actor":"sue","at":"2026-03-01T23:59:00.000407Z"}],"translations":{"zh":"为 retry 支付 US$400.00（in full）"},"expires_at":1773014340000397,"closed_at":1772409540000408,"closed_by":"sue"}',1773014340000397,NULL,'ann pay $400.00 for retry (in full) 为 支付 us$400.00(in');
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
INSERT INTO "gatewright_runs" VALUES(1,'return','6e76ddac','51fbed09','return','wait_parcel','waiting',1772409540000044,'parcel','A',1775001540000044,0,1);
INSERT INTO "gatewright_runs" VALUES(2,'exchange','w_913265f3baaeaa205306-2','b2aac4a9','exchange','charge','stuck',1772409540000250,NULL,NULL,NULL,NULL,0);
INSERT INTO "gatewright_runs" VALUES(3,'suspended','5617b176:due.pay_bill','5617b176','pay','due.pay_bill','suspended',1772409540000291,NULL,NULL,NULL,NULL,0);
INSERT INTO "gatewright_runs" VALUES(4,'retry','3eea7d76:look_up_bill','3eea7d76','retry','look_up_bill','stuck',1772409540000423,NULL,NULL,NULL,NULL,0);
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
INSERT INTO "gatewright_suspensions" VALUES(1,'pay','sue',1772409540000252,NULL,NULL,NULL);
CREATE TABLE gatewright_turns (
    conversation TEXT NOT NULL,
    key TEXT NOT NULL,
    digest TEXT NOT NULL,
    erased_at BIGINT,
    turn TEXT NOT NULL,
    PRIMARY KEY (conversation, key)
);
INSERT INTO "gatewright_turns" VALUES('return','req_4c828ca1ba8c8c243f5b','aede59932fb37872',NULL,'{"conversation":"return","replies":["“Return” is waiting for “The parcel arrives”, until Mar 31, 2026 at the latest. I''ll tell you here."],"writes":[{"key":"w_4c828ca1ba8c8c243f5b","workflow":"return","name":"send_label","payload":{"order":"A","amount":"100"},"result":"A"}]}');
INSERT INTO "gatewright_turns" VALUES('votes','req_2956122539ec92dcac84','aede59932fb37872',NULL,'{"conversation":"votes","replies":["“Votes” needs approval from our staff first. I''ll tell you here when they decide."],"pending":[{"id":"req_e45aad98e045e44cb803","conversation":"votes","user":"ann","kind":"approval","workflow":"votes","node":"approve_supervisor","text":"Pay $400.00 for votes (in full)","payload":{"bill":"votes","amount":"400","note":"in full","version":0},"role":"supervisor","count":2,"translations":{"zh":"为 votes 支付 US$400.00（in full）"},"created_at":"2026-03-01T23:59:00.000091Z","expires_at":"2026-03-08T23:59:00.000091Z"}]}');
INSERT INTO "gatewright_turns" VALUES('votes','req_e45aad98e045e44cb803:26e1b5f251f35145','26e1b5f251f35145',NULL,'{"conversation":"votes","replies":["“Votes” has 1 of the 2 approvals that it needs."],"pending":[{"id":"req_e45aad98e045e44cb803","conversation":"votes","user":"ann","kind":"approval","workflow":"votes","node":"approve_supervisor","text":"Pay $400.00 for votes (in full)","payload":{"bill":"votes","amount":"400","note":"in full","version":0},"role":"supervisor","count":2,"votes":[{"actor":"sue","at":"2026-03-01T23:59:00.000101Z"}],"translations":{"zh":"为 votes 支付 US$400.00（in full）"},"created_at":"2026-03-01T23:59:00.000091Z","expires_at":"2026-03-08T23:59:00.000091Z"}]}');
INSERT INTO "gatewright_turns" VALUES('offer','req_87a047f2c5a5e9b60fa9','aede59932fb37872',NULL,'{"conversation":"offer","replies":["“Offer” needs approval from our staff first. I''ll tell you here when they decide."],"pending":[{"id":"req_79d615a7e598b3c7747e","conversation":"offer","user":"ann","kind":"approval","workflow":"offer","node":"approve_supervisor","text":"Pay $400.00 for offer (in full)","fields":[{"name":"amount","label":"Amount","type":"number","value":"400","required":false}],"payload":{"bill":"offer","amount":"400","note":"in full","version":0},"role":"supervisor","translations":{"zh":"为 offer 支付 US$400.00（in full）"},"created_at":"2026-03-01T23:59:00.000147Z","expires_at":"2026-03-08T23:59:00.000147Z"}]}');
INSERT INTO "gatewright_turns" VALUES('offer','req_79d615a7e598b3c7747e','04a7272b020370e1',NULL,'{"conversation":"offer","replies":["Our staff can''t approve “Offer” as it was, but have made you another offer.","Was: Pay $400.00 for offer (in full)\nNow: Pay $300.00 for offer (in full)","Pay $300.00 for offer (in full)\nReply YES to go ahead, or NO to stop."],"waiting":{"id":"req_81c9d5baa16efefb037e","conversation":"offer","user":"ann","kind":"confirmation","workflow":"offer","node":"confirm","text":"Pay $300.00 for offer (in full)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"offer"}],"payload":{"bill":"offer","amount":"300","note":"in full","version":0},"created_at":"2026-03-01T23:59:00.000175Z","expires_at":"2026-03-02T23:59:00.000175Z"}}');
INSERT INTO "gatewright_turns" VALUES('exchange','req_913265f3baaeaa205306','aede59932fb37872',NULL,'{"conversation":"exchange","replies":["This was done: Reserve.","I can''t tell whether “Charge” went through. Our staff will check, and I''ll tell you here. Please don''t ask for it again meanwhile."],"writes":[{"key":"w_913265f3baaeaa205306","workflow":"exchange","name":"reserve","payload":{"order":"C","sku":"lamp"},"result":{"number":7}}],"pending":[{"id":"req_9098b70c9d6d0b3caa8a","conversation":"exchange","user":"ann","kind":"unknown_outcome","workflow":"exchange","node":"charge","text":"Send a lamp\nCheck whether “Charge” happened. Its key is w_913265f3baaeaa205306-2.\nIt is one of several writes, all or none. If it happened, give what it returned, and the rest follow. If not, those before it are undone.","payload":{"order":"C","sku":"lamp"},"role":"supervisor","translations":{"zh":"Send a lamp\n请核实“Charge”是否已执行。幂等键：w_913265f3baaeaa205306-2。\n它属于一组全做或全不做的写入。若已执行，请提供其返回结果，其余写入将继续；若未执行，此前的写入将被撤销。"},"created_at":"2026-03-01T23:59:00.000244Z"}]}');
INSERT INTO "gatewright_turns" VALUES('suspended','req_e904e27ee816fd46bdef','aede59932fb37872',NULL,'{"conversation":"suspended","replies":["“Pay” is on hold on our side. I''ll carry on as soon as I can, and tell you here."]}');
INSERT INTO "gatewright_turns" VALUES('retry','req_fad4a9661cebd7727fb3','aede59932fb37872',NULL,'{"conversation":"retry","replies":["“Retry” needs approval from our staff first. I''ll tell you here when they decide."],"pending":[{"id":"req_3218156c7c0529f864b3","conversation":"retry","user":"ann","kind":"approval","workflow":"retry","node":"approve_supervisor","text":"Pay $400.00 for retry (in full)","payload":{"bill":"retry","amount":"400","note":"in full","version":0},"role":"supervisor","translations":{"zh":"为 retry 支付 US$400.00（in full）"},"created_at":"2026-03-01T23:59:00.000397Z","expires_at":"2026-03-08T23:59:00.000397Z"}]}');
INSERT INTO "gatewright_turns" VALUES('retry','req_3218156c7c0529f864b3','26e1b5f251f35145',NULL,'{"conversation":"retry","replies":["I can''t finish “Retry” just now. I''ll try again shortly, and tell you here."]}');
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
