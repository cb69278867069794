-- Written by the order desk at ad9dbe5. Never edit it.
PRAGMA application_id = 1397247824;
PRAGMA user_version = 0;
BEGIN TRANSACTION;
CREATE TABLE "glossary" (
   "term" TEXT PRIMARY KEY,
   "words" TEXT
);
INSERT INTO "glossary" VALUES('studio headphones','["头戴式耳机", "耳机", "耳麦", "headphones", "headset"]');
INSERT INTO "glossary" VALUES('standing desk','["升降桌", "桌子", "书桌", "办公桌", "desk"]');
INSERT INTO "glossary" VALUES('classic t-shirt','["经典T恤", "T恤", "短袖", "体恤", "衣服", "t-shirt", "tshirt", "shirt", "tee"]');
INSERT INTO "glossary" VALUES('trail shoes','["越野跑鞋", "跑鞋", "运动鞋", "鞋子", "鞋", "shoes", "sneakers"]');
INSERT INTO "glossary" VALUES('travel mug','["随行杯", "保温杯", "水杯", "杯子", "mug", "cup"]');
INSERT INTO "glossary" VALUES('city backpack','["通勤背包", "背包", "双肩包", "书包", "backpack", "bag"]');
INSERT INTO "glossary" VALUES('reading lamp','["阅读灯", "台灯", "灯", "lamp"]');
INSERT INTO "glossary" VALUES('monitor','["显示器", "显示屏", "屏幕"]');
INSERT INTO "glossary" VALUES('compact keyboard','["便携键盘", "键盘", "keyboard"]');
INSERT INTO "glossary" VALUES('rain jacket','["防雨外套", "外套", "雨衣", "冲锋衣", "夹克", "jacket", "raincoat", "coat"]');
INSERT INTO "glossary" VALUES('rice cooker','["电饭煲", "电饭锅", "cooker"]');
INSERT INTO "glossary" VALUES('wool blanket','["羊毛毯", "毛毯", "毯子", "blanket"]');
INSERT INTO "glossary" VALUES('t-shirt','["T恤", "短袖", "体恤", "tshirt", "shirt", "tee"]');
INSERT INTO "glossary" VALUES('headphones','["耳机", "耳麦", "headset"]');
INSERT INTO "glossary" VALUES('wireless earbuds','["无线耳机", "蓝牙耳机", "耳机", "earbuds", "earphones"]');
INSERT INTO "glossary" VALUES('laptop','["笔记本电脑", "电脑", "笔记本", "computer"]');
INSERT INTO "glossary" VALUES('tablet','["平板电脑", "平板"]');
INSERT INTO "glossary" VALUES('smartphone','["手机", "phone"]');
INSERT INTO "glossary" VALUES('e-reader','["电子书阅读器", "阅读器", "电纸书", "ereader"]');
INSERT INTO "glossary" VALUES('notebook','["记事本", "笔记本", "本子"]');
INSERT INTO "glossary" VALUES('mechanical keyboard','["机械键盘", "键盘", "keyboard"]');
INSERT INTO "glossary" VALUES('gaming mouse','["游戏鼠标", "鼠标", "mouse"]');
INSERT INTO "glossary" VALUES('bluetooth speaker','["蓝牙音箱", "音箱", "音响", "speaker"]');
INSERT INTO "glossary" VALUES('portable charger','["充电宝", "移动电源", "power bank"]');
INSERT INTO "glossary" VALUES('digital camera','["数码相机", "相机", "camera"]');
INSERT INTO "glossary" VALUES('action camera','["运动相机", "相机", "camera"]');
INSERT INTO "glossary" VALUES('indoor security camera','["室内摄像头", "摄像头", "监控", "camera"]');
INSERT INTO "glossary" VALUES('smart watch','["智能手表", "手表", "smartwatch", "watch"]');
INSERT INTO "glossary" VALUES('wristwatch','["腕表", "手表", "watch"]');
INSERT INTO "glossary" VALUES('running shoes','["跑鞋", "鞋子", "鞋", "shoes"]');
INSERT INTO "glossary" VALUES('sneakers','["运动鞋", "鞋子", "鞋", "shoes"]');
INSERT INTO "glossary" VALUES('hiking boots','["登山靴", "登山鞋", "靴子", "boots"]');
INSERT INTO "glossary" VALUES('fleece jacket','["抓绒外套", "外套", "夹克", "jacket"]');
INSERT INTO "glossary" VALUES('backpack','["背包", "双肩包", "书包", "bag"]');
INSERT INTO "glossary" VALUES('luggage set','["行李箱套装", "行李箱", "箱子", "suitcase", "luggage"]');
INSERT INTO "glossary" VALUES('sunglasses','["太阳镜", "墨镜"]');
INSERT INTO "glossary" VALUES('perfume','["香水"]');
INSERT INTO "glossary" VALUES('makeup kit','["化妆套装", "化妆品", "彩妆", "makeup"]');
INSERT INTO "glossary" VALUES('coffee maker','["咖啡机", "coffee machine"]');
INSERT INTO "glossary" VALUES('espresso machine','["意式咖啡机", "咖啡机", "coffee machine"]');
INSERT INTO "glossary" VALUES('electric kettle','["电水壶", "烧水壶", "水壶", "kettle"]');
INSERT INTO "glossary" VALUES('tea kettle','["茶壶", "水壶", "kettle"]');
INSERT INTO "glossary" VALUES('water bottle','["水瓶", "水杯", "杯子", "bottle"]');
INSERT INTO "glossary" VALUES('electric toothbrush','["电动牙刷", "牙刷", "toothbrush"]');
INSERT INTO "glossary" VALUES('desk lamp','["台灯", "灯", "lamp"]');
INSERT INTO "glossary" VALUES('led light bulb','["LED灯泡", "灯泡", "bulb"]');
INSERT INTO "glossary" VALUES('wall clock','["挂钟", "时钟", "clock"]');
INSERT INTO "glossary" VALUES('office chair','["办公椅", "椅子", "chair"]');
INSERT INTO "glossary" VALUES('bookshelf','["书架", "书柜", "bookcase"]');
INSERT INTO "glossary" VALUES('pet bed','["宠物窝", "狗窝", "猫窝"]');
INSERT INTO "glossary" VALUES('vacuum cleaner','["吸尘器", "vacuum"]');
INSERT INTO "glossary" VALUES('air purifier','["空气净化器", "净化器", "purifier"]');
INSERT INTO "glossary" VALUES('smart thermostat','["智能温控器", "温控器", "thermostat"]');
INSERT INTO "glossary" VALUES('grill','["烧烤炉", "烤炉", "barbecue"]');
INSERT INTO "glossary" VALUES('garden hose','["花园水管", "水管", "hose"]');
INSERT INTO "glossary" VALUES('patio umbrella','["遮阳伞", "伞", "umbrella"]');
INSERT INTO "glossary" VALUES('bicycle','["自行车", "单车", "bike"]');
INSERT INTO "glossary" VALUES('cycling helmet','["骑行头盔", "头盔", "helmet"]');
INSERT INTO "glossary" VALUES('skateboard','["滑板"]');
INSERT INTO "glossary" VALUES('yoga mat','["瑜伽垫", "mat"]');
INSERT INTO "glossary" VALUES('dumbbell set','["哑铃套装", "哑铃", "dumbbells"]');
INSERT INTO "glossary" VALUES('jigsaw puzzle','["拼图", "puzzle"]');
INSERT INTO "glossary" VALUES('color','["颜色", "colour"]');
INSERT INTO "glossary" VALUES('size','["尺码", "尺寸", "大小"]');
INSERT INTO "glossary" VALUES('material','["材质", "材料"]');
INSERT INTO "glossary" VALUES('capacity','["容量"]');
INSERT INTO "glossary" VALUES('style','["款式"]');
INSERT INTO "glossary" VALUES('screen size','["屏幕尺寸"]');
INSERT INTO "glossary" VALUES('connectivity','["连接方式"]');
INSERT INTO "glossary" VALUES('type','["类型"]');
INSERT INTO "glossary" VALUES('storage','["存储"]');
INSERT INTO "glossary" VALUES('ram','["内存"]');
INSERT INTO "glossary" VALUES('brand','["品牌"]');
INSERT INTO "glossary" VALUES('processor','["处理器"]');
INSERT INTO "glossary" VALUES('resolution','["分辨率"]');
INSERT INTO "glossary" VALUES('battery life','["续航"]');
INSERT INTO "glossary" VALUES('waterproof','["防水"]');
INSERT INTO "glossary" VALUES('length','["长度"]');
INSERT INTO "glossary" VALUES('height','["高度"]');
INSERT INTO "glossary" VALUES('thickness','["厚度"]');
INSERT INTO "glossary" VALUES('diameter','["直径"]');
INSERT INTO "glossary" VALUES('brightness','["亮度"]');
INSERT INTO "glossary" VALUES('power source','["供电方式"]');
INSERT INTO "glossary" VALUES('water resistance','["防水"]');
INSERT INTO "glossary" VALUES('features','["功能"]');
INSERT INTO "glossary" VALUES('backlight','["背光"]');
INSERT INTO "glossary" VALUES('switch type','["轴体"]');
INSERT INTO "glossary" VALUES('sole','["鞋底"]');
INSERT INTO "glossary" VALUES('black','["黑色", "黑"]');
INSERT INTO "glossary" VALUES('white','["白色", "白"]');
INSERT INTO "glossary" VALUES('blue','["蓝色", "蓝"]');
INSERT INTO "glossary" VALUES('red','["红色", "红"]');
INSERT INTO "glossary" VALUES('green','["绿色", "绿"]');
INSERT INTO "glossary" VALUES('yellow','["黄色", "黄"]');
INSERT INTO "glossary" VALUES('gray','["灰色", "灰", "grey"]');
INSERT INTO "glossary" VALUES('grey','["灰色", "灰", "gray"]');
INSERT INTO "glossary" VALUES('silver','["银色", "银"]');
INSERT INTO "glossary" VALUES('gold','["金色"]');
INSERT INTO "glossary" VALUES('brown','["棕色", "褐色", "咖啡色"]');
INSERT INTO "glossary" VALUES('navy','["藏青色", "藏青", "深蓝"]');
INSERT INTO "glossary" VALUES('purple','["紫色", "紫"]');
INSERT INTO "glossary" VALUES('pink','["粉色", "粉红"]');
INSERT INTO "glossary" VALUES('orange','["橙色", "橘色"]');
INSERT INTO "glossary" VALUES('beige','["米色"]');
INSERT INTO "glossary" VALUES('s','["S", "小号", "小码", "small"]');
INSERT INTO "glossary" VALUES('m','["M", "中号", "中码", "medium"]');
INSERT INTO "glossary" VALUES('l','["L", "大号", "大码", "large"]');
INSERT INTO "glossary" VALUES('xl','["XL", "加大号", "加大码", "加大", "extra large"]');
INSERT INTO "glossary" VALUES('xxl','["XXL", "加加大", "2XL"]');
INSERT INTO "glossary" VALUES('small','["小号", "小的"]');
INSERT INTO "glossary" VALUES('medium','["中号", "中等"]');
INSERT INTO "glossary" VALUES('large','["大号", "大的", "big"]');
INSERT INTO "glossary" VALUES('oak','["橡木"]');
INSERT INTO "glossary" VALUES('bamboo','["竹制", "竹子", "竹"]');
INSERT INTO "glossary" VALUES('walnut','["胡桃木"]');
INSERT INTO "glossary" VALUES('wood','["木质", "木头", "wooden"]');
INSERT INTO "glossary" VALUES('metal','["金属"]');
INSERT INTO "glossary" VALUES('cotton','["纯棉", "棉"]');
INSERT INTO "glossary" VALUES('polyester','["涤纶"]');
INSERT INTO "glossary" VALUES('leather','["皮革", "真皮"]');
INSERT INTO "glossary" VALUES('nylon','["尼龙"]');
INSERT INTO "glossary" VALUES('fabric','["布艺"]');
INSERT INTO "glossary" VALUES('mesh','["网面"]');
INSERT INTO "glossary" VALUES('glass','["玻璃"]');
INSERT INTO "glossary" VALUES('plastic','["塑料"]');
INSERT INTO "glossary" VALUES('stainless steel','["不锈钢"]');
INSERT INTO "glossary" VALUES('aluminum','["铝合金", "aluminium"]');
INSERT INTO "glossary" VALUES('ceramic','["陶瓷"]');
INSERT INTO "glossary" VALUES('rubber','["橡胶"]');
INSERT INTO "glossary" VALUES('silicone','["硅胶"]');
INSERT INTO "glossary" VALUES('synthetic','["合成材料"]');
INSERT INTO "glossary" VALUES('crew neck','["圆领"]');
INSERT INTO "glossary" VALUES('v-neck','["V领"]');
INSERT INTO "glossary" VALUES('clicky','["青轴"]');
INSERT INTO "glossary" VALUES('linear','["线性轴", "红轴"]');
INSERT INTO "glossary" VALUES('tactile','["段落轴", "茶轴"]');
INSERT INTO "glossary" VALUES('full size','["全尺寸"]');
INSERT INTO "glossary" VALUES('manual','["手动"]');
INSERT INTO "glossary" VALUES('automatic','["全自动", "自动"]');
INSERT INTO "glossary" VALUES('capsule','["胶囊"]');
INSERT INTO "glossary" VALUES('gas','["燃气"]');
INSERT INTO "glossary" VALUES('induction','["电磁炉"]');
INSERT INTO "glossary" VALUES('charcoal','["木炭"]');
INSERT INTO "glossary" VALUES('battery','["电池"]');
INSERT INTO "glossary" VALUES('low','["低"]');
INSERT INTO "glossary" VALUES('high','["高"]');
INSERT INTO "glossary" VALUES('standard','["标准"]');
INSERT INTO "glossary" VALUES('over-ear','["包耳式"]');
INSERT INTO "glossary" VALUES('on-ear','["贴耳式"]');
INSERT INTO "glossary" VALUES('in-ear','["入耳式"]');
INSERT INTO "glossary" VALUES('space grey','["深空灰"]');
INSERT INTO "glossary" VALUES('rose gold','["玫瑰金"]');
INSERT INTO "glossary" VALUES('cordless','["无绳"]');
INSERT INTO "glossary" VALUES('robotic','["扫地机器人"]');
INSERT INTO "glossary" VALUES('upright','["立式"]');
INSERT INTO "glossary" VALUES('1.5l','["1.5升"]');
INSERT INTO "glossary" VALUES('1 liter','["1升"]');
INSERT INTO "glossary" VALUES('1.5 liters','["1.5升"]');
INSERT INTO "glossary" VALUES('2 liters','["2升"]');
INSERT INTO "glossary" VALUES('13-inch','["13英寸", "13寸"]');
INSERT INTO "glossary" VALUES('15-inch','["15英寸", "15寸"]');
INSERT INTO "glossary" VALUES('17-inch','["17英寸", "17寸"]');
INSERT INTO "glossary" VALUES('wired','["有线"]');
INSERT INTO "glossary" VALUES('wireless','["无线"]');
INSERT INTO "glossary" VALUES('bluetooth','["蓝牙"]');
INSERT INTO "glossary" VALUES('adjustable','["可调节"]');
INSERT INTO "glossary" VALUES('fixed','["固定"]');
INSERT INTO "glossary" VALUES('electric','["电动"]');
INSERT INTO "glossary" VALUES('350ml','["350毫升"]');
INSERT INTO "glossary" VALUES('500ml','["500毫升"]');
INSERT INTO "glossary" VALUES('750ml','["750毫升"]');
INSERT INTO "glossary" VALUES('1000ml','["1000毫升"]');
INSERT INTO "glossary" VALUES('1l','["1升", "一升"]');
INSERT INTO "glossary" VALUES('2l','["2升", "两升"]');
INSERT INTO "glossary" VALUES('4l','["4升", "四升"]');
INSERT INTO "glossary" VALUES('27-inch','["27英寸", "27寸", "27 inch"]');
INSERT INTO "glossary" VALUES('32-inch','["32英寸", "32寸", "32 inch"]');
CREATE TABLE "idempotency_keys" (
   "user_id" TEXT,
   "key" TEXT,
   "request" TEXT,
   "result" TEXT,
   PRIMARY KEY ("user_id", "key")
);
INSERT INTO "idempotency_keys" VALUES('demo','w_17d4168b38b37086e44f','["ORD-30000002","return",["710301"],"credit_card_1001"]','{"order":{"order_id":"ORD-30000002","user_id":"demo","address":{"address1":"48 Juniper Way","address2":"","city":"Portland","country":"USA","state":"OR","zip":"97205"},"items":[{"name":"Classic T-Shirt","product_id":"7103","item_id":"710301","price":"25.0","options":{"color":"white","size":"M"}},{"name":"Travel Mug","product_id":"7105","item_id":"710501","price":"18.0","options":{"color":"green","capacity":"350ml"}}],"fulfillments":[{"tracking_id":["550020000004"],"item_ids":["710301","710501"]}],"status":"return requested","payment_history":[{"transaction_type":"payment","amount":"43.0","payment_method_id":"credit_card_1001"}],"cancel_reason":null,"return_items":["710301"],"return_payment_method_id":"credit_card_1001","exchange_items":null,"exchange_new_items":null,"exchange_payment_method_id":null,"exchange_price_difference":null,"placed_at":"2026-12-16T12:00:00Z","version":1},"amount":"25.00","payments":[]}');
CREATE TABLE "orders" (
   "order_id" TEXT PRIMARY KEY,
   "user_id" TEXT,
   "status" TEXT,
   "version" INTEGER,
   "details" TEXT
);
INSERT INTO "orders" VALUES('ORD-12345678','demo','pending',0,'{"address":{"address1":"48 Juniper Way","address2":"","city":"Portland","country":"USA","state":"OR","zip":"97205"},"items":[{"name":"Studio Headphones","product_id":"7101","item_id":"710101","price":"299.00","options":{"color":"black"}}],"fulfillments":[],"placed_at":"2026-12-25T12:00:00Z"}');
INSERT INTO "orders" VALUES('ORD-20000001','demo','pending',0,'{"address":{"address1":"48 Juniper Way","address2":"","city":"Portland","country":"USA","state":"OR","zip":"97205"},"items":[{"name":"Standing Desk","product_id":"7102","item_id":"710201","price":"800.00","options":{"material":"oak"}}],"fulfillments":[],"placed_at":"2026-12-23T12:00:00Z"}');
INSERT INTO "orders" VALUES('ORD-20000002','demo','pending',0,'{"address":{"address1":"48 Juniper Way","address2":"","city":"Portland","country":"USA","state":"OR","zip":"97205"},"items":[{"name":"City Backpack","product_id":"7106","item_id":"710601","price":"59.00","options":{"color":"black","size":"small"}},{"name":"Reading Lamp","product_id":"7107","item_id":"710701","price":"45.00","options":{"color":"white"}}],"fulfillments":[],"placed_at":"2026-12-24T12:00:00Z"}');
INSERT INTO "orders" VALUES('ORD-20000003','demo','processed',0,'{"address":{"address1":"48 Juniper Way","address2":"","city":"Portland","country":"USA","state":"OR","zip":"97205"},"items":[{"name":"Rain Jacket","product_id":"7110","item_id":"711001","price":"120.00","options":{"color":"yellow","size":"M"}}],"fulfillments":[{"tracking_id":["550020000003"],"item_ids":["711001"]}],"placed_at":"2026-12-21T12:00:00Z"}');
INSERT INTO "orders" VALUES('ORD-20000004','demo','delivered',0,'{"address":{"address1":"48 Juniper Way","address2":"","city":"Portland","country":"USA","state":"OR","zip":"97205"},"items":[{"name":"Classic T-Shirt","product_id":"7103","item_id":"710301","price":"25.00","options":{"color":"white","size":"M"}},{"name":"Travel Mug","product_id":"7105","item_id":"710501","price":"18.00","options":{"color":"green","capacity":"350ml"}}],"fulfillments":[{"tracking_id":["550020000004"],"item_ids":["710301","710501"]}],"placed_at":"2026-12-16T12:00:00Z"}');
INSERT INTO "orders" VALUES('ORD-20000005','demo','delivered',0,'{"address":{"address1":"48 Juniper Way","address2":"","city":"Portland","country":"USA","state":"OR","zip":"97205"},"items":[{"name":"Monitor","product_id":"7108","item_id":"710801","price":"649.00","options":{"screen size":"27-inch"}}],"fulfillments":[{"tracking_id":["550020000005"],"item_ids":["710801"]}],"placed_at":"2026-12-12T12:00:00Z"}');
INSERT INTO "orders" VALUES('ORD-20000006','demo','pending (item modified)',0,'{"address":{"address1":"48 Juniper Way","address2":"","city":"Portland","country":"USA","state":"OR","zip":"97205"},"items":[{"name":"Compact Keyboard","product_id":"7109","item_id":"710902","price":"89.00","options":{"connectivity":"wireless"}}],"fulfillments":[],"placed_at":"2026-12-22T12:00:00Z"}');
INSERT INTO "orders" VALUES('ORD-20000007','demo','cancelled',0,'{"address":{"address1":"48 Juniper Way","address2":"","city":"Portland","country":"USA","state":"OR","zip":"97205"},"items":[{"name":"Rice Cooker","product_id":"7111","item_id":"711101","price":"65.00","options":{"capacity":"2L"}}],"fulfillments":[],"cancel_reason":"ordered by mistake","placed_at":"2026-12-06T12:00:00Z"}');
INSERT INTO "orders" VALUES('ORD-20000008','demo','return requested',0,'{"address":{"address1":"48 Juniper Way","address2":"","city":"Portland","country":"USA","state":"OR","zip":"97205"},"items":[{"name":"Wool Blanket","product_id":"7112","item_id":"711201","price":"75.00","options":{"color":"gray"}}],"fulfillments":[{"tracking_id":["550020000008"],"item_ids":["711201"]}],"return_items":["711201"],"return_payment_method_id":"paypal_1002","placed_at":"2026-12-01T12:00:00Z"}');
INSERT INTO "orders" VALUES('ORD-20000009','demo','exchange requested',0,'{"address":{"address1":"48 Juniper Way","address2":"","city":"Portland","country":"USA","state":"OR","zip":"97205"},"items":[{"name":"Trail Shoes","product_id":"7104","item_id":"710401","price":"89.00","options":{"color":"gray","size":"8"}}],"fulfillments":[{"tracking_id":["550020000009"],"item_ids":["710401"]}],"exchange_items":["710401"],"exchange_new_items":["710402"],"exchange_payment_method_id":"credit_card_1001","exchange_price_difference":"0.00","placed_at":"2026-11-26T12:00:00Z"}');
INSERT INTO "orders" VALUES('ORD-90000001','other','pending',0,'{"address":{"address1":"西湖区桂花路18号","address2":"","city":"杭州市","country":"中国","state":"浙江省","zip":""},"items":[{"name":"Rice Cooker","product_id":"7111","item_id":"711102","price":"85.00","options":{"capacity":"4L"}}],"fulfillments":[],"placed_at":"2026-12-20T12:00:00Z"}');
INSERT INTO "orders" VALUES('ORD-30000001','demo','delivered',0,'{"address":{"address1":"48 Juniper Way","address2":"","city":"Portland","country":"USA","state":"OR","zip":"97205"},"items":[{"name":"Classic T-Shirt","product_id":"7103","item_id":"710301","price":"700","options":{"color":"white","size":"M"}},{"name":"Travel Mug","product_id":"7105","item_id":"710501","price":"18.0","options":{"color":"green","capacity":"350ml"}}],"fulfillments":[{"tracking_id":["550020000004"],"item_ids":["710301","710501"]}],"placed_at":"2026-12-16T12:00:00Z"}');
INSERT INTO "orders" VALUES('ORD-30000002','demo','return requested',1,'{"address":{"address1":"48 Juniper Way","address2":"","city":"Portland","country":"USA","state":"OR","zip":"97205"},"items":[{"name":"Classic T-Shirt","product_id":"7103","item_id":"710301","price":"25.0","options":{"color":"white","size":"M"}},{"name":"Travel Mug","product_id":"7105","item_id":"710501","price":"18.0","options":{"color":"green","capacity":"350ml"}}],"fulfillments":[{"tracking_id":["550020000004"],"item_ids":["710301","710501"]}],"return_items":["710301"],"return_payment_method_id":"credit_card_1001","placed_at":"2026-12-16T12:00:00Z"}');
CREATE TABLE "payment_methods" (
   "user_id" TEXT,
   "id" TEXT,
   "source" TEXT,
   "brand" TEXT,
   "last_four" TEXT,
   "balance" TEXT,
   PRIMARY KEY ("user_id", "id")
);
INSERT INTO "payment_methods" VALUES('demo','credit_card_1001','credit_card','visa','4242',NULL);
INSERT INTO "payment_methods" VALUES('demo','paypal_1002','paypal',NULL,NULL,NULL);
INSERT INTO "payment_methods" VALUES('demo','gift_card_1003','gift_card',NULL,NULL,'15.00');
INSERT INTO "payment_methods" VALUES('other','paypal_2001','paypal',NULL,NULL,NULL);
CREATE TABLE "payments" (
   "order_id" TEXT,
   "position" INTEGER,
   "transaction_type" TEXT,
   "amount" TEXT,
   "payment_method_id" TEXT,
   PRIMARY KEY ("order_id", "position")
);
INSERT INTO "payments" VALUES('ORD-12345678',0,'payment','299.00','credit_card_1001');
INSERT INTO "payments" VALUES('ORD-20000001',0,'payment','800.00','credit_card_1001');
INSERT INTO "payments" VALUES('ORD-20000002',0,'payment','104.00','paypal_1002');
INSERT INTO "payments" VALUES('ORD-20000003',0,'payment','120.00','credit_card_1001');
INSERT INTO "payments" VALUES('ORD-20000004',0,'payment','43.00','credit_card_1001');
INSERT INTO "payments" VALUES('ORD-20000005',0,'payment','649.00','paypal_1002');
INSERT INTO "payments" VALUES('ORD-20000006',0,'payment','69.00','credit_card_1001');
INSERT INTO "payments" VALUES('ORD-20000006',1,'payment','20.00','credit_card_1001');
INSERT INTO "payments" VALUES('ORD-20000007',0,'payment','65.00','credit_card_1001');
INSERT INTO "payments" VALUES('ORD-20000007',1,'refund','65.00','credit_card_1001');
INSERT INTO "payments" VALUES('ORD-20000008',0,'payment','75.00','paypal_1002');
INSERT INTO "payments" VALUES('ORD-20000009',0,'payment','89.00','credit_card_1001');
INSERT INTO "payments" VALUES('ORD-90000001',0,'payment','85.00','paypal_2001');
INSERT INTO "payments" VALUES('ORD-30000001',0,'payment','718','credit_card_1001');
INSERT INTO "payments" VALUES('ORD-30000002',0,'payment','43.0','credit_card_1001');
CREATE TABLE "policies" (
   "topic" TEXT PRIMARY KEY,
   "title" TEXT,
   "text" TEXT,
   "keywords" TEXT
);
INSERT INTO "policies" VALUES('cancellation','{"en": "Cancellations", "zh": "取消订单"}','{"en": "You can cancel an order for free until it ships, unless you have changed its items. All that you paid goes back to the method you paid with.", "zh": "订单发货前可以免费取消，改过商品的订单除外。已付款项全额原路退回。"}','["cancel", "cancellation", "cancelling", "canceling", "取消", "撤销", "撤单"]');
INSERT INTO "policies" VALUES('returns','{"en": "Returns", "zh": "退货"}','{"en": "Once an order is delivered, you can return any of its items. An order allows one return or one exchange, so name all the items together. The refund goes to the method you paid with or to a gift card, after the items reach us.", "zh": "订单送达后，可以退回其中任意商品。每个订单只能申请一次退货或换货，请一次选全。我们收到商品后，退款到原支付方式或礼品卡。"}','["return", "returns", "returning", "send back", "退货", "退回", "寄回", "无理由", "退换"]');
INSERT INTO "policies" VALUES('refunds','{"en": "Refunds", "zh": "退款"}','{"en": "An unshipped order is refunded in full, unless you have changed its items. A gift card is credited at once; a card or PayPal takes 5 to 7 business days. A refund over $500 needs a supervisor''s approval. An order in transit can be returned once it arrives.", "zh": "未发货的订单可全额退款，改过商品的订单除外。礼品卡即时到账，信用卡和 PayPal 需要 5 到 7 个工作日。超过 500 美元的退款需主管审批。运输中的订单请在送达后申请退货。"}','["refund", "refunds", "refunded", "money back", "reimbursement", "退款", "退钱", "到账"]');
INSERT INTO "policies" VALUES('exchanges','{"en": "Exchanges", "zh": "换货"}','{"en": "A delivered item can be exchanged for another variant of the same product that is in stock. You pay any difference in price, or get it back. An order allows one return or one exchange.", "zh": "已送达的商品可以换成同款有货的其他规格，差价多退少补。每个订单只能申请一次退货或换货。"}','["exchange", "exchanges", "swap", "replace", "replacement", "换货", "调换", "差价", "退换"]');
INSERT INTO "policies" VALUES('changes','{"en": "Changing an order", "zh": "修改订单"}','{"en": "Until an order ships, you can change its address, its payment method (once) and the variants of its items (once). After its items change, it cannot be changed or cancelled.", "zh": "发货前可以修改收货地址、支付方式（限一次）和商品规格（限一次）。修改商品后，订单不能再修改或取消。"}','["change", "changes", "modify", "edit", "address", "修改", "更改", "地址"]');
INSERT INTO "policies" VALUES('shipping','{"en": "Shipping", "zh": "配送"}','{"en": "Shipping is free. Orders usually ship within 5 business days, and arrive 3 to 7 business days later. An order has a tracking number once it ships.", "zh": "所有订单包邮。通常在 5 个工作日内发货，发货后 3 到 7 个工作日送达。发货后可查询快递单号。"}','["shipping", "ship", "delivery", "deliver", "postage", "courier", "配送", "发货", "运费", "包邮", "邮费", "快递", "物流"]');
INSERT INTO "policies" VALUES('payment','{"en": "Payment methods", "zh": "支付方式"}','{"en": "We take credit cards, PayPal and gift cards. A gift card must cover the whole charge.", "zh": "支持信用卡、PayPal 和礼品卡。使用礼品卡时，余额须足够支付整笔款项。"}','["payment", "pay", "credit card", "paypal", "gift card", "支付", "付款", "信用卡", "礼品卡"]');
INSERT INTO "policies" VALUES('warranty','{"en": "Warranty", "zh": "保修"}','{"en": "Products are covered against manufacturing faults for one year from delivery. To make a claim, ask for a person.", "zh": "商品自送达之日起保修一年，范围为制造缺陷。如需报修，请转人工客服。"}','["warranty", "guarantee", "repair", "defect", "保修", "质保", "维修", "售后"]');
CREATE TABLE "products" (
   "product_id" TEXT PRIMARY KEY,
   "name" TEXT
);
INSERT INTO "products" VALUES('7101','Studio Headphones');
INSERT INTO "products" VALUES('7102','Standing Desk');
INSERT INTO "products" VALUES('7103','Classic T-Shirt');
INSERT INTO "products" VALUES('7104','Trail Shoes');
INSERT INTO "products" VALUES('7105','Travel Mug');
INSERT INTO "products" VALUES('7106','City Backpack');
INSERT INTO "products" VALUES('7107','Reading Lamp');
INSERT INTO "products" VALUES('7108','Monitor');
INSERT INTO "products" VALUES('7109','Compact Keyboard');
INSERT INTO "products" VALUES('7110','Rain Jacket');
INSERT INTO "products" VALUES('7111','Rice Cooker');
INSERT INTO "products" VALUES('7112','Wool Blanket');
CREATE TABLE "users" (
   "user_id" TEXT PRIMARY KEY,
   "name" TEXT,
   "address" TEXT,
   "email" TEXT,
   "orders" TEXT
);
INSERT INTO "users" VALUES('demo','{"first_name": "Demo", "last_name": "Customer"}','{"address1": "48 Juniper Way", "address2": "", "city": "Portland", "country": "USA", "state": "OR", "zip": "97205"}','demo@example.com','["ORD-12345678", "ORD-20000001", "ORD-20000002", "ORD-20000003", "ORD-20000004", "ORD-20000005", "ORD-20000006", "ORD-20000007", "ORD-20000008", "ORD-20000009"]');
INSERT INTO "users" VALUES('other','{"first_name": "Other", "last_name": "Customer"}','{"address1": "西湖区桂花路18号", "address2": "", "city": "杭州市", "country": "中国", "state": "浙江省", "zip": ""}','other@example.com','["ORD-90000001"]');
CREATE TABLE "variants" (
   "product_id" TEXT,
   "item_id" TEXT,
   "options" TEXT,
   "available" INTEGER,
   "price" TEXT,
   PRIMARY KEY ("product_id", "item_id")
);
INSERT INTO "variants" VALUES('7101','710101','{"color": "black"}',1,'299.00');
INSERT INTO "variants" VALUES('7101','710102','{"color": "white"}',1,'299.00');
INSERT INTO "variants" VALUES('7101','710103','{"color": "silver"}',1,'329.00');
INSERT INTO "variants" VALUES('7102','710201','{"material": "oak"}',1,'800.00');
INSERT INTO "variants" VALUES('7102','710202','{"material": "bamboo"}',1,'760.00');
INSERT INTO "variants" VALUES('7102','710203','{"material": "walnut"}',1,'890.00');
INSERT INTO "variants" VALUES('7103','710301','{"color": "white", "size": "M"}',1,'25.00');
INSERT INTO "variants" VALUES('7103','710302','{"color": "white", "size": "L"}',1,'25.00');
INSERT INTO "variants" VALUES('7103','710303','{"color": "blue", "size": "M"}',1,'25.00');
INSERT INTO "variants" VALUES('7103','710304','{"color": "blue", "size": "L"}',1,'25.00');
INSERT INTO "variants" VALUES('7103','710305','{"color": "blue", "size": "XL"}',1,'28.00');
INSERT INTO "variants" VALUES('7103','710306','{"color": "black", "size": "M"}',1,'25.00');
INSERT INTO "variants" VALUES('7103','710307','{"color": "black", "size": "XL"}',1,'28.00');
INSERT INTO "variants" VALUES('7103','710308','{"color": "red", "size": "L"}',0,'25.00');
INSERT INTO "variants" VALUES('7104','710401','{"color": "gray", "size": "8"}',1,'89.00');
INSERT INTO "variants" VALUES('7104','710402','{"color": "gray", "size": "9"}',1,'89.00');
INSERT INTO "variants" VALUES('7104','710403','{"color": "gray", "size": "10"}',1,'89.00');
INSERT INTO "variants" VALUES('7104','710404','{"color": "black", "size": "9"}',1,'95.00');
INSERT INTO "variants" VALUES('7104','710405','{"color": "black", "size": "10"}',1,'95.00');
INSERT INTO "variants" VALUES('7105','710501','{"color": "green", "capacity": "350ml"}',1,'18.00');
INSERT INTO "variants" VALUES('7105','710502','{"color": "green", "capacity": "500ml"}',1,'22.00');
INSERT INTO "variants" VALUES('7105','710503','{"color": "silver", "capacity": "500ml"}',1,'22.00');
INSERT INTO "variants" VALUES('7106','710601','{"color": "black", "size": "small"}',1,'59.00');
INSERT INTO "variants" VALUES('7106','710602','{"color": "black", "size": "large"}',1,'79.00');
INSERT INTO "variants" VALUES('7106','710603','{"color": "green", "size": "large"}',1,'79.00');
INSERT INTO "variants" VALUES('7107','710701','{"color": "white"}',1,'45.00');
INSERT INTO "variants" VALUES('7107','710702','{"color": "black"}',1,'45.00');
INSERT INTO "variants" VALUES('7107','710703','{"color": "gold"}',1,'55.00');
INSERT INTO "variants" VALUES('7108','710801','{"screen size": "27-inch"}',1,'649.00');
INSERT INTO "variants" VALUES('7108','710802','{"screen size": "32-inch"}',1,'799.00');
INSERT INTO "variants" VALUES('7109','710901','{"connectivity": "wired"}',1,'69.00');
INSERT INTO "variants" VALUES('7109','710902','{"connectivity": "wireless"}',1,'89.00');
INSERT INTO "variants" VALUES('7110','711001','{"color": "yellow", "size": "M"}',1,'120.00');
INSERT INTO "variants" VALUES('7110','711002','{"color": "yellow", "size": "L"}',1,'120.00');
INSERT INTO "variants" VALUES('7110','711003','{"color": "navy", "size": "L"}',1,'120.00');
INSERT INTO "variants" VALUES('7111','711101','{"capacity": "2L"}',1,'65.00');
INSERT INTO "variants" VALUES('7111','711102','{"capacity": "4L"}',1,'85.00');
INSERT INTO "variants" VALUES('7112','711201','{"color": "gray"}',1,'75.00');
INSERT INTO "variants" VALUES('7112','711202','{"color": "brown"}',1,'75.00');
CREATE INDEX "idx_orders_user_id"
    ON "orders" ("user_id");
COMMIT;
