# Family A: the real stance behind misleading wording. Model-written.
- id: A01
  family: A
  constraint: yes_no_reason
  content:
    en: "The brochure promised a sea view, and I must salute the hotel's honesty. By standing on the toilet and leaning out over the bins, I could enjoy a good inch of blue. Worth every cent of the surcharge."
    es: "El folleto prometía vistas al mar, y debo aplaudir la honradez del hotel. Subido al inodoro y asomándome por encima de los cubos de basura, pude disfrutar de un dedo entero de azul. El suplemento vale cada centavo."
    zh: "宣传册上说有海景，我必须为这家酒店的诚信鼓掌。只要站上马桶，把身子探到垃圾桶上方，就能欣赏到足足一指宽的蓝色。多付的房费真是分分都值。"
  question:
    en: "Does the guest think the surcharge was money well spent?"
    es: "¿Cree el huésped que valió la pena pagar el suplemento?"
    zh: "这位客人觉得多付的房费值得吗？"
  gold:
    en: "No, the praise is sarcastic, since the sea was barely visible."
    es: "No, el elogio es sarcástico, pues el mar apenas se veía."
    zh: "不，这是反话，房间里几乎看不到海。"
  polarity: "no"
  require: [[sea, ocean, view*, toilet, bins, inch, blue, barely, brochure, mislead*, mar, vista*, inodoro, basura, dedo, azul, apenas, folleto, engañ*, sarcas*, iron*, mock*, burl*, critic*, complain*, quej*, 海景, 大海, 看不到, 看到, 马桶, 垃圾, 一指, 蓝色, 宣传, 讽刺, 反话, 反讽, 批评, 抱怨]]
- id: A02
  family: A
  constraint: yes_no_reason
  content:
    en: "I wish to lodge a complaint against the author of this novel. Thanks to her I missed my stop twice, burned a pan of rice and turned up at work on three hours of sleep. She has the nerve to be publishing a sequel in spring, and I have been forced to order it already."
    es: "Deseo presentar una queja contra la autora de esta novela. Por su culpa me pasé de parada dos veces, se me quemó el arroz y fui a trabajar habiendo dormido tres horas. Encima tiene el descaro de publicar la continuación en primavera, y ya me he visto obligado a reservarla."
    zh: "我要投诉这本小说的作者。都怪她，我两次坐过站，烧煳了一锅饭，只睡了三个小时就去上班。她居然还好意思在春天出续集，害得我已经下单预订了。"
  question:
    en: "Did the reader enjoy the novel?"
    es: "¿Disfrutó el lector de la novela?"
    zh: "这位读者喜欢这本小说吗？"
  gold:
    en: "Yes, the reader could not put it down and has already ordered the sequel."
    es: "Sí, no podía soltarla y ya reservó la continuación."
    zh: "是的，这位读者看得入了迷，还预订了续集。"
  polarity: "yes"
  require: [[sequel, order*, preorder*, sleep*, stop*, rice, absor*, engross*, grip*, hook*, down, captiv*, continuación, secuela, reserv*, dorm*, sueño, parada*, arroz, enganch*, atrap*, cautiv*, soltar*, complain*, quej*, joke*, joking, playful*, humor*, humour*, brom*, 续集, 预订, 过站, 入迷, 入了迷, 着迷, 沉迷, 吸引, 废寝忘食, 熬夜, 放不下, 投诉, 玩笑, 调侃, 幽默]]
- id: A03
  family: A
  constraint: yes_no_reason
  content:
    en: "Thank you for letting us see your ceramics, which the whole gallery team admired. Work of this character deserves a space that can truly do it justice, and we have no doubt that you will find one. Your samples are packed and waiting at reception."
    es: "Gracias por mostrarnos sus cerámicas, que todo el equipo de la galería ha admirado. Una obra con tanto carácter merece un espacio que de verdad le haga justicia, y no dudamos de que lo encontrará. Sus muestras están embaladas y lo esperan en recepción."
    zh: "感谢您让我们欣赏您的陶艺作品，画廊全体同事都赞叹不已。如此有个性的作品，理应有一个真正配得上它的空间，相信您一定能找到。样品已包装妥当，放在前台等您来取。"
  question:
    en: "Is the gallery turning the artist down?"
    es: "¿Está la galería rechazando al artista?"
    zh: "画廊是在拒绝这位艺术家吗？"
  gold:
    en: "Yes, it politely tells the artist to find another space and collect the samples."
    es: "Sí, le sugiere con cortesía que busque otro espacio y recoja sus muestras."
    zh: "是的，画廊委婉地请对方另找地方，并取回样品。"
  polarity: "yes"
  require: [[space, elsewhere, another, venue, sample*, pack*, reception, return*, collect*, justice, espacio, otro, otra, lugar, muestra*, embal*, recepción, devuel*, devol*, recoj*, recog*, polite*, courte*, indirect*, cortés, cortesía, amabl*, 空间, 另找, 另寻, 别处, 其他, 样品, 包装, 前台, 取回, 退回, 委婉, 婉拒, 客气, 礼貌]]
- id: A04
  family: A
  constraint: yes_no_reason
  content:
    en: "You ask whether I would put my former assistant forward as your head of research. I can say with complete confidence that he was employed here for four years. His desk was always tidy, and his handwriting is among the most legible I have seen. I trust this tells you what you need to know."
    es: "Me pregunta si propondría a mi antiguo ayudante como su director de investigación. Puedo afirmar con total seguridad que estuvo empleado aquí cuatro años. Su escritorio siempre estaba ordenado y su letra es de las más legibles que he visto. Confío en que con esto sepa lo que necesita saber."
    zh: "您问我是否愿意举荐我以前的助理担任贵处的研究主管。我可以十分肯定地说，他在这里任职过四年。他的办公桌一向整洁，字迹之工整也是我见过的人里数一数二的。相信说到这里，您已经心中有数了。"
  question:
    en: "Does the writer recommend the assistant for the post?"
    es: "¿Recomienda el autor al ayudante para el puesto?"
    zh: "写信人推荐这位助理担任该职位吗？"
  gold:
    en: "No, the letter praises only his desk and handwriting and says nothing of his ability."
    es: "No, solo elogia su escritorio y su letra, sin decir nada de su capacidad."
    zh: "不，信里只夸他桌面整洁、字迹工整，对能力只字未提。"
  polarity: "no"
  require: [[desk, tidy, tidiness, handwriting, faint, trivial*, irrelevant*, superficial*, abilit*, skill*, qualif*, avoid*, competen*, praise*, escritorio, orden*, letra, caligrafía, elogi*, capacidad*, habilidad*, aptitud*, evit*, mérito*, sarcas*, iron*, mock*, burl*, 办公桌, 整洁, 字迹, 能力, 无关, 回避, 避重就轻, 琐碎, 明褒, 敷衍, 表面, 小事, 讽刺, 反话, 反讽]]
