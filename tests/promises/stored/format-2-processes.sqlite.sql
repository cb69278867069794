BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'gatewright','format_1','2026-12-29 05:19:08.620766+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'gatewright','format_2','2026-12-29 05:19:08.622913+00:00');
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
INSERT INTO "gatewright_conversations" VALUES(1,'return','ann',3,11,1772409540000053,1,1773014340000046,'{"version":2,"runs":[{"id":"74c1dc8a","workflow":"return","title":"Return","at":1772409540.000001,"status":"waiting","waits_for":{"kind":"event","id":"edb40fe6","name":"parcel","key":"A","since":"2026-03-01T23:59:00.000046Z","until":"2026-03-31T23:59:00.000046Z","remind_at":"2026-03-08T23:59:00.000046Z"},"position":"wait_parcel","shape":"4042963ea155","answers":{"order":{"value":"A","at":1772409540.000001}},"results":{"order":{"value":"A","at":1772409540.000001},"look_up_order":{"value":{"order":"A","amount":"100"},"at":1772409540.000001},"send_label":{"value":"A","at":1772409540.000042}},"attempts":[{"key":"w_62d576e1d4beb58ba9e4","node":"send_label","action":"Send a label","status":"done","resource":"A","payload":{"value":{"order":"A","amount":"100"},"at":1772409540.000001},"digest":"1:c3ae65aa403e9088564781b55356f12a","began":1772409540.000036,"key_lifetime":"PT12H","sent":1,"settled":["order","order","look_up_order","send_label"]}],"last_wait":{"node":"wait_parcel","settled":["order","order","look_up_order","send_label","wait_parcel"],"writes":1},"ahead":["wait_parcel","parcel.pay_refund"],"consent":{"spent":{"confirm":{"request":"req_62d576e1d4beb58ba9e4","digest":"1:c1ee92ce6e95a1babb9064140d2ea34b","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_refund","send_label"]}}}}}],"language":"en","recent":[["assistant","Return A for 100\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","“Return” is waiting for “The parcel arrives”, until Mar 31, 2026 at the latest. I''ll tell you here."]],"known":{"order":"A"}}');
INSERT INTO "gatewright_conversations" VALUES(2,'votes','ann',3,11,1772409540000113,1,1773014340000096,'{"version":2,"runs":[{"id":"002b10dc","workflow":"votes","title":"Votes","at":1772409540.000057,"after_signal":1,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_075d12df3bf454bd2dfe","conversation":"votes","user":"ann","kind":"approval","workflow":"votes","node":"approve_supervisor","text":"Pay $400.00 for votes (in full)","payload":{"bill":"votes","amount":"400","note":"in full","version":0},"role":"supervisor","count":2,"votes":[{"actor":"sue","at":"2026-03-01T23:59:00.000107Z"}],"translations":{"zh":"为 votes 支付 US$400.00（in full）"},"created_at":"2026-03-01T23:59:00.000096Z","expires_at":"2026-03-08T23:59:00.000096Z"},"subject":"1:7012f284f0d6e7d39b767c05b71ead34","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}},"position":"approve_supervisor","shape":"df277f5c389a","answers":{"bill":{"value":"votes","at":1772409540.000057}},"results":{"bill":{"value":"votes","at":1772409540.000057},"look_up_bill":{"value":{"id":"votes","amount":"400","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000057},"in_full":{"value":{"bill":"votes","amount":"400","note":"in full","version":0},"at":1772409540.000057}},"consent":{"yeses":{"confirm":{"request":"req_4baa1b80c6ae492fa7d5","digest":"1:7012f284f0d6e7d39b767c05b71ead34","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}}},"demands":{"approve_supervisor":{"role":"supervisor","count":2,"expires":"P7D","digest":"1:7012f284f0d6e7d39b767c05b71ead34","operations":["pay_bill"]}}},"dialogue":{"shown":"Pay $400.00 for votes (in full)"}}],"language":"en","recent":[["assistant","Pay $400.00 for votes (in full)\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","“Votes” needs approval from our staff first. I''ll tell you here when they decide."],["assistant","“Votes” has 1 of the 2 approvals that it needs."]]}');
INSERT INTO "gatewright_conversations" VALUES(3,'offer','ann',3,17,1772409540000193,1,1772495940000185,'{"version":2,"runs":[{"id":"c784e7a0","workflow":"offer","title":"Offer","at":1772409540.000116,"after_signal":1,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_9ec2b6507bb040e8554d","conversation":"offer","user":"ann","kind":"confirmation","workflow":"offer","node":"confirm","text":"Pay $300.00 for offer (in full)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"offer"}],"payload":{"bill":"offer","amount":"300","note":"in full","version":0},"created_at":"2026-03-01T23:59:00.000185Z","expires_at":"2026-03-02T23:59:00.000185Z"},"subject":"1:4eda585afcdc4e13946598c044239ae6","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}},"position":"confirm","shape":"df277f5c389a","answers":{"bill":{"value":"offer","at":1772409540.000116}},"results":{"bill":{"value":"offer","at":1772409540.000116},"look_up_bill":{"value":{"id":"offer","amount":"400","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000116},"in_full":{"value":{"bill":"offer","amount":"400","note":"in full","version":0},"at":1772409540.000116},"confirm":{"value":{"bill":"offer","amount":"300","note":"in full","version":0},"at":1772409540.000116}},"consent":{"yeses":{"approve_supervisor":{"request":"req_2c7b401b4ab84f1e7e40","digest":"1:4eda585afcdc4e13946598c044239ae6","role":"supervisor","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]},"votes":[{"actor":"sue","at":"2026-03-01T23:59:00.000174Z"}]}},"amendments":{"confirm":[{"gate":"approve_supervisor","changes":{"amount":"300"},"digest":"1:565563939003e64d45e977be8dbd37c5","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}}]},"demands":{"approve_supervisor":{"role":"supervisor","expires":"P7D","digest":"1:4eda585afcdc4e13946598c044239ae6","operations":["pay_bill"]}}},"dialogue":{"shown":"Pay $300.00 for offer (in full)"}}],"language":"en","recent":[["assistant","Pay $400.00 for offer (in full)\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","“Offer” needs approval from our staff first. I''ll tell you here when they decide."],["assistant","Our staff can''t approve “Offer” as it was, but have made you another offer."],["assistant","Was: Pay $400.00 for offer (in full)\nNow: Pay $300.00 for offer (in full)"],["assistant","Pay $300.00 for offer (in full)\nReply YES to go ahead, or NO to stop."]],"shown":{"request":"req_9ec2b6507bb040e8554d","first":true}}');
INSERT INTO "gatewright_conversations" VALUES(4,'exchange','ann',4,14,1772409540000264,1,NULL,'{"version":2,"runs":[{"id":"030839be","workflow":"exchange","title":"Exchange","at":1772409540.000196,"after_signal":1,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_b6149f1196e0c53a44cd","conversation":"exchange","user":"ann","kind":"unknown_outcome","workflow":"exchange","node":"charge","text":"Send a lamp\nCheck whether “Charge” happened. Its key is w_9cb246e62a6cc2313b8a-2.\nIt is one of several writes, all or none. If it happened, give what it returned, and the rest follow. If not, those before it are undone.","payload":{"order":"C","sku":"lamp"},"role":"supervisor","translations":{"zh":"Send a lamp\n请核实“Charge”是否已执行。幂等键：w_9cb246e62a6cc2313b8a-2。\n它属于一组全做或全不做的写入。若已执行，请提供其返回结果，其余写入将继续；若未执行，此前的写入将被撤销。"},"created_at":"2026-03-01T23:59:00.000258Z"},"subject":"w_9cb246e62a6cc2313b8a-2"},"position":"charge","shape":"3e0674c92d71","answers":{"order":{"value":"C","at":1772409540.000196}},"results":{"order":{"value":"C","at":1772409540.000196},"look_up":{"value":{"order":"C","sku":"lamp"},"at":1772409540.000196},"reserve":{"value":{"number":7},"at":1772409540.000239}},"attempts":[{"key":"w_9cb246e62a6cc2313b8a","node":"reserve","action":"Reserve","status":"done","payload":{"value":{"order":"C","sku":"lamp"},"at":1772409540.000196},"digest":"1:fd76f13fb1cab942cb399c1ce82eb7ac","began":1772409540.000233,"key_lifetime":"PT12H","sent":1,"settled":["order","order","look_up","reserve"]},{"key":"w_9cb246e62a6cc2313b8a-2","node":"charge","action":"Charge","status":"unknown","payload":{"value":{"order":"C","sku":"lamp"},"at":1772409540.000196},"digest":"1:fd76f13fb1cab942cb399c1ce82eb7ac","began":1772409540.000244,"key_lifetime":"PT12H","sent":1,"settled":["order","order","look_up","reserve","charge"]}],"block":{"key":"w_9cb246e62a6cc2313b8a","writes":["reserve","charge","ship"],"resources":["order:C","stock:lamp"]},"consent":{"spent":{"confirm":{"request":"req_9cb246e62a6cc2313b8a","digest":"1:e3740fdee11dd6f3b6689b554a39a6df","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["charge","reserve","ship"]}}}}}],"language":"en","recent":[["assistant","Send a lamp\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","This was done: Reserve."],["assistant","I can''t tell whether “Charge” went through. Our staff will check, and I''ll tell you here. Please don''t ask for it again meanwhile."]]}');
INSERT INTO "gatewright_conversations" VALUES(5,'suspended','ann',2,9,1772409540000308,1,NULL,'{"version":2,"runs":[{"id":"6219b8be","workflow":"pay","title":"Pay","at":1772409540.000268,"after_signal":1,"status":"waiting","waits_for":{"kind":"resume","node":"due.pay_bill"},"position":"due.pay_bill","shape":"d32616dd0c82","answers":{"bill":{"value":"suspended","at":1772409540.000268},"note":{"value":"rent","at":1772409540.000268}},"results":{"bill":{"value":"suspended","at":1772409540.000268},"look_up_bill":{"value":{"id":"suspended","amount":"400","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.000268},"bill_state":{"value":{"bill":{"id":"suspended","amount":"400","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0}},"case":"Due","at":1772409540.000268},"due.note":{"value":"rent","at":1772409540.000268},"due.draft_payment":{"value":{"bill":"suspended","amount":"400","note":"rent","version":0},"at":1772409540.000268}},"consent":{"yeses":{"due.confirm":{"request":"req_7b173331bc076aee21ff","digest":"1:ad85947be37efffbe8e16f2f0c614b42","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}}}},"dialogue":{"shown":"Pay $400.00 for suspended (rent)"}}],"language":"en","recent":[["assistant","Pay $400.00 for suspended (rent)\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","“Pay” is on hold on our side. I''ll carry on as soon as I can, and tell you here."]],"known":{"bill":"suspended"}}');
INSERT INTO "gatewright_conversations" VALUES(6,'record','ann',1,4,1772409540000328,1,1772495940000319,'{"version":2,"runs":[{"id":"1630cfba","workflow":"join","title":"Join","at":1772409540.00031,"after_signal":1,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_1e061877a2239aab68e6","conversation":"record","user":"ann","kind":"question","workflow":"join","node":"reader","text":"Born?","slot":"reader","fields":[{"name":"reader","label":"For whom?","type":"record","value":{"name":"Ann"},"fields":[{"name":"name","label":"Name"},{"name":"born","label":"Born","type":"date"}]}],"created_at":"2026-03-01T23:59:00.000319Z","expires_at":"2026-03-02T23:59:00.000319Z"},"subject":"reader"},"position":"reader","shape":"491ec123dd02","dialogue":{"drafts":{"reader":{"name":"Ann"}},"asks_part":"reader.born"}}],"recent":[["assistant","Born?"]],"shown":{"request":"req_1e061877a2239aab68e6","first":true}}');
INSERT INTO "gatewright_conversations" VALUES(7,'floor','ann',3,11,1772409540000376,1,1772411340000374,'{"version":2,"runs":[{"id":"cbbf6b1d","workflow":"votes","title":"Votes","at":1772409540.00033,"after_signal":1,"status":"waiting","waits_for":{"kind":"person","request":{"id":"req_f9206b0b0b2773350725","conversation":"floor","user":"ann","kind":"confirmation","workflow":"votes","node":"confirm","text":"Pay $80.00 for B-1 (in full)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"B-1"}],"payload":{"bill":"B-1","amount":"80.00","note":"in full","version":0},"created_at":"2026-03-01T23:59:00.000341Z","expires_at":"2026-03-02T23:59:00.000341Z"},"subject":"1:9431ab6358c7c267bf23e5c2d20b2926","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}},"position":"confirm","shape":"df277f5c389a","answers":{"bill":{"value":"B-1","at":1772409540.00033}},"results":{"bill":{"value":"B-1","at":1772409540.00033},"look_up_bill":{"value":{"id":"B-1","amount":"80.00","status":"due","lines":["red lamp","blue kettle","green chair"],"version":0},"at":1772409540.00033},"in_full":{"value":{"bill":"B-1","amount":"80.00","note":"in full","version":0},"at":1772409540.00033}},"consent":{"demands":{"approve_supervisor":{"role":"supervisor","count":2,"expires":"P7D","digest":"1:9431ab6358c7c267bf23e5c2d20b2926","operations":["pay_bill"]}}},"dialogue":{"shown":"Pay $80.00 for B-1 (in full)"}}],"recent":[["assistant","Pay $80.00 for B-1 (in full)\nReply YES to go ahead, or NO to stop."],["assistant","I''ve asked a person to take over. They will answer you here."],["assistant","Pay $80.00 for B-1 (in full)\nReply YES to go ahead, or NO to stop."],["staff","What happened?"]],"handovers":[{"id":"req_469eb2e851f5a67d45a2","conversation":"floor","user":"ann","kind":"handover","workflow":"person","text":"ann needs a person.\nThey are in the middle of “Votes”:\nPay $80.00 for B-1 (in full)\nThey have not confirmed this yet.","role":"supervisor","translations":{"zh":"ann 需要人工协助。\n客户正在办理“Votes”：\n为 B-1 支付 US$80.00（in full）\n客户尚未确认。"},"taken_by":"sue","created_at":"2026-03-01T23:59:00.000358Z"}],"floor":{"request":"req_469eb2e851f5a67d45a2","until":"2026-03-02T00:29:00.000374Z"}}');
INSERT INTO "gatewright_conversations" VALUES(8,'retry','ann',3,15,1772409540000445,1,1772409540000445,'{"version":2,"runs":[{"id":"b9b6b573","workflow":"retry","title":"Retry","at":1772409540.000379,"after_signal":1,"status":"waiting","waits_for":{"kind":"retry","node":"look_up_bill"},"shape":"df277f5c389a","answers":{"bill":{"value":"retry","at":1772409540.000379}},"results":{"bill":{"value":"retry","at":1772409540.000379}},"consent":{"yeses":{"confirm":{"request":"req_3af8fdeef1c50338c326","digest":"1:ca1addae185f76681b5ca80eb2a093d2","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]}},"approve_supervisor":{"request":"req_a62f302a5f11b303b7bb","digest":"1:ca1addae185f76681b5ca80eb2a093d2","role":"supervisor","terms":{"classes":"74234e98afe7498fb5daf1f36ac2d78a","zones":"74234e98afe7498fb5daf1f36ac2d78a","operations":["pay_bill"]},"votes":[{"actor":"sue","at":"2026-03-01T23:59:00.000429Z"}]}},"demands":{"approve_supervisor":{"role":"supervisor","expires":"P7D","digest":"1:ca1addae185f76681b5ca80eb2a093d2","operations":["pay_bill"]}}},"dialogue":{"shown":"Pay $400.00 for retry (in full)"}}],"language":"en","recent":[["assistant","Pay $400.00 for retry (in full)\nReply YES to go ahead, or NO to stop."],["user","yes"],["assistant","“Retry” needs approval from our staff first. I''ll tell you here when they decide."],["assistant","I can''t finish “Retry” just now. I''ll try again shortly, and tell you here."]]}');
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
INSERT INTO "gatewright_events" VALUES(268435457,1772409540000006,'run_started','{"workflow":"return","run":"74c1dc8a"}');
INSERT INTO "gatewright_events" VALUES(268435458,1772409540000014,'request_opened','{"request":"req_62d576e1d4beb58ba9e4","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(268435459,1772409540000015,'path','{"workflow":"return","run":"74c1dc8a","steps":[["order","next"],["look_up_order","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(268435460,1772409540000018,'message','{"role":"assistant","text":"Return A for 100\nReply YES to go ahead, or NO to stop.","request":"req_62d576e1d4beb58ba9e4"}');
INSERT INTO "gatewright_events" VALUES(268435461,1772409540000027,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(268435462,1772409540000032,'request_closed','{"request":"req_62d576e1d4beb58ba9e4","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(268435463,1772409540000037,'write_started','{"key":"w_62d576e1d4beb58ba9e4","workflow":"return","node":"send_label","payload":{"order":"A","amount":"100"},"requests":["req_62d576e1d4beb58ba9e4"]}');
INSERT INTO "gatewright_events" VALUES(268435464,1772409540000044,'write_finished','{"key":"w_62d576e1d4beb58ba9e4","status":"done","result":"A"}');
INSERT INTO "gatewright_events" VALUES(268435465,1772409540000047,'wait_started','{"workflow":"return","run":"74c1dc8a","node":"wait_parcel","name":"parcel","key":"A","until":"2026-03-31T23:59:00.000046+00:00"}');
INSERT INTO "gatewright_events" VALUES(268435466,1772409540000051,'message','{"role":"assistant","text":"“Return” is waiting for “The parcel arrives”, until Mar 31, 2026 at the latest. I''ll tell you here."}');
INSERT INTO "gatewright_events" VALUES(268435467,1772409540000052,'path','{"workflow":"return","run":"74c1dc8a","steps":[["confirm","yes"],["send_label","next"]],"waits":"wait_parcel"}');
INSERT INTO "gatewright_events" VALUES(536870913,1772409540000062,'run_started','{"workflow":"votes","run":"002b10dc"}');
INSERT INTO "gatewright_events" VALUES(536870914,1772409540000070,'request_opened','{"request":"req_4baa1b80c6ae492fa7d5","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(536870915,1772409540000071,'path','{"workflow":"votes","run":"002b10dc","steps":[["bill","next"],["look_up_bill","next"],["in_full","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(536870916,1772409540000074,'message','{"role":"assistant","text":"Pay $400.00 for votes (in full)\nReply YES to go ahead, or NO to stop.","request":"req_4baa1b80c6ae492fa7d5"}');
INSERT INTO "gatewright_events" VALUES(536870917,1772409540000083,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(536870918,1772409540000088,'request_closed','{"request":"req_4baa1b80c6ae492fa7d5","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(536870919,1772409540000095,'message','{"role":"assistant","text":"“Votes” needs approval from our staff first. I''ll tell you here when they decide."}');
INSERT INTO "gatewright_events" VALUES(536870920,1772409540000099,'request_opened','{"request":"req_075d12df3bf454bd2dfe","kind":"approval","role":"supervisor","text":"Pay $400.00 for votes (in full)"}');
INSERT INTO "gatewright_events" VALUES(536870921,1772409540000101,'path','{"workflow":"votes","run":"002b10dc","steps":[["confirm","yes"],["bill","next"],["look_up_bill","next"],["in_full","next"],["confirm","yes"]],"waits":"approve_supervisor"}');
INSERT INTO "gatewright_events" VALUES(536870922,1772409540000108,'voted','{"request":"req_075d12df3bf454bd2dfe","by":"sue","votes":1,"count":2}');
INSERT INTO "gatewright_events" VALUES(536870923,1772409540000111,'message','{"role":"assistant","text":"“Votes” has 1 of the 2 approvals that it needs."}');
INSERT INTO "gatewright_events" VALUES(805306369,1772409540000121,'run_started','{"workflow":"offer","run":"c784e7a0"}');
INSERT INTO "gatewright_events" VALUES(805306370,1772409540000129,'request_opened','{"request":"req_725459203b6046dadebf","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(805306371,1772409540000130,'path','{"workflow":"offer","run":"c784e7a0","steps":[["bill","next"],["look_up_bill","next"],["in_full","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(805306372,1772409540000133,'message','{"role":"assistant","text":"Pay $400.00 for offer (in full)\nReply YES to go ahead, or NO to stop.","request":"req_725459203b6046dadebf"}');
INSERT INTO "gatewright_events" VALUES(805306373,1772409540000142,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(805306374,1772409540000147,'request_closed','{"request":"req_725459203b6046dadebf","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(805306375,1772409540000155,'message','{"role":"assistant","text":"“Offer” needs approval from our staff first. I''ll tell you here when they decide."}');
INSERT INTO "gatewright_events" VALUES(805306376,1772409540000159,'request_opened','{"request":"req_2c7b401b4ab84f1e7e40","kind":"approval","role":"supervisor","text":"Pay $400.00 for offer (in full)"}');
INSERT INTO "gatewright_events" VALUES(805306377,1772409540000161,'path','{"workflow":"offer","run":"c784e7a0","steps":[["confirm","yes"],["bill","next"],["look_up_bill","next"],["in_full","next"],["confirm","yes"]],"waits":"approve_supervisor"}');
INSERT INTO "gatewright_events" VALUES(805306378,1772409540000169,'amended','{"request":"req_2c7b401b4ab84f1e7e40","by":"sue","changes":{"amount":"300"},"payload":{"bill":"offer","amount":"300","note":"in full","version":0}}');
INSERT INTO "gatewright_events" VALUES(805306379,1772409540000171,'request_closed','{"request":"req_2c7b401b4ab84f1e7e40","kind":"approval","status":"amended","by":"sue","how":"decide"}');
INSERT INTO "gatewright_events" VALUES(805306380,1772409540000173,'voided','{"request":"req_725459203b6046dadebf"}');
INSERT INTO "gatewright_events" VALUES(805306381,1772409540000176,'message','{"role":"assistant","text":"Our staff can''t approve “Offer” as it was, but have made you another offer."}');
INSERT INTO "gatewright_events" VALUES(805306382,1772409540000183,'message','{"role":"assistant","text":"Was: Pay $400.00 for offer (in full)\nNow: Pay $300.00 for offer (in full)"}');
INSERT INTO "gatewright_events" VALUES(805306383,1772409540000187,'request_opened','{"request":"req_9ec2b6507bb040e8554d","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(805306384,1772409540000188,'path','{"workflow":"offer","run":"c784e7a0","steps":[["bill","next"],["look_up_bill","next"],["in_full","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(805306385,1772409540000191,'message','{"role":"assistant","text":"Pay $300.00 for offer (in full)\nReply YES to go ahead, or NO to stop.","request":"req_9ec2b6507bb040e8554d"}');
INSERT INTO "gatewright_events" VALUES(1073741825,1772409540000201,'run_started','{"workflow":"exchange","run":"030839be"}');
INSERT INTO "gatewright_events" VALUES(1073741826,1772409540000209,'request_opened','{"request":"req_9cb246e62a6cc2313b8a","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(1073741827,1772409540000210,'path','{"workflow":"exchange","run":"030839be","steps":[["order","next"],["look_up","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(1073741828,1772409540000213,'message','{"role":"assistant","text":"Send a lamp\nReply YES to go ahead, or NO to stop.","request":"req_9cb246e62a6cc2313b8a"}');
INSERT INTO "gatewright_events" VALUES(1073741829,1772409540000222,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(1073741830,1772409540000227,'request_closed','{"request":"req_9cb246e62a6cc2313b8a","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(1073741831,1772409540000234,'write_started','{"key":"w_9cb246e62a6cc2313b8a","workflow":"exchange","node":"reserve","payload":{"order":"C","sku":"lamp"},"requests":["req_9cb246e62a6cc2313b8a"]}');
INSERT INTO "gatewright_events" VALUES(1073741832,1772409540000241,'write_finished','{"key":"w_9cb246e62a6cc2313b8a","status":"done","result":{"number":7}}');
INSERT INTO "gatewright_events" VALUES(1073741833,1772409540000245,'write_started','{"key":"w_9cb246e62a6cc2313b8a-2","workflow":"exchange","node":"charge","payload":{"order":"C","sku":"lamp"},"requests":[]}');
INSERT INTO "gatewright_events" VALUES(1073741834,1772409540000252,'message','{"role":"assistant","text":"This was done: Reserve."}');
INSERT INTO "gatewright_events" VALUES(1073741835,1772409540000255,'message','{"role":"assistant","text":"I can''t tell whether “Charge” went through. Our staff will check, and I''ll tell you here. Please don''t ask for it again meanwhile."}');
INSERT INTO "gatewright_events" VALUES(1073741836,1772409540000257,'write_finished','{"key":"w_9cb246e62a6cc2313b8a-2","status":"unknown","result":null}');
INSERT INTO "gatewright_events" VALUES(1073741837,1772409540000261,'request_opened','{"request":"req_b6149f1196e0c53a44cd","kind":"unknown_outcome","role":"supervisor","text":"Send a lamp\nCheck whether “Charge” happened. Its key is w_9cb246e62a6cc2313b8a-2.\nIt is one of several writes, all or none. If it happened, give what it returned, and the rest follow. If not, those before it are undone."}');
INSERT INTO "gatewright_events" VALUES(1073741838,1772409540000263,'path','{"workflow":"exchange","run":"030839be","steps":[["confirm","yes"],["reserve","next"]],"waits":"charge"}');
INSERT INTO "gatewright_events" VALUES(1342177281,1772409540000275,'run_started','{"workflow":"pay","run":"6219b8be"}');
INSERT INTO "gatewright_events" VALUES(1342177282,1772409540000283,'request_opened','{"request":"req_7b173331bc076aee21ff","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(1342177283,1772409540000284,'path','{"workflow":"pay","run":"6219b8be","steps":[["bill","next"],["look_up_bill","next"],["bill_state","next"],["on_bill_state","due"],["due.note","next"],["due.draft_payment","next"]],"waits":"due.confirm"}');
INSERT INTO "gatewright_events" VALUES(1342177284,1772409540000288,'message','{"role":"assistant","text":"Pay $400.00 for suspended (rent)\nReply YES to go ahead, or NO to stop.","request":"req_7b173331bc076aee21ff"}');
INSERT INTO "gatewright_events" VALUES(1342177285,1772409540000297,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(1342177286,1772409540000302,'request_closed','{"request":"req_7b173331bc076aee21ff","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(1342177287,1772409540000304,'run_suspended','{"workflow":"pay","run":"6219b8be","node":"due.pay_bill","by":"sue"}');
INSERT INTO "gatewright_events" VALUES(1342177288,1772409540000306,'message','{"role":"assistant","text":"“Pay” is on hold on our side. I''ll carry on as soon as I can, and tell you here."}');
INSERT INTO "gatewright_events" VALUES(1342177289,1772409540000307,'path','{"workflow":"pay","run":"6219b8be","steps":[["due.confirm","yes"],["due.approve_supervisor","not_needed"]],"waits":"due.pay_bill"}');
INSERT INTO "gatewright_events" VALUES(1610612737,1772409540000315,'run_started','{"workflow":"join","run":"1630cfba"}');
INSERT INTO "gatewright_events" VALUES(1610612738,1772409540000321,'request_opened','{"request":"req_1e061877a2239aab68e6","kind":"question"}');
INSERT INTO "gatewright_events" VALUES(1610612739,1772409540000322,'path','{"workflow":"join","run":"1630cfba","steps":[],"waits":"reader"}');
INSERT INTO "gatewright_events" VALUES(1610612740,1772409540000327,'message','{"role":"assistant","text":"Born?","request":"req_1e061877a2239aab68e6"}');
INSERT INTO "gatewright_events" VALUES(1879048193,1772409540000335,'run_started','{"workflow":"votes","run":"cbbf6b1d"}');
INSERT INTO "gatewright_events" VALUES(1879048194,1772409540000343,'request_opened','{"request":"req_f9206b0b0b2773350725","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(1879048195,1772409540000344,'path','{"workflow":"votes","run":"cbbf6b1d","steps":[["bill","next"],["look_up_bill","next"],["in_full","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(1879048196,1772409540000347,'message','{"role":"assistant","text":"Pay $80.00 for B-1 (in full)\nReply YES to go ahead, or NO to stop.","request":"req_f9206b0b0b2773350725"}');
INSERT INTO "gatewright_events" VALUES(1879048197,1772409540000353,'run_started','{"workflow":"person","run":"45a7c74c"}');
INSERT INTO "gatewright_events" VALUES(1879048198,1772409540000355,'path','{"workflow":"person","run":"45a7c74c","steps":[["hand_over","next"]],"waits":null}');
INSERT INTO "gatewright_events" VALUES(1879048199,1772409540000356,'run_ended','{"workflow":"person","run":"45a7c74c","outcome":"handed_over","node":null}');
INSERT INTO "gatewright_events" VALUES(1879048200,1772409540000361,'request_opened','{"request":"req_469eb2e851f5a67d45a2","kind":"handover","role":"supervisor","text":"ann needs a person.\nThey are in the middle of “Votes”:\nPay $80.00 for B-1 (in full)\nThey have not confirmed this yet."}');
INSERT INTO "gatewright_events" VALUES(1879048201,1772409540000364,'message','{"role":"assistant","text":"I''ve asked a person to take over. They will answer you here."}');
INSERT INTO "gatewright_events" VALUES(1879048202,1772409540000366,'message','{"role":"assistant","text":"Pay $80.00 for B-1 (in full)\nReply YES to go ahead, or NO to stop.","request":"req_f9206b0b0b2773350725"}');
INSERT INTO "gatewright_events" VALUES(1879048203,1772409540000373,'message','{"role":"staff","text":"What happened?"}');
INSERT INTO "gatewright_events" VALUES(2147483649,1772409540000384,'run_started','{"workflow":"retry","run":"b9b6b573"}');
INSERT INTO "gatewright_events" VALUES(2147483650,1772409540000392,'request_opened','{"request":"req_3af8fdeef1c50338c326","kind":"confirmation"}');
INSERT INTO "gatewright_events" VALUES(2147483651,1772409540000393,'path','{"workflow":"retry","run":"b9b6b573","steps":[["bill","next"],["look_up_bill","next"],["in_full","next"]],"waits":"confirm"}');
INSERT INTO "gatewright_events" VALUES(2147483652,1772409540000396,'message','{"role":"assistant","text":"Pay $400.00 for retry (in full)\nReply YES to go ahead, or NO to stop.","request":"req_3af8fdeef1c50338c326"}');
INSERT INTO "gatewright_events" VALUES(2147483653,1772409540000405,'message','{"role":"user","text":"yes"}');
INSERT INTO "gatewright_events" VALUES(2147483654,1772409540000410,'request_closed','{"request":"req_3af8fdeef1c50338c326","kind":"confirmation","status":"approved","by":"ann","how":"typed"}');
INSERT INTO "gatewright_events" VALUES(2147483655,1772409540000417,'message','{"role":"assistant","text":"“Retry” needs approval from our staff first. I''ll tell you here when they decide."}');
INSERT INTO "gatewright_events" VALUES(2147483656,1772409540000421,'request_opened','{"request":"req_a62f302a5f11b303b7bb","kind":"approval","role":"supervisor","text":"Pay $400.00 for retry (in full)"}');
INSERT INTO "gatewright_events" VALUES(2147483657,1772409540000423,'path','{"workflow":"retry","run":"b9b6b573","steps":[["confirm","yes"],["bill","next"],["look_up_bill","next"],["in_full","next"],["confirm","yes"]],"waits":"approve_supervisor"}');
INSERT INTO "gatewright_events" VALUES(2147483658,1772409540000431,'request_closed','{"request":"req_a62f302a5f11b303b7bb","kind":"approval","status":"approved","by":"sue","how":"decide"}');
INSERT INTO "gatewright_events" VALUES(2147483659,1772409540000435,'refusal','{"workflow":"retry","node":"look_up_bill","code":"exception"}');
INSERT INTO "gatewright_events" VALUES(2147483660,1772409540000437,'path','{"workflow":"retry","run":"b9b6b573","steps":[["approve_supervisor","yes"]],"waits":null}');
INSERT INTO "gatewright_events" VALUES(2147483661,1772409540000439,'refusal','{"workflow":"retry","node":"look_up_bill","code":"exception"}');
INSERT INTO "gatewright_events" VALUES(2147483662,1772409540000441,'path','{"workflow":"retry","run":"b9b6b573","steps":[["bill","next"]],"waits":null}');
INSERT INTO "gatewright_events" VALUES(2147483663,1772409540000443,'message','{"role":"assistant","text":"I can''t finish “Retry” just now. I''ll try again shortly, and tell you here."}');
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
INSERT INTO "gatewright_journal" VALUES(1,'w_62d576e1d4beb58ba9e4','return','return','send_label','A','done',1772409540000043);
INSERT INTO "gatewright_journal" VALUES(2,'w_9cb246e62a6cc2313b8a-resource-1','exchange','exchange','__all_or_none__','order:C','running',1772409540000230);
INSERT INTO "gatewright_journal" VALUES(3,'w_9cb246e62a6cc2313b8a-resource-2','exchange','exchange','__all_or_none__','stock:lamp','running',1772409540000231);
INSERT INTO "gatewright_journal" VALUES(4,'w_9cb246e62a6cc2313b8a','exchange','exchange','reserve',NULL,'done',1772409540000240);
INSERT INTO "gatewright_journal" VALUES(5,'w_9cb246e62a6cc2313b8a-2','exchange','exchange','charge',NULL,'unknown',1772409540000256);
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
INSERT INTO "gatewright_notices" VALUES(1,'msg_c08a171cccb53985b9e2','return','write.finished',1772409540000045,1772409540000045,0,'{"key":"w_62d576e1d4beb58ba9e4","workflow":"return","status":"done"}');
INSERT INTO "gatewright_notices" VALUES(2,'msg_4ee7a65024ed5c30edd2','votes','request.opened',1772409540000100,1772409540000100,0,'{"request":"req_075d12df3bf454bd2dfe","kind":"approval","status":"open","workflow":"votes","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(3,'msg_cf72d9b93c5bf1fd0aca','votes','request.voted',1772409540000109,1772409540000109,0,'{"request":"req_075d12df3bf454bd2dfe","kind":"approval","status":"open","workflow":"votes","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(4,'msg_9d491b89527ef095334b','offer','request.opened',1772409540000160,1772409540000160,0,'{"request":"req_2c7b401b4ab84f1e7e40","kind":"approval","status":"open","workflow":"offer","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(5,'msg_1ac55953c249a20fa617','offer','request.closed',1772409540000172,1772409540000172,0,'{"request":"req_2c7b401b4ab84f1e7e40","kind":"approval","status":"amended","workflow":"offer","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(6,'msg_f4352ad8dffb65e3fe66','exchange','write.finished',1772409540000242,1772409540000242,0,'{"key":"w_9cb246e62a6cc2313b8a","workflow":"exchange","status":"done"}');
INSERT INTO "gatewright_notices" VALUES(7,'msg_a805052ec552fb890f0f','exchange','request.opened',1772409540000262,1772409540000262,0,'{"request":"req_b6149f1196e0c53a44cd","kind":"unknown_outcome","status":"open","workflow":"exchange","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(8,'msg_fc68ec74fdf20dc4fbe7','floor','request.opened',1772409540000362,1772409540000362,0,'{"request":"req_469eb2e851f5a67d45a2","kind":"handover","status":"open","workflow":"person","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(9,'msg_2a1d976d1727b52ae7a7','retry','request.opened',1772409540000422,1772409540000422,0,'{"request":"req_a62f302a5f11b303b7bb","kind":"approval","status":"open","workflow":"retry","role":"supervisor"}');
INSERT INTO "gatewright_notices" VALUES(10,'msg_15b79f051a3bbb7c2d9f','retry','request.closed',1772409540000432,1772409540000432,0,'{"request":"req_a62f302a5f11b303b7bb","kind":"approval","status":"approved","workflow":"retry","role":"supervisor"}');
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
INSERT INTO "gatewright_requests" VALUES(1,'req_62d576e1d4beb58ba9e4',1,'confirmation','approved',NULL,1772409540000012,'{"workflow":"return","node":"confirm","text":"Return A for 100\nReply YES to go ahead, or NO to stop.","payload":{"order":"A","amount":"100"},"expires_at":1772495940000012,"closed_at":1772409540000031,"closed_by":"ann"}',1772495940000012,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(2,'req_4baa1b80c6ae492fa7d5',2,'confirmation','approved',NULL,1772409540000068,'{"workflow":"votes","node":"confirm","text":"Pay $400.00 for votes (in full)\nReply YES to go ahead, or NO to stop.","payload":{"bill":"votes","amount":"400","note":"in full","version":0},"expires_at":1772495940000068,"closed_at":1772409540000087,"closed_by":"ann"}',1772495940000068,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(3,'req_075d12df3bf454bd2dfe',2,'approval','open','supervisor',1772409540000096,'{"workflow":"votes","node":"approve_supervisor","text":"Pay $400.00 for votes (in full)","payload":{"bill":"votes","amount":"400","note":"in full","version":0},"count":2,"votes":[{"actor":"sue","at":"2026-03-01T23:59:00.000107Z"}],"translations":{"zh":"为 votes 支付 US$400.00（in full）"},"expires_at":1773014340000096}',1773014340000096,NULL,'ann pay $400.00 for votes (in full) 为 支付 us$400.00(in');
INSERT INTO "gatewright_requests" VALUES(4,'req_725459203b6046dadebf',3,'confirmation','approved',NULL,1772409540000127,'{"workflow":"offer","node":"confirm","text":"Pay $400.00 for offer (in full)\nReply YES to go ahead, or NO to stop.","payload":{"bill":"offer","amount":"400","note":"in full","version":0},"expires_at":1772495940000127,"closed_at":1772409540000146,"closed_by":"ann"}',1772495940000127,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(5,'req_2c7b401b4ab84f1e7e40',3,'approval','amended','supervisor',1772409540000156,'{"workflow":"offer","node":"approve_supervisor","text":"Pay $400.00 for offer (in full)","payload":{"bill":"offer","amount":"400","note":"in full","version":0},"translations":{"zh":"为 offer 支付 US$400.00（in full）"},"expires_at":1773014340000156,"closed_at":1772409540000170,"closed_by":"sue"}',1773014340000156,NULL,'ann pay $400.00 for offer (in full) 为 支付 us$400.00(in');
INSERT INTO "gatewright_requests" VALUES(6,'req_9ec2b6507bb040e8554d',3,'confirmation','open',NULL,1772409540000185,'{"workflow":"offer","node":"confirm","text":"Pay $300.00 for offer (in full)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"offer"}],"payload":{"bill":"offer","amount":"300","note":"in full","version":0},"expires_at":1772495940000185}',1772495940000185,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(7,'req_9cb246e62a6cc2313b8a',4,'confirmation','approved',NULL,1772409540000207,'{"workflow":"exchange","node":"confirm","text":"Send a lamp\nReply YES to go ahead, or NO to stop.","payload":{"order":"C","sku":"lamp"},"expires_at":1772495940000207,"closed_at":1772409540000226,"closed_by":"ann"}',1772495940000207,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(8,'req_b6149f1196e0c53a44cd',4,'unknown_outcome','open','supervisor',1772409540000258,'{"workflow":"exchange","node":"charge","text":"Send a lamp\nCheck whether “Charge” happened. Its key is w_9cb246e62a6cc2313b8a-2.\nIt is one of several writes, all or none. If it happened, give what it returned, and the rest follow. If not, those before it are undone.","payload":{"order":"C","sku":"lamp"},"translations":{"zh":"Send a lamp\n请核实“Charge”是否已执行。幂等键：w_9cb246e62a6cc2313b8a-2。\n它属于一组全做或全不做的写入。若已执行，请提供其返回结果，其余写入将继续；若未执行，此前的写入将被撤销。"}}',NULL,NULL,'ann send a lamp check whether “charge” happened. its key is w_9cb246e62a6cc2313b8a-2. it one of several writes, all or none. if happened, give what returned, and the rest follow. not, those before are undone. 请核实“charge”是否已执行。幂等键:w_9cb246e62a6cc2313b8a-2。 它属于一组全做或全不做的写入。若已执行,请提供其返回结果,其余写入将继续;若未执行,此前的写入将被撤销。');
INSERT INTO "gatewright_requests" VALUES(9,'req_7b173331bc076aee21ff',5,'confirmation','approved',NULL,1772409540000281,'{"workflow":"pay","node":"due.confirm","text":"Pay $400.00 for suspended (rent)\nReply YES to go ahead, or NO to stop.","payload":{"bill":"suspended","amount":"400","note":"rent","version":0},"expires_at":1772495940000281,"closed_at":1772409540000301,"closed_by":"ann"}',1772495940000281,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(10,'req_1e061877a2239aab68e6',6,'question','open',NULL,1772409540000319,'{"workflow":"join","node":"reader","text":"Born?","slot":"reader","fields":[{"name":"reader","label":"For whom?","type":"record","value":{"name":"Ann"},"fields":[{"name":"name","label":"Name"},{"name":"born","label":"Born","type":"date"}]}],"expires_at":1772495940000319}',1772495940000319,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(11,'req_f9206b0b0b2773350725',7,'confirmation','open',NULL,1772409540000341,'{"workflow":"votes","node":"confirm","text":"Pay $80.00 for B-1 (in full)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"B-1"}],"payload":{"bill":"B-1","amount":"80.00","note":"in full","version":0},"expires_at":1772495940000341}',1772495940000341,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(12,'req_469eb2e851f5a67d45a2',7,'handover','open','supervisor',1772409540000358,'{"workflow":"person","text":"ann needs a person.\nThey are in the middle of “Votes”:\nPay $80.00 for B-1 (in full)\nThey have not confirmed this yet.","translations":{"zh":"ann 需要人工协助。\n客户正在办理“Votes”：\n为 B-1 支付 US$80.00（in full）\n客户尚未确认。"},"taken_by":"sue"}',NULL,NULL,'ann needs a person. they are in the middle of “votes”: pay $80.00 for b-1 (in full) have not confirmed this yet. 需要人工协助。 客户正在办理“votes”: 为 支付 us$80.00(in 客户尚未确认。');
INSERT INTO "gatewright_requests" VALUES(13,'req_3af8fdeef1c50338c326',8,'confirmation','approved',NULL,1772409540000390,'{"workflow":"retry","node":"confirm","text":"Pay $400.00 for retry (in full)\nReply YES to go ahead, or NO to stop.","payload":{"bill":"retry","amount":"400","note":"in full","version":0},"expires_at":1772495940000390,"closed_at":1772409540000409,"closed_by":"ann"}',1772495940000390,NULL,NULL);
INSERT INTO "gatewright_requests" VALUES(14,'req_a62f302a5f11b303b7bb',8,'approval','approved','supervisor',1772409540000418,'{"workflow":"retry","node":"approve_supervisor","text":"Pay $400.00 for retry (in full)","payload":{"bill":"retry","amount":"400","note":"in full","version":0},"votes":[{"actor":"sue","at":"2026-03-01T23:59:00.000429Z"}],"translations":{"zh":"为 retry 支付 US$400.00（in full）"},"expires_at":1773014340000418,"closed_at":1772409540000430,"closed_by":"sue"}',1773014340000418,NULL,'ann pay $400.00 for retry (in full) 为 支付 us$400.00(in');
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
INSERT INTO "gatewright_runs" VALUES(1,'return','edb40fe6','74c1dc8a','return','wait_parcel','waiting',1772409540000046,'parcel','A',1775001540000046,0,1);
INSERT INTO "gatewright_runs" VALUES(2,'exchange','w_9cb246e62a6cc2313b8a-2','030839be','exchange','charge','stuck',1772409540000264,NULL,NULL,NULL,NULL,0);
INSERT INTO "gatewright_runs" VALUES(3,'suspended','6219b8be:due.pay_bill','6219b8be','pay','due.pay_bill','suspended',1772409540000308,NULL,NULL,NULL,NULL,0);
INSERT INTO "gatewright_runs" VALUES(4,'retry','b9b6b573:look_up_bill','b9b6b573','retry','look_up_bill','stuck',1772409540000445,NULL,NULL,NULL,NULL,0);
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
INSERT INTO "gatewright_signals" VALUES(1,'parcel','unmatched','B',1772409540000056,1,'{"condition":"good"}');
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
INSERT INTO "gatewright_suspensions" VALUES(1,'pay','sue',1772409540000267,NULL,NULL,NULL);
CREATE TABLE gatewright_turns (
    conversation TEXT NOT NULL,
    key TEXT NOT NULL,
    digest TEXT NOT NULL,
    erased_at BIGINT,
    turn TEXT NOT NULL,
    PRIMARY KEY (conversation, key)
);
INSERT INTO "gatewright_turns" VALUES('return','req_62d576e1d4beb58ba9e4','aede59932fb37872',NULL,'{"conversation":"return","replies":["“Return” is waiting for “The parcel arrives”, until Mar 31, 2026 at the latest. I''ll tell you here."],"writes":[{"key":"w_62d576e1d4beb58ba9e4","workflow":"return","name":"send_label","payload":{"order":"A","amount":"100"},"result":"A"}]}');
INSERT INTO "gatewright_turns" VALUES('votes','req_4baa1b80c6ae492fa7d5','aede59932fb37872',NULL,'{"conversation":"votes","replies":["“Votes” needs approval from our staff first. I''ll tell you here when they decide."],"pending":[{"id":"req_075d12df3bf454bd2dfe","conversation":"votes","user":"ann","kind":"approval","workflow":"votes","node":"approve_supervisor","text":"Pay $400.00 for votes (in full)","payload":{"bill":"votes","amount":"400","note":"in full","version":0},"role":"supervisor","count":2,"translations":{"zh":"为 votes 支付 US$400.00（in full）"},"created_at":"2026-03-01T23:59:00.000096Z","expires_at":"2026-03-08T23:59:00.000096Z"}]}');
INSERT INTO "gatewright_turns" VALUES('votes','req_075d12df3bf454bd2dfe:26e1b5f251f35145','26e1b5f251f35145',NULL,'{"conversation":"votes","replies":["“Votes” has 1 of the 2 approvals that it needs."],"pending":[{"id":"req_075d12df3bf454bd2dfe","conversation":"votes","user":"ann","kind":"approval","workflow":"votes","node":"approve_supervisor","text":"Pay $400.00 for votes (in full)","payload":{"bill":"votes","amount":"400","note":"in full","version":0},"role":"supervisor","count":2,"votes":[{"actor":"sue","at":"2026-03-01T23:59:00.000107Z"}],"translations":{"zh":"为 votes 支付 US$400.00（in full）"},"created_at":"2026-03-01T23:59:00.000096Z","expires_at":"2026-03-08T23:59:00.000096Z"}]}');
INSERT INTO "gatewright_turns" VALUES('offer','req_725459203b6046dadebf','aede59932fb37872',NULL,'{"conversation":"offer","replies":["“Offer” needs approval from our staff first. I''ll tell you here when they decide."],"pending":[{"id":"req_2c7b401b4ab84f1e7e40","conversation":"offer","user":"ann","kind":"approval","workflow":"offer","node":"approve_supervisor","text":"Pay $400.00 for offer (in full)","fields":[{"name":"amount","label":"Amount","type":"number","value":"400","required":false}],"payload":{"bill":"offer","amount":"400","note":"in full","version":0},"role":"supervisor","translations":{"zh":"为 offer 支付 US$400.00（in full）"},"created_at":"2026-03-01T23:59:00.000156Z","expires_at":"2026-03-08T23:59:00.000156Z"}]}');
INSERT INTO "gatewright_turns" VALUES('offer','req_2c7b401b4ab84f1e7e40','04a7272b020370e1',NULL,'{"conversation":"offer","replies":["Our staff can''t approve “Offer” as it was, but have made you another offer.","Was: Pay $400.00 for offer (in full)\nNow: Pay $300.00 for offer (in full)","Pay $300.00 for offer (in full)\nReply YES to go ahead, or NO to stop."],"waiting":{"id":"req_9ec2b6507bb040e8554d","conversation":"offer","user":"ann","kind":"confirmation","workflow":"offer","node":"confirm","text":"Pay $300.00 for offer (in full)\nReply YES to go ahead, or NO to stop.","fields":[{"name":"bill","label":"Which bill?","value":"offer"}],"payload":{"bill":"offer","amount":"300","note":"in full","version":0},"created_at":"2026-03-01T23:59:00.000185Z","expires_at":"2026-03-02T23:59:00.000185Z"}}');
INSERT INTO "gatewright_turns" VALUES('exchange','req_9cb246e62a6cc2313b8a','aede59932fb37872',NULL,'{"conversation":"exchange","replies":["This was done: Reserve.","I can''t tell whether “Charge” went through. Our staff will check, and I''ll tell you here. Please don''t ask for it again meanwhile."],"writes":[{"key":"w_9cb246e62a6cc2313b8a","workflow":"exchange","name":"reserve","payload":{"order":"C","sku":"lamp"},"result":{"number":7}}],"pending":[{"id":"req_b6149f1196e0c53a44cd","conversation":"exchange","user":"ann","kind":"unknown_outcome","workflow":"exchange","node":"charge","text":"Send a lamp\nCheck whether “Charge” happened. Its key is w_9cb246e62a6cc2313b8a-2.\nIt is one of several writes, all or none. If it happened, give what it returned, and the rest follow. If not, those before it are undone.","payload":{"order":"C","sku":"lamp"},"role":"supervisor","translations":{"zh":"Send a lamp\n请核实“Charge”是否已执行。幂等键：w_9cb246e62a6cc2313b8a-2。\n它属于一组全做或全不做的写入。若已执行，请提供其返回结果，其余写入将继续；若未执行，此前的写入将被撤销。"},"created_at":"2026-03-01T23:59:00.000258Z"}]}');
INSERT INTO "gatewright_turns" VALUES('suspended','req_7b173331bc076aee21ff','aede59932fb37872',NULL,'{"conversation":"suspended","replies":["“Pay” is on hold on our side. I''ll carry on as soon as I can, and tell you here."]}');
INSERT INTO "gatewright_turns" VALUES('retry','req_3af8fdeef1c50338c326','aede59932fb37872',NULL,'{"conversation":"retry","replies":["“Retry” needs approval from our staff first. I''ll tell you here when they decide."],"pending":[{"id":"req_a62f302a5f11b303b7bb","conversation":"retry","user":"ann","kind":"approval","workflow":"retry","node":"approve_supervisor","text":"Pay $400.00 for retry (in full)","payload":{"bill":"retry","amount":"400","note":"in full","version":0},"role":"supervisor","translations":{"zh":"为 retry 支付 US$400.00（in full）"},"created_at":"2026-03-01T23:59:00.000418Z","expires_at":"2026-03-08T23:59:00.000418Z"}]}');
INSERT INTO "gatewright_turns" VALUES('retry','req_a62f302a5f11b303b7bb','26e1b5f251f35145',NULL,'{"conversation":"retry","replies":["I can''t finish “Retry” just now. I''ll try again shortly, and tell you here."]}');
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
