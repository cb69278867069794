"""The words for products and options that a new shop puts in its `glossary` table."""

from tools.records import Glossary

# "term: Chinese name, other words", separated by semicolons or lines.
_PRODUCTS = """
studio headphones: 头戴式耳机, 耳机, 耳麦, headphones, headset
standing desk: 升降桌, 桌子, 书桌, 办公桌, desk
classic t-shirt: 经典T恤, T恤, 短袖, 体恤, 衣服, t-shirt, tshirt, shirt, tee
trail shoes: 越野跑鞋, 跑鞋, 运动鞋, 鞋子, 鞋, shoes, sneakers
travel mug: 随行杯, 保温杯, 水杯, 杯子, mug, cup
city backpack: 通勤背包, 背包, 双肩包, 书包, backpack, bag
reading lamp: 阅读灯, 台灯, 灯, lamp; monitor: 显示器, 显示屏, 屏幕
compact keyboard: 便携键盘, 键盘, keyboard
rain jacket: 防雨外套, 外套, 雨衣, 冲锋衣, 夹克, jacket, raincoat, coat
rice cooker: 电饭煲, 电饭锅, cooker; wool blanket: 羊毛毯, 毛毯, 毯子, blanket
t-shirt: T恤, 短袖, 体恤, tshirt, shirt, tee; headphones: 耳机, 耳麦, headset
wireless earbuds: 无线耳机, 蓝牙耳机, 耳机, earbuds, earphones
laptop: 笔记本电脑, 电脑, 笔记本, computer; tablet: 平板电脑, 平板; smartphone: 手机, phone
e-reader: 电子书阅读器, 阅读器, 电纸书, ereader; notebook: 记事本, 笔记本, 本子
mechanical keyboard: 机械键盘, 键盘, keyboard; gaming mouse: 游戏鼠标, 鼠标, mouse
bluetooth speaker: 蓝牙音箱, 音箱, 音响, speaker; portable charger: 充电宝, 移动电源, power bank
digital camera: 数码相机, 相机, camera; action camera: 运动相机, 相机, camera
indoor security camera: 室内摄像头, 摄像头, 监控, camera
smart watch: 智能手表, 手表, smartwatch, watch; wristwatch: 腕表, 手表, watch
running shoes: 跑鞋, 鞋子, 鞋, shoes; sneakers: 运动鞋, 鞋子, 鞋, shoes
hiking boots: 登山靴, 登山鞋, 靴子, boots; fleece jacket: 抓绒外套, 外套, 夹克, jacket
backpack: 背包, 双肩包, 书包, bag; luggage set: 行李箱套装, 行李箱, 箱子, suitcase, luggage
sunglasses: 太阳镜, 墨镜; perfume: 香水; makeup kit: 化妆套装, 化妆品, 彩妆, makeup
coffee maker: 咖啡机, coffee machine; espresso machine: 意式咖啡机, 咖啡机, coffee machine
electric kettle: 电水壶, 烧水壶, 水壶, kettle; tea kettle: 茶壶, 水壶, kettle
water bottle: 水瓶, 水杯, 杯子, bottle; electric toothbrush: 电动牙刷, 牙刷, toothbrush
desk lamp: 台灯, 灯, lamp; led light bulb: LED灯泡, 灯泡, bulb; wall clock: 挂钟, 时钟, clock
office chair: 办公椅, 椅子, chair; bookshelf: 书架, 书柜, bookcase; pet bed: 宠物窝, 狗窝, 猫窝
vacuum cleaner: 吸尘器, vacuum; air purifier: 空气净化器, 净化器, purifier
smart thermostat: 智能温控器, 温控器, thermostat; grill: 烧烤炉, 烤炉, barbecue
garden hose: 花园水管, 水管, hose; patio umbrella: 遮阳伞, 伞, umbrella
bicycle: 自行车, 单车, bike; cycling helmet: 骑行头盔, 头盔, helmet; skateboard: 滑板
yoga mat: 瑜伽垫, mat; dumbbell set: 哑铃套装, 哑铃, dumbbells; jigsaw puzzle: 拼图, puzzle
"""
_OPTIONS = """
color: 颜色, colour; size: 尺码, 尺寸, 大小; material: 材质, 材料; capacity: 容量; style: 款式
screen size: 屏幕尺寸; connectivity: 连接方式; type: 类型; storage: 存储; ram: 内存; brand: 品牌
processor: 处理器; resolution: 分辨率; battery life: 续航; waterproof: 防水; length: 长度
height: 高度; thickness: 厚度; diameter: 直径; brightness: 亮度; power source: 供电方式
water resistance: 防水; features: 功能; backlight: 背光; switch type: 轴体; sole: 鞋底
"""
_VALUES = """
black: 黑色, 黑; white: 白色, 白; blue: 蓝色, 蓝; red: 红色, 红; green: 绿色, 绿; yellow: 黄色, 黄
gray: 灰色, 灰, grey; grey: 灰色, 灰, gray; silver: 银色, 银; gold: 金色; brown: 棕色, 褐色, 咖啡色
navy: 藏青色, 藏青, 深蓝; purple: 紫色, 紫; pink: 粉色, 粉红; orange: 橙色, 橘色; beige: 米色
s: S, 小号, 小码, small; m: M, 中号, 中码, medium; l: L, 大号, 大码, large
xl: XL, 加大号, 加大码, 加大, extra large; xxl: XXL, 加加大, 2XL
small: 小号, 小的; medium: 中号, 中等; large: 大号, 大的, big
oak: 橡木; bamboo: 竹制, 竹子, 竹; walnut: 胡桃木; wood: 木质, 木头, wooden; metal: 金属
cotton: 纯棉, 棉; polyester: 涤纶; leather: 皮革, 真皮; nylon: 尼龙; fabric: 布艺; mesh: 网面
glass: 玻璃; plastic: 塑料; stainless steel: 不锈钢; aluminum: 铝合金, aluminium; ceramic: 陶瓷
rubber: 橡胶; silicone: 硅胶; synthetic: 合成材料; crew neck: 圆领; v-neck: V领
clicky: 青轴; linear: 线性轴, 红轴; tactile: 段落轴, 茶轴; full size: 全尺寸; manual: 手动
automatic: 全自动, 自动; capsule: 胶囊; gas: 燃气; induction: 电磁炉; charcoal: 木炭; battery: 电池
low: 低; high: 高; standard: 标准; over-ear: 包耳式; on-ear: 贴耳式; in-ear: 入耳式
space grey: 深空灰; rose gold: 玫瑰金; cordless: 无绳; robotic: 扫地机器人; upright: 立式
1.5l: 1.5升; 1 liter: 1升; 1.5 liters: 1.5升; 2 liters: 2升; 13-inch: 13英寸, 13寸
15-inch: 15英寸, 15寸; 17-inch: 17英寸, 17寸
wired: 有线; wireless: 无线; bluetooth: 蓝牙; adjustable: 可调节; fixed: 固定; electric: 电动
350ml: 350毫升; 500ml: 500毫升; 750ml: 750毫升; 1000ml: 1000毫升; 1l: 1升, 一升; 2l: 2升, 两升
4l: 4升, 四升; 27-inch: 27英寸, 27寸, 27 inch; 32-inch: 32英寸, 32寸, 32 inch
"""


def _entries(text: str) -> dict[str, tuple[str, ...]]:
    entries = [
        entry.split(": ") for line in text.splitlines() if line for entry in line.split("; ")
    ]
    return {term: tuple(words.split(", ")) for term, words in entries}


GLOSSARY = Glossary(terms=_entries(_PRODUCTS + _OPTIONS + _VALUES))