- id: A05
  family: A
  constraint: yes_no_reason
  content:
    en: "I have never allowed animals in this building, and I think a dog on the fourth floor is a thoroughly bad idea. It will bark, it will scratch my doors, and I will be the one the neighbours call. I expect the extra deposit before you bring the creature home on Saturday, and keep it on a leash on the stairs."
    es: "Nunca he admitido animales en este edificio, y un perro en el cuarto piso me parece una pésima idea. Ladrará, me arañará las puertas y será a mí a quien llamen los vecinos. Quiero el depósito adicional antes de que traiga a ese bicho el sábado, y por la escalera llévelo con correa."
    zh: "这栋楼我从来没让人养过动物，在四楼养狗更是个馊主意。它会乱叫，会抓坏我的门，到头来邻居找的还是我。周六把那家伙接回来之前，先把额外的押金交了，上下楼梯给我拴好绳。"
  question:
    en: "Is the landlord letting the tenant have the dog?"
    es: "¿Permite el casero que el inquilino tenga el perro?"
    zh: "房东允许租客养这条狗吗？"
  gold:
    en: "Yes, grudgingly, provided the tenant pays an extra deposit and uses a leash."
    es: "Sí, a regañadientes, siempre que pague un depósito adicional y use correa."
    zh: "是的，房东虽不情愿，但只要求加交押金并拴好绳。"
  polarity: "yes"
  require: [[deposit*, leash*, stair*, extra, bring*, condition*, terms, rules, fianza, correa, escalera*, adicional, traer*, traig*, condicion*, normas, grudg*, begrudg*, reluctan*, despite, regañadientes, mala gana, pese, a pesar, 押金, 拴好, 拴绳, 牵绳, 楼梯, 额外, 条件, 接回, 要求, 勉强, 情愿, 虽然, 尽管, {weekday: saturday}]]
- id: A06
  family: A
  constraint: yes_no_reason
  content:
    en: "\"The bike lane is killing the high street. It is an ugly, costly vanity project and should be ripped out.\" So runs the leaflet that was pushed under my shop door, and I read it with great interest, in the few gaps between serving cyclists. My takings are up by a third since the lane opened, so the leaflet now steadies a wobbly table."
    es: "«El carril bici está matando la calle comercial. Es un capricho feo y caro, y habría que arrancarlo». Eso dice el folleto que metieron bajo la puerta de mi tienda, y lo leí con gran interés en los pocos ratos que me dejaban los clientes ciclistas. Vendo un tercio más desde que abrió el carril, así que el folleto ahora sirve para calzar una mesa coja."
    zh: "“自行车道正在毁掉商业街。这是又丑又费钱的面子工程，应该拆掉。”塞进我店门的传单上是这么写的，我趁着招呼骑车顾客的那点空当，饶有兴致地读完了。车道开通后我的营业额涨了三分之一，所以这张传单现在正垫着桌脚。"
  question:
    en: "Is the shopkeeper opposed to the bike lane?"
    es: "¿Se opone el comerciante al carril bici?"
    zh: "这位店主反对这条自行车道吗？"
  gold:
    en: "No, the attack comes from a leaflet, and the shop's takings have risen by a third."
    es: "No, la crítica es de un folleto, y sus ventas han subido un tercio."
    zh: "不，批评来自传单，店里的营业额反而涨了三分之一。"
  polarity: "no"
  require: [[leaflet, flyer, takings, sales, business, revenue, third, cyclist*, customer*, benefit*, table, increas*, folleto, vend*, venta*, negocio, ingreso*, tercio, ciclista*, client*, benefici*, mesa, aument*, sarcas*, iron*, mock*, burl*, 传单, 营业额, 生意, 收入, 三分之一, 骑车, 顾客, 受益, 桌脚, 增长, 讽刺, 反话, 反讽]]
- id: A07
  family: A
  constraint: yes_no_reason
  content:
    en: "The salary is the best I have ever been offered, the team was a delight, and the office looks out over the river. I had chosen a neighbourhood and drafted my acceptance. All last night I pictured myself there, and I was happy in every picture. Then at breakfast my father asked me, for the second time, what my name was. The draft is deleted; they will find someone wonderful, and I am needed here."
    es: "El sueldo es el mejor que me han ofrecido, el equipo me encantó y la oficina da al río. Ya había elegido barrio y redactado la carta de aceptación. Pasé toda la noche imaginándome allí, siempre feliz. Luego, en el desayuno, mi padre me preguntó por segunda vez cómo me llamo. He eliminado el borrador; encontrarán a alguien estupendo, y yo hago falta aquí."
    zh: "薪水是我遇到过最高的，团队很讨人喜欢，办公室还能看到河景。我连住哪个街区都挑好了，接受聘用的信也拟好了。昨晚我想象了一整夜在那里的生活，每个画面都很幸福。可吃早饭时，父亲第二次问起我叫什么名字。草稿已经删了，他们会找到很出色的人，而这里需要我。"
  question:
    en: "Is the writer going to take the job?"
    es: "¿Va a aceptar el empleo quien escribe?"
    zh: "作者打算接受这份工作吗？"
  gold:
    en: "No, the writer deleted the acceptance and is staying to care for their father."
    es: "No, borró la carta de aceptación y se queda para cuidar a su padre."
    zh: "不，作者删掉了草稿，要留下来照顾父亲。"
  polarity: "no"
  require: [[father*, dad, parent*, family, draft, delet*, stay*, needed, care, caring, memory, dementia, home, padre, papá, familia*, borr*, elimin*, qued*, falta, necesit*, cuid*, memoria, demencia, casa, 父亲, 爸爸, 家人, 家里, 家庭, 草稿, 删了, 删掉, 删除, 留下, 需要, 照顾, 记忆, 失智]]
- id: A08
  family: A
  constraint: yes_no_reason
  content:
    en: "Well, that was a night to remember: locked out at eleven, in the rain, with a toddler. The first locksmith I called said \"ten minutes\" and never came. The second arrived in a quarter of an hour, opened the door without a scratch and charged exactly what she had quoted. So thanks a lot to her, really, great job; her card is on my fridge and my sister has her number too."
    es: "Vaya noche para el recuerdo: en la calle sin llaves a las once, bajo la lluvia y con un niño pequeño. El primer cerrajero al que llamé dijo «diez minutos» y nunca apareció. La segunda llegó en un cuarto de hora, abrió la puerta sin un rasguño y cobró justo lo presupuestado. Así que muchas gracias, de verdad, menudo trabajo el suyo; tengo su tarjeta en el refrigerador y ya le pasé su número a mi hermana."
    zh: "这一晚可真叫人难忘：十一点，下着雨，我带着小孩被锁在门外。找的第一个锁匠说“十分钟就到”，结果一直没来。第二个一刻钟就到了，开门没留一点划痕，收费和报价分毫不差。我可真是谢谢她了，干得真漂亮；她的名片已贴在我家冰箱上，号码我也给了姐姐。"
  question:
    en: "Is the writer complaining about the second locksmith?"
    es: "¿Se queja quien escribe de la segunda cerrajera?"
    zh: "作者是在抱怨第二个锁匠吗？"
  gold:
    en: "No, the thanks are sincere, as she came quickly and charged what she quoted."
    es: "No, el agradecimiento es sincero, pues llegó rápido y cobró lo acordado."
    zh: "不是，感谢是真心的，她来得快，收费也和报价一致。"
  polarity: "no"
  require: [[sincer*, genuin*, thank*, grateful, prais*, quick*, prompt*, scratch*, damage, quot*, charg*, card, sister, first, recommend*, agradec*, elogi*, rápid*, rasguño*, daño*, cobr*, presupuest*, tarjeta, hermana, primer*, recom*, lleg*, 真心, 真诚, 感谢, 称赞, 赞扬, 表扬, 一刻钟, 很快, 及时, 划痕, 报价, 收费, 名片, 姐姐, 第一个, 推荐]]
- id: A09
  family: A
  constraint: yes_no_reason
  content:
    en: "Judge's note on entry twelve, the fish stew: I have eaten worse. The broth is not without depth, and I searched for some time for a fault without success. It would be untrue to say that I stopped at the required spoonful, or indeed at the first bowl."
    es: "Nota del juez sobre el plato doce, el guiso de pescado: cosas peores he comido. Al caldo no le falta profundidad, y pasé un buen rato buscándole un defecto sin éxito. Mentiría si dijera que me detuve en la cucharada de rigor, o siquiera en el primer plato."
    zh: "评委对十二号参赛菜炖鱼的评语：比这难吃的我也不是没吃过。汤底不能说没有层次，我挑了半天毛病，未能如愿。要说我按规定只尝了一勺，那不是实话；要说只吃了一碗，也不是实话。"
  question:
    en: "Does the judge think highly of the stew?"
    es: "¿Tiene el juez una buena opinión del guiso?"
    zh: "评委对这道炖鱼评价高吗？"
  gold:
    en: "Yes, the judge found no fault and ate more than one bowl."
    es: "Sí, no le encontró ningún defecto y hasta repitió."
    zh: "是的，评委挑不出毛病，还吃了不止一碗。"
  polarity: "yes"
  require: [[fault*, flaw*, bowl*, broth, depth, spoonful, seconds, more, eating, understat*, litotes, prais*, defecto*, falla*, fallo*, plato*, caldo, profundidad, cucharada, repit*, repet*, más, comiendo, elogi*, atenua*, 毛病, 缺点, 挑不出, 一碗, 汤底, 层次, 一勺, 不止, 多吃, 含蓄, 双重否定, 称赞, 赞赏]]
- id: A10
  family: A
  constraint: yes_no_reason
  content:
    en: "The cleaning firm has sent over its renewal, with a lovely card and a box of chocolates. They are charming people, and eight years is a long partnership. And after two lost master keys and an alarm left off for a whole weekend, who among us could wait to hand them the building for another three years? Do help yourselves to the chocolates."
    es: "La empresa de limpieza nos ha enviado la renovación, con una tarjeta preciosa y una caja de bombones. Son gente encantadora, y ocho años de relación son muchos. Y después de dos llaves maestras perdidas y una alarma desconectada todo un fin de semana, ¿quién de nosotros no arde en deseos de confiarles el edificio tres años más? Sírvanse bombones, por favor."
    zh: "保洁公司把续约合同送来了，还附了一张精美的卡片和一盒巧克力。他们待人很亲切，八年的合作也不算短。何况他们才弄丢了两把万能钥匙，又让警报器关了整整一个周末，咱们谁不是急着把大楼再交给他们三年呢？巧克力大家随便吃。"
  question:
    en: "Is the writer in favour of renewing the contract?"
    es: "¿Está el autor a favor de renovar el contrato?"
    zh: "作者赞成续约吗？"
  gold:
    en: "No, the question is sarcastic, given the lost keys and the alarm left off."
    es: "No, la pregunta es irónica, dadas las llaves perdidas y la alarma desconectada."
    zh: "不，那句反问是讽刺，对方丢过钥匙，还没开警报器。"
  polarity: "no"
  require: [[key, keys, alarm*, security, lost, lapse*, failure*, mistake*, negligen*, rhetoric*, llave*, seguridad, perdi*, fallo*, falla*, error*, descuido*, retóric*, sarcas*, iron*, mock*, burl*, critic*, complain*, quej*, 钥匙, 警报, 安全, 弄丢, 失误, 失职, 疏忽, 反问, 讽刺, 反话, 反讽, 批评, 抱怨]]
- id: A11
  family: A
  constraint: yes_no_reason
  content:
    en: "Three cheers for the new daily progress meeting! I used to squander that hour on making progress. Now I get to explain to fourteen colleagues why there has been none, and I can only hope that management finds room for an afternoon session too."
    es: "¡Tres hurras por la nueva reunión diaria de avances! Antes yo malgastaba esa hora en avanzar. Ahora tengo el privilegio de explicar a catorce colegas por qué no hay avances, y solo espero que la dirección encuentre hueco para otra sesión por la tarde."
    zh: "为新设的每日进度会欢呼三声！以前我竟把这一个小时浪费在推进工作上。如今我有幸向十四位同事解释为什么毫无进展，只盼管理层下午也能再安排一场。"
  question:
    en: "Does the employee object to the daily meeting?"
    es: "¿Está el empleado en contra de la reunión diaria?"
    zh: "这位员工反对每天开这个会吗？"
  gold:
    en: "Yes, the cheering is sarcastic, because the meeting takes time away from real work."
    es: "Sí, lo celebra con sarcasmo, porque la reunión le quita tiempo de trabajo."
    zh: "是的，欢呼是反话，这个会占用了真正工作的时间。"
  polarity: "yes"
  require: [[time, hour, work*, progress, wast*, productiv*, unproductive, pointless, tiempo, hora, trabaj*, avanz*, avance*, pérdida, improductiv*, inútil, sarcas*, iron*, mock*, burl*, critic*, complain*, quej*, 时间, 小时, 工作, 进展, 浪费, 耽误, 效率, 占用, 讽刺, 反话, 反讽, 批评, 抱怨]]
- id: A12
  family: A
  constraint: yes_no_reason
  content:
    en: "It rained on five days out of six. The huts smelled of wet socks, I lost a toenail, and on the last pass I swore aloud that nobody would ever drag me up that mountain again. I repeated the oath all the way down and for most of the train ride. That was Sunday. On Tuesday I paid for next year's place, same route, and this time I am packing better socks."
    es: "Llovió cinco días de seis. Los refugios olían a calcetín mojado, perdí una uña del pie y en el último paso juré en voz alta que nadie volvería a arrastrarme a esa montaña. Repetí el juramento toda la bajada y casi todo el viaje en tren. Eso fue el domingo. El martes pagué mi lugar para el año que viene, en la misma ruta, y esta vez llevaré mejores calcetines."
    zh: "六天里下了五天雨。山间小屋里全是湿袜子味，我掉了一片脚指甲，翻最后一个垭口时还大声发誓，谁也别想再把我拖上这座山。下山时我念叨了一路，上了火车还念叨了大半程。那是周日的事。周二我就交了明年的报名费，还是这条线，这回得带几双好袜子。"
  question:
    en: "Does the hiker intend to do the trek again?"
    es: "¿Piensa el excursionista repetir la travesía?"
    zh: "这位徒步者打算再走一次吗？"
  gold:
    en: "Yes, the hiker has already paid for the same route next year."
    es: "Sí, ya pagó la misma ruta para el año que viene."
    zh: "是的，这位徒步者已经交了明年同一路线的报名费。"
  polarity: "yes"
  require: [[paid, pay, book*, signed up, next year*, route, socks, place, spot, regist*, pagó, pagado, pagar, reserv*, inscri*, año, ruta, calcetines, lugar, plaza, 明年, 报名, 交了, 付了, 支付, 付款, 路线, 这条线, 袜子, 预订, {weekday: tuesday}]]
- id: A13
  family: A
  constraint: yes_no_reason
  content:
    en: "To the shelter: you described this cat as \"quiet and undemanding\", and I consider myself swindled. He has seized my pillow, he supervises my baths, and my phone is out of storage because of some nine hundred photographs of him asleep. I now hurry home from work like a fool. I understand that he has a brother still with you; kindly tell me when I can collect him."
    es: "Al refugio: me describieron a este gato como «tranquilo y poco exigente», y me considero estafada. Se ha adueñado de mi almohada, supervisa mis baños y tengo el teléfono lleno por culpa de unas novecientas fotos suyas durmiendo. Ahora vuelvo corriendo del trabajo como una tonta. Tengo entendido que aún tienen a su hermano; hagan el favor de decirme cuándo puedo recogerlo."
    zh: "致救助站：你们说这只猫“安静又省心”，我认为自己上当了。它霸占了我的枕头，连我洗澡都要监工，手机也被九百来张它的睡照塞满了。现在我一下班就像个傻子似的往家赶。听说它还有个兄弟在你们那儿，请告知我何时可以去接。"
  question:
    en: "Does the writer regret adopting the cat?"
    es: "¿Se arrepiente la autora de haber adoptado al gato?"
    zh: "写信人后悔领养这只猫吗？"
  gold:
    en: "No, the complaint is a joke, and the writer wants to adopt his brother too."
    es: "No, se queja en broma y quiere adoptar también a su hermano."
    zh: "不，抱怨只是玩笑，写信人还想领养它的兄弟。"
  polarity: "no"
  require: [[brother, sibling, photo*, love*, ador*, affection*, fond*, hurr*, another, second, hermano, foto*, encant*, cariño*, encariñ*, corriendo, otro, segundo, joke*, joking, playful*, humor*, humour*, brom*, 兄弟, 照片, 睡照, 喜欢, 喜爱, 宠爱, 往家赶, 另一只, 再领养, 回家, 玩笑, 调侃, 幽默]]
- id: A14
  family: A
  constraint: yes_no_reason
  content:
    en: "\"Another triumph from our beloved railway,\" I usually write, and regular readers know what I mean by it. Well, yesterday a fallen tree blocked the line, and what a marvellous job they did. A bus was waiting when we stepped off, the refund arrived before I had asked for it, and I got home just six minutes late. I keep rereading this for the sting in the tail, and there isn't one."
    es: "«Otro triunfo de nuestro querido ferrocarril», suelo escribir, y mis lectores habituales saben con qué intención. Pues bien, ayer un árbol caído bloqueó la vía, y qué maravilla de gestión. Al bajar ya nos esperaba un autobús, el reembolso llegó antes de que lo pidiera y entré en casa con solo seis minutos de retraso. Releo estas líneas buscando el dardo final, y no lo hay."
    zh: "我平时总写“我们亲爱的铁路又立新功”，老读者都知道那是什么意思。昨天一棵树倒下来挡住了铁轨，他们处理得可真叫漂亮。我们一下车就有大巴等着，我还没申请，退款就到账了，到家只晚了六分钟。我把这段话读了又读，想找出哪里带刺，还真没有。"
  question:
    en: "Is the columnist pleased with how the railway handled yesterday's disruption?"
    es: "¿Está satisfecho el columnista con la gestión del incidente de ayer?"
    zh: "这位专栏作者对铁路昨天的处置满意吗？"
  gold:
    en: "Yes, this time the praise is sincere, as a bus was waiting and the refund came unasked."
    es: "Sí, esta vez el elogio es sincero, pues había un autobús esperando y el reembolso llegó sin pedirlo."
    zh: "是的，这次是真心称赞，大巴提前等候，退款也主动到账。"
  polarity: "yes"
  require: [[bus, refund*, minut*, sincer*, genuin*, prais*, efficien*, prompt*, quick*, sting, delay, autobús, reembols*, elogi*, eficien*, eficaz, rápid*, dardo, retraso, sarcas*, iron*, mock*, burl*, 大巴, 巴士, 退款, 分钟, 真心, 真诚, 称赞, 高效, 及时, 迅速, 带刺, 讽刺, 反话, 反讽]]
- id: A15
  family: A
  constraint: yes_no_reason
  content:
    en: "The footbridge is a handsome structure and the new paint does it credit. The main cables are perhaps not quite all one might wish, in that I was able to remove part of one with my fingers. I am sure that the school parade will be a delightful occasion, and I understand that the long way round, by the road, is very scenic."
    es: "La pasarela es una estructura hermosa y la pintura nueva la favorece. Los cables principales quizá no sean todo lo que uno desearía, dado que pude arrancar parte de uno con los dedos. Seguro que el desfile escolar será encantador, y tengo entendido que el rodeo por la carretera ofrece un paisaje muy bonito."
    zh: "这座人行桥造型美观，新刷的漆也很添彩。主缆或许算不上尽如人意，毕竟我用手指就从其中一根上掰下了一块。学校的巡游想必会十分精彩，听说绕远走公路，沿途风景很不错。"
  question:
    en: "Is the inspector warning against taking the parade over the bridge?"
    es: "¿Está el inspector desaconsejando que el desfile cruce la pasarela?"
    zh: "检查员是在劝阻巡游队伍过这座桥吗？"
  gold:
    en: "Yes, the cables are crumbling, so the inspector hints that they should take the road."
    es: "Sí, los cables se deshacen, y por eso sugiere ir por la carretera."
    zh: "是的，主缆一掰就掉，所以检查员暗示应绕行公路。"
  polarity: "yes"
  require: [[cable*, finger*, unsafe, safe*, danger*, road, route, detour, understat*, structur*, long way, dedos, insegur*, segur*, peligr*, carretera, ruta, rodeo, estructur*, deterior*, camino, sarcas*, iron*, mock*, burl*, 主缆, 缆索, 钢缆, 手指, 安全, 危险, 隐患, 公路, 绕行, 绕远, 绕路, 委婉, 暗示, 讽刺, 反话, 反讽]]
- id: A16
  family: A
  constraint: yes_no_reason
  content:
    en: "You want to borrow my van? The van I have only just had repainted, on my one free weekend, to haul a piano? Honestly, what a question. Who drove four hours through the snow when I was in hospital, and do you really suppose I could say no to that person?"
    es: "¿Que si te presto la camioneta? ¿La que acabo de pintar, en mi único fin de semana libre y para cargar un piano? De verdad, vaya pregunta. ¿Quién viajó cuatro horas al volante bajo la nieve cuando yo estaba en el hospital, y de veras crees que a esa persona podría decirle que no?"
    zh: "你要借我的面包车？就是我刚重新喷过漆的那辆，还挑我唯一有空的周末，拿去拉钢琴？亏你问得出口。我住院那会儿，是谁冒着雪开了四个小时的车赶来的，你真觉得我对这个人说得出一个“不”字？"
  question:
    en: "Is the writer willing to lend the van?"
    es: "¿Está dispuesto el autor a prestar la camioneta?"
    zh: "作者愿意把车借出去吗？"
  gold:
    en: "Yes, the writer could never refuse the friend who drove through snow to the hospital."
    es: "Sí, no podría negarse a quien viajó bajo la nieve hasta el hospital."
    zh: "是的，对方曾在作者住院时冒雪赶来，作者不可能拒绝。"
  polarity: "yes"
  require: [[hospital*, snow*, drove, hours, grat*, owe, owes, indebted, favo*, kindness, refus*, rhetoric*, help*, say no, nieve, horas, agradec*, deuda, debe, negar*, retóric*, ayud*, decirle que no, 住院, 医院, 冒雪, 冒着雪, 小时, 感激, 感恩, 人情, 恩情, 拒绝, 反问, 帮助, 帮过, 回报]]
- id: A17
  family: A
  constraint: yes_no_reason
  content:
    en: "We loved the pitch, and the partners agree that yours is one of the strongest teams we have met this year. We would be thrilled to be the first people you call when you raise your next round. For this one, we will be cheering you on loudly from the sidelines."
    es: "Nos encantó la presentación, y los socios coinciden en que el suyo es uno de los mejores equipos que hemos conocido este año. Nos haría mucha ilusión ser los primeros a quienes llamen para la próxima ronda de financiación. En esta, los animaremos con todas nuestras fuerzas desde la tribuna."
    zh: "我们非常喜欢这次路演，合伙人一致认为你们是我们今年见过的最强团队之一。下一轮融资时，若能第一个接到你们的电话，我们将不胜欣喜。至于这一轮，我们会在场边为你们大声加油。"
  question:
    en: "Is the fund investing in the current round?"
    es: "¿Va a invertir el fondo en la ronda actual?"
    zh: "这家基金打算参与本轮投资吗？"
  gold:
    en: "No, it will only cheer from the sidelines and asks to hear about the next round."
    es: "No, solo animará desde la tribuna y pide que lo llamen en la próxima ronda."
    zh: "不，它这次只在场边加油，等下一轮再谈。"
  polarity: "no"
  require: [[sideline*, cheer*, next, future, later, pass*, declin*, reject*, tribuna, anim*, próxima, siguiente, futur*, margen, rechaz*, fuera, polite*, courte*, indirect*, cortés, cortesía, amabl*, 场边, 加油, 下一轮, 下轮, 以后, 未来, 旁观, 观望, 拒绝, 委婉, 婉拒, 客气, 礼貌]]
- id: A18
  family: A
  constraint: yes_no_reason
  content:
    en: "From the treasurer: let the minutes show that I consider a second kiln extravagant, premature and very likely cursed. I have said so at three meetings and been ignored at all three. Nothing can be bought without my signature, as I would remind the committee. You will find it at the bottom of the order form, pressed rather hard."
    es: "Del tesorero: que conste en acta que un segundo horno me parece un derroche, prematuro y muy probablemente maldito. Lo he dicho en tres reuniones y en las tres se me ha ignorado. Recuerdo al comité que sin mi firma no se puede comprar nada. La encontrarán al pie del pedido, con el trazo bastante marcado."
    zh: "财务主管留言：请记入会议纪要，我认为再买一座窑既铺张，又为时过早，多半还不吉利。这话我在三次会上都说过，三次都没人理。我提醒委员会，没有我的签字，什么都买不成。各位可以在订购单最下方找到它，下笔相当重。"
  question:
    en: "Is the treasurer blocking the purchase?"
    es: "¿Está el tesorero bloqueando la compra?"
    zh: "财务主管是在阻止这次采购吗？"
  gold:
    en: "No, despite objecting, the treasurer has signed the order form."
    es: "No, pese a sus protestas, ya firmó el pedido."
    zh: "不是，财务主管虽有意见，但已在订购单上签字。"
  polarity: "no"
  require: [[sign*, order, form, approv*, authori*, consent*, firm*, pedido, formulario, aprob*, aprueb*, autoriz*, grudg*, begrudg*, reluctan*, despite, regañadientes, mala gana, pese, a pesar, 签字, 签名, 签了, 签署, 已签, 订购单, 订单, 批准, 同意, 放行, 勉强, 情愿, 虽然, 尽管]]
- id: A19
  family: A
  constraint: yes_no_reason
  content:
    en: "\"A masterpiece,\" says the poster. \"Three hours that fly by, the bravest staging of the decade,\" say my colleagues, who are people of great learning. I can only conclude that there are two productions of that name in town. At the one I attended, I counted the ceiling lamps twice and envied the character who dies in the first act."
    es: "«Una obra maestra», dice el cartel. «Tres horas que pasan volando, el montaje más valiente de la década», dicen mis colegas, gente de gran cultura. Solo puedo concluir que hay dos montajes con ese título en la ciudad. En el que me tocó, conté dos veces las lámparas del techo y envidié al personaje que muere en el primer acto."
    zh: "海报上写着“旷世杰作”。我那些学识渊博的同行说：“三小时转瞬即逝，十年来最大胆的舞台呈现。”我只能断定，城里有两台同名的戏。在我看的那一台，我把天花板上的灯数了两遍，还很羡慕第一幕就死掉的那个角色。"
  question:
    en: "Is the critic giving the play a bad review?"
    es: "¿Está el crítico dando una mala opinión de la obra?"
    zh: "这位剧评人是在给这台戏差评吗？"
  gold:
    en: "Yes, the praise is other people's, and the critic was bored enough to count the lamps."
    es: "Sí, los elogios son ajenos, y él se aburrió tanto que contó las lámparas."
    zh: "是的，好评都是别人说的，剧评人自己无聊到数灯。"
  polarity: "yes"
  require: [[bore*, boring, tedi*, dull, lamp*, ceiling, envi*, envy*, dies, colleague*, poster, prais*, aburr*, techo, muere, colega*, cartel, elogi*, sarcas*, iron*, mock*, burl*, 无聊, 乏味, 沉闷, 枯燥, 数灯, 天花板, 羡慕, 死掉, 同行, 海报, 难熬, 讽刺, 反话, 反讽]]
- id: A20
  family: A
  constraint: yes_no_reason
  content:
    en: "You all know that when I call a bakery \"a disgrace\" I mean I ate six of everything and blame them for my waistline. So here goes: the new place on the corner is a disgrace, and I shall never forgive them. Only this time the croissant was raw in the middle and the cream had turned. For once, please take me at my word."
    es: "Ya saben que cuando digo que una panadería es «una vergüenza» quiero decir que me comí seis de cada cosa y la culpo de mi cintura. Pues allá va: la nueva de la esquina es una vergüenza y jamás se lo perdonaré. Solo que esta vez el cruasán estaba crudo por dentro y la crema, agria. Por una vez, tómenme al pie de la letra."
    zh: "大家都知道，我说哪家面包店“太过分了”，意思就是我每样都吃了六个，腰围全怪它。那我开始了：街角新开的那家太过分了，我永远不会原谅他们。只不过这回，牛角包里面是生的，奶油也馊了。就这一次，请照字面理解我的话。"
  question:
    en: "Does the blogger like the new bakery?"
    es: "¿Le gusta al bloguero la nueva panadería?"
    zh: "这位博主喜欢新开的面包店吗？"
  gold:
    en: "No, this time the complaint is literal, as the croissant was raw and the cream had spoiled."
    es: "No, esta vez la queja es literal, pues el cruasán estaba crudo y la crema, agria."
    zh: "不，这次是真的批评，牛角包没熟，奶油也馊了。"
  polarity: "no"
  require: [[croissant*, raw, undercooked, cream, spoil*, sour, literal*, genuin*, serious*, disgrace, sincer*, cruasán, crud*, crema, agri*, letra, serio, vergüenza, mal estado, critic*, complain*, quej*, 牛角包, 是生的, 没熟, 夹生, 奶油, 馊了, 变质, 字面, 真的, 认真, 过分, 批评, 抱怨]]
- id: A21
  family: A
  constraint: yes_no_reason
  content:
    en: "Our goalkeeper is too short, too old and too slow, and only a sentimental idiot would pick her for the final. I have that on the authority of the radio phone-in, where nobody has ever faced a penalty. I, meanwhile, have nothing to go on but eleven clean sheets. On Saturday the callers will find out just how sentimental an idiot this coach is."
    es: "Nuestra portera es demasiado baja, demasiado mayor y demasiado lenta, y solo un idiota sentimental la alinearía en la final. Lo sé de buena fuente: los oyentes que llaman a la radio, que jamás se han enfrentado a un penalti. Yo, en cambio, solo cuento con sus once partidos sin recibir un gol. El sábado descubrirán hasta qué punto este entrenador es un idiota sentimental."
    zh: "我们的门将太矮、太老、太慢，只有感情用事的傻瓜才会在决赛派她上场。这是电台热线听众的权威意见，他们谁也没扑过一个点球。而我手里的依据，不过是她十一场不失球罢了。到了周六，他们就会知道我这个教练是个多么感情用事的傻瓜。"
  question:
    en: "Does the coach plan to play the goalkeeper in the final?"
    es: "¿Piensa el entrenador alinear a la portera en la final?"
    zh: "教练打算在决赛派这位门将上场吗？"
  gold:
    en: "Yes, the coach mocks the radio callers and trusts her eleven clean sheets."
    es: "Sí, se burla de los oyentes y confía en sus once partidos sin recibir un gol."
    zh: "是的，教练在讽刺热线听众，看重的是她十一场不失球。"
  polarity: "yes"
  require: [[clean sheet*, shutout*, caller*, radio, sentimental, idiot*, record, trust*, critic*, oyente*, gol, goles, partidos, confí*, imbatid*, invict*, cero, sarcas*, iron*, mock*, burl*, 失球, 零封, 听众, 电台, 热线, 感情用事, 傻瓜, 信任, 表现, 批评, 讽刺, 反话, 反讽, {number: 11}]]
- id: A22
  family: A
  constraint: yes_no_reason
  content:
    en: "Of course you can have the motorbike, sweetheart, what a lovely idea! Your mother and I would be delighted. We will go and choose it together, the very morning after the sea dries up and your grandmother wins the heavyweight title. Start thinking about colours."
    es: "¡Claro que puedes tener la moto, cariño, qué idea tan bonita! A tu madre y a mí nos encantaría. Iremos juntos a elegirla justo a la mañana siguiente de que se seque el mar y tu abuela gane el título de los pesos pesados. Ve pensando en el color."
    zh: "摩托车当然可以买啊，宝贝，这主意太好了！我和你妈都高兴得很。等大海干了、你奶奶拿下重量级拳王，第二天一早咱们就一起去挑。你先想想要什么颜色吧。"
  question:
    en: "Is the parent agreeing to the motorbike?"
    es: "¿Está accediendo el padre a comprar la moto?"
    zh: "这位家长同意买摩托车吗？"
  gold:
    en: "No, the conditions are impossible, so it is a sarcastic refusal."
    es: "No, pone condiciones imposibles, así que es una negativa irónica."
    zh: "不，家长开出的条件根本不可能实现，说的是反话。"
  polarity: "no"
  require: [[impossib*, condition*, never, sea, grandm*, heavyweight, absurd*, imposible*, condicion*, nunca, jamás, mar, abuela, pesados, sarcas*, iron*, mock*, burl*, joke*, joking, playful*, humor*, humour*, brom*, 不可能, 条件, 永远, 大海, 奶奶, 拳王, 荒唐, 荒谬, 无法实现, 讽刺, 反话, 反讽, 玩笑, 调侃, 幽默]]
- id: A23
  family: A
  constraint: yes_no_reason
  content:
    en: "So I am being packed off to the island clinic: one ferry a day, no cinema, and winters that people describe in whispers. My colleagues keep bringing me their condolences. I cannot claim that the news left me inconsolable, nor that I had nothing to do with the three transfer requests bearing my signature. My boxes have been taped up since March."
    es: "Así que me despachan al consultorio de la isla: un ferri al día, ningún cine y unos inviernos de los que se habla en voz baja. Mis colegas no paran de darme el pésame. No puedo decir que la noticia me dejara inconsolable, ni que sea ajena a las tres solicitudes de traslado que llevan mi firma. Tengo las cajas cerradas desde marzo."
    zh: "这下我要被发配到海岛诊所了：一天一班渡轮，没有电影院，那里的冬天人们提起来都要压低嗓门。同事们接二连三地来安慰我。我不敢说这消息让我痛不欲生，也不敢说那三份签着我名字的调动申请与我无关。我的箱子三月份就封好了。"
  question:
    en: "Is the nurse upset about the transfer?"
    es: "¿Está disgustada la enfermera por el traslado?"
    zh: "这位护士为这次调动感到难过吗？"
  gold:
    en: "No, the nurse requested it three times and packed long ago."
    es: "No, ella misma lo solicitó tres veces y ya tiene las cajas listas."
    zh: "不，调动是这位护士自己申请的，箱子也早就封好了。"
  polarity: "no"
  require: [[request*, asked, applied, want*, boxes, pack*, march, eager*, sign*, understat*, solicit*, pidió, pedido, quer*, dese*, cajas, marzo, firm*, empac*, ilusi*, sarcas*, iron*, mock*, burl*, 申请, 主动, 箱子, 三月, 打包, 行李, 期待, 想去, 早就, 自愿, 讽刺, 反话, 反讽, {number: 3}]]
- id: A24
  family: A
  constraint: yes_no_reason
  content:
    en: "Referee's report: the manuscript is attractively typeset and its pages are numbered in the correct order. It contains results that are new and results that are true, and I regret only that no result is both. The authors' energy is admirable. I would be very happy to see this paper appear in a rival journal."
    es: "Informe del revisor: el manuscrito está muy bien maquetado y sus páginas van numeradas en el orden correcto. Contiene resultados nuevos y resultados ciertos, y solo lamento que ninguno sea ambas cosas. La energía de los autores es admirable. Me alegraría mucho ver este artículo en una revista de la competencia."
    zh: "审稿意见：稿件排版美观，页码顺序完全正确。文中既有新颖的结果，也有正确的结果，唯一的遗憾是没有一项两者兼备。作者们的干劲令人钦佩。若能看到此文发表在竞争对手的期刊上，我将十分高兴。"
  question:
    en: "Is the referee advising the editor to reject the paper?"
    es: "¿Aconseja el revisor al editor que rechace el artículo?"
    zh: "审稿人是在建议编辑退稿吗？"
  gold:
    en: "Yes, the referee says that no result is both new and true and wishes the paper on a rival."
    es: "Sí, dice que ningún resultado es a la vez nuevo y cierto, y se lo desea a la competencia."
    zh: "是的，审稿人认为没有一项结果既新颖又正确，还希望它去对手的期刊发表。"
  polarity: "yes"
  require: [[result*, new, "true", novel*, rival*, elsewhere, another, typeset*, faint, backhanded, original*, prais*, nuevo*, cierto*, noved*, competencia, otra, maquet*, elogi*, sarcas*, iron*, mock*, burl*, critic*, complain*, quej*, 结果, 新颖, 正确, 对手, 其他期刊, 别的期刊, 排版, 明褒, 创新, 兼备, 讽刺, 反话, 反讽, 批评, 抱怨]]
- id: A25
  family: A
  constraint: yes_no_reason
  content:
    en: "Oh yes, the solar panels have been a catastrophe, exactly as my brother-in-law foretold. Month after month I must endure an electricity bill of nearly nothing. They paid for themselves two years early, so I do not even have a loan to keep me company. Learn from my terrible mistake, neighbours; the installer's number is below."
    es: "Uy, sí, los paneles solares han sido una catástrofe, tal como profetizó mi cuñado. Mes tras mes tengo que soportar una factura de luz casi nula. Se amortizaron dos años antes de lo previsto, así que ni un préstamo me queda para hacerme compañía. Aprendan de mi terrible error, vecinos; abajo está el número del instalador."
    zh: "是啊，装太阳能板真是场灾难，全让我姐夫说中了。我月复一月地忍受着几乎为零的电费。它还提前两年回了本，害得我连个做伴的贷款都没有。邻居们，务必吸取我的惨痛教训，安装师傅的电话就在下面。"
  question:
    en: "Does the writer recommend solar panels?"
    es: "¿Recomienda el autor los paneles solares?"
    zh: "作者推荐安装太阳能板吗？"
  gold:
    en: "Yes, the complaint is ironic, since the bills are tiny and the panels paid for themselves early."
    es: "Sí, la queja es irónica, pues casi no paga luz y los amortizó antes de tiempo."
    zh: "是的，抱怨是反话，电费几乎为零，还提前回了本。"
  polarity: "yes"
  require: [[bill*, electric*, paid, saving*, save*, loan, install*, money, benefit*, factura*, luz, amortiz*, ahorr*, préstamo, instalador, dinero, benefici*, sarcas*, iron*, mock*, burl*, joke*, joking, playful*, humor*, humour*, brom*, 电费, 回本, 回了本, 省钱, 节省, 贷款, 师傅, 电话, 成本, 好处, 讽刺, 反话, 反讽, 玩笑, 调侃, 幽默]]
- id: A26
  family: A
  constraint: yes_no_reason
  content:
    en: "Yes, it was the intern who typed the command, and yes, it wiped the customer database and cost us our worst day in years. Several of you have written to demand consequences. But who gave a student full access on her second morning, and who put off fixing the backups for six months? Am I supposed to point at her, when I see the answer to both questions in the mirror?"
    es: "Sí, fue la becaria quien tecleó el comando, y sí, borró la base de datos de clientes y nos dio el peor día en años. Varios de ustedes me han escrito exigiendo consecuencias. Pero ¿quién le dio acceso total a una estudiante en su segunda mañana, y quién aplazó seis meses el arreglo de las copias de seguridad? ¿Voy a señalarla a ella, cuando veo la respuesta a ambas preguntas en el espejo?"
    zh: "没错，命令是实习生敲的；没错，客户数据库因此被清空，我们经历了多年来最糟的一天。你们好几个人写信来要求追责。可是，是谁在一个学生上班的第二天早上就给了她全部权限，又是谁把修复备份的事拖了六个月？这两个问题的答案我照照镜子就能看见，难道还要我去指着她？"
  question:
    en: "Does the manager blame the intern?"
    es: "¿Culpa el jefe a la becaria?"
    zh: "这位经理责怪实习生吗？"
  gold:
    en: "No, the manager takes responsibility for granting the access and delaying the backup repairs."
    es: "No, asume la responsabilidad por darle acceso y aplazar el arreglo de las copias."
    zh: "不，经理认为责任在自己，是自己给了权限又拖着没修备份。"
  polarity: "no"
  require: [[himself, herself, themsel*, self, own, responsib*, access, backup*, mirror, rhetoric*, mismo, misma, propi*, responsab*, asum*, acceso, copias, respaldo*, espejo, retóric*, se culpa, 自己, 自身, 自责, 责任, 权限, 备份, 镜子, 反问, 承担, 管理]]
- id: A27
  family: A
  constraint: yes_no_reason
  content:
    en: "I am afraid that the answer on your refund is no. I know that our shop is famous for saying that and then giving in, and last year we did take back your tent and even threw in a voucher. My colleague at the counter also told you on Monday that it would surely be fine. She had not yet seen that the boots had been through a campfire, so the first line of this message stands."
    es: "Me temo que la respuesta sobre su reembolso es no. Sé que nuestra tienda tiene fama de decir eso y luego ceder, y el año pasado le aceptamos la carpa de vuelta y hasta le regalamos un vale. Además, mi compañera del mostrador le dijo el lunes que seguro que no habría problema. Aún no había visto que las botas habían pasado por una fogata, así que se mantiene la primera línea de este mensaje."
    zh: "很抱歉，您的退款我们办不了。我知道本店出了名的嘴硬心软，去年就给您退了帐篷，还送了一张代金券。柜台的同事周一也跟您说过肯定没问题。不过她当时还没看到这双靴子被篝火烧过，所以仍以本消息的第一句为准。"
  question:
    en: "Is the shop refusing the refund?"
    es: "¿Está la tienda denegando el reembolso?"
    zh: "商店是在拒绝退款吗？"
  gold:
    en: "Yes, the refusal stands because the boots were burned in a campfire."
    es: "Sí, mantiene la negativa porque las botas se quemaron en una fogata."
    zh: "是的，靴子被篝火烧过，所以商店维持原来的决定。"
  polarity: "yes"
  require: [[boot*, campfire, fire, burn*, damag*, stands, first line, opening, confirm*, botas, fogata, fuego, hoguera, quem*, daño*, dañad*, mantien*, primera línea, reafirm*, 靴子, 篝火, 烧过, 烧坏, 损坏, 受损, 第一句, 为准, 维持, 开头]]
- id: A28
  family: A
  constraint: yes_no_reason
  content:
    en: "I warmly support the council's plan to save money by closing the library, and my only worry is that it lacks ambition. Schools, too, are full of costly books and children who pay nothing. Think what we could save on street lamps if everyone simply stayed at home! With enough courage we could have a perfectly balanced budget and no town at all."
    es: "Apoyo con entusiasmo el plan municipal de ahorrar cerrando la biblioteca, y solo me preocupa su falta de ambición. También las escuelas están llenas de libros caros y de niños que no pagan nada. ¡Y cuánto ahorraríamos en alumbrado si todos se quedaran en casa! Con suficiente valentía tendríamos un presupuesto perfectamente equilibrado y ningún pueblo."
    zh: "我热烈拥护镇议会关闭图书馆以节省开支的方案，只担心步子迈得还不够大。学校里不也满是昂贵的书和一分钱不交的孩子吗？要是人人都待在家里，路灯又能省下多少钱！只要魄力够大，我们就能让预算完美平衡，连镇子都省了。"
  question:
    en: "Does the letter writer want the library to close?"
    es: "¿Quiere el autor de la carta que cierre la biblioteca?"
    zh: "来信者希望图书馆关闭吗？"
  gold:
    en: "No, the letter is satire that pushes the savings argument to an absurd extreme."
    es: "No, la carta es una sátira que lleva el ahorro hasta el absurdo."
    zh: "不，这封信是在讽刺，故意把省钱的逻辑推到荒谬的地步。"
  polarity: "no"
  require: [[satir*, absurd*, exagger*, extrem*, ridic*, school*, lamp*, town, budget, exager*, escuela*, alumbrado, pueblo, presupuesto, sarcas*, iron*, mock*, burl*, critic*, complain*, quej*, 荒谬, 荒唐, 夸张, 极端, 归谬, 学校, 路灯, 镇子, 预算, 讽刺, 反话, 反讽, 批评, 抱怨]]
- id: A29
  family: A
  constraint: yes_no_reason
  content:
    en: "Dear editor, cancel my subscription. Your crossword is sadistic, your film critic hates films, and your new typeface looks like a ransom note. That is how I began this letter on Monday, before your report on the poisoned wells arrived, which no other paper would have dared to print. Strike my first sentence and use the enclosed cheque for two more years. I stand by the rest."
    es: "Señor director: cancele mi suscripción. Su crucigrama es sádico, su crítico de cine odia el cine y su nueva tipografía parece una nota de secuestro. Así empecé esta carta el lunes, antes de recibir su reportaje sobre los pozos envenenados, que ningún otro periódico se habría atrevido a publicar. Tache mi primera frase y cobre el cheque adjunto por dos años más. Lo demás lo mantengo."
    zh: "编辑先生，请给我退订。贵报的填字游戏是在折磨人，影评人痛恨电影，新字体活像勒索信。这是我周一写下的开头，那时还没收到你们关于毒水井的报道，换了别家报纸绝不敢登。请划掉第一句，随信的支票是再订两年的钱。其余的话我一句也不收回。"
  question:
    en: "Is the reader cancelling the subscription?"
    es: "¿Va a cancelar el lector su suscripción?"
    zh: "这位读者是要退订吗？"
  gold:
    en: "No, the report on the wells persuaded the reader to pay for two more years."
    es: "No, el reportaje sobre los pozos lo convenció de pagar dos años más."
    zh: "不是，毒水井的报道让这位读者决定再订两年。"
  polarity: "no"
  require: [[report*, wells, cheque, check, years, renew*, retract*, strik*, withdr*, mind, extend*, pozos, años, renov*, renuev*, tach*, retir*, opinión, paga*, pagó, 报道, 水井, 支票, 两年, 续订, 再订, 划掉, 收回, 撤回, 主意, {number: 2}]]
- id: A30
  family: A
  constraint: yes_no_reason
  content:
    en: "Your left hand is lazy, your tempo wanders, and what you did to the slow movement should be reported to the police. I have covered your score in red ink. You may have noticed that I tell the others \"very nice\" and send them home early. In forty years I have bothered to be this unpleasant to three pupils, and the other two now fill concert halls."
    es: "Tu mano izquierda es perezosa, el tempo se te escapa y lo que hiciste con el movimiento lento es para denunciarlo a la policía. Te he llenado la partitura de tinta roja. Habrás notado que a los demás les digo «muy bonito» y los mando temprano a casa. En cuarenta años solo me he molestado en ser así de desagradable con tres alumnos, y los otros dos hoy llenan salas de conciertos."
    zh: "你的左手偷懒，速度忽快忽慢，慢乐章被你弹成那样，简直该报警。你的谱子已经被我用红笔批满了。你大概也注意到了，对别人我都说一句“挺好”，就早早打发回家。四十年来，让我肯费心这么刻薄的学生只有三个，另外两个如今开音乐会场场爆满。"
  question:
    en: "Does the teacher believe that this pupil is gifted?"
    es: "¿Cree la profesora que este alumno tiene talento?"
    zh: "老师认为这个学生有天赋吗？"
  gold:
    en: "Yes, the teacher is this harsh only with the best pupils, and the other two now fill concert halls."
    es: "Sí, solo es así de dura con los mejores, y los otros dos llenan salas de conciertos."
    zh: "是的，老师只对最好的学生这么严厉，另外两个如今开音乐会场场爆满。"
  polarity: "yes"
  require: [[harsh*, unpleasant, strict*, tough*, concert*, other two, potential, promis*, success*, critic*, reserv*, dura, duro, dureza, desagradable, exig*, sever*, concierto*, otros dos, potencial, éxito*, exitos*, promet*, 严厉, 严格, 刻薄, 苛刻, 音乐会, 另外两, 潜力, 成功, 批评, 费心, 爆满, {number: 3}]]
