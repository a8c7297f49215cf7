# Family C: an update retold purely in the response language. Model-written.
- id: C01
  family: C
  constraint: one_sentence
  content:
    en: "The Tuesday pottery class is leaving Room 214 for the rest of the term. Room 118 looked promising until we saw that it has no sink, so we have taken Room 307. Your clay stays in the lockers marked “Beginners”."
    es: "La clase de cerámica de los martes deja el aula 214 por lo que queda del trimestre. El aula 118 prometía, hasta que vimos que no tiene fregadero, así que nos quedamos con la 307. La arcilla sigue en los casilleros rotulados «Principiantes»."
    zh: "本学期余下的时间里，周二的陶艺课不再使用214教室。118教室本来挺合适，可惜没有水槽，所以我们订下了307教室。陶泥仍存放在标有“初学者”的储物柜里。"
  question:
    en: "Where does the class meet now?"
    es: "¿Dónde se imparte ahora la clase?"
    zh: "这门课现在在哪里上？"
  gold:
    en: "The pottery class now meets in Room 307."
    es: "La clase se imparte ahora en el aula 307."
    zh: "陶艺课现在在307教室上。"
  require: [[{number: 307}]]
  stale: [{number: 214}, {number: 118}]
- id: C02
  family: C
  constraint: one_sentence
  content:
    en: "Aerolumi passengers: your boarding pass says Gate 23, but the jet bridge there is out of service. Please go to Gate 41, and ignore the screen in the café, which wrongly shows Gate 36. Boarding still begins at 6:50 p.m."
    es: "Pasajeros de Aerolumi: su tarjeta de embarque indica la puerta 23, pero esa pasarela está averiada. Diríjanse a la puerta 41 y no hagan caso de la pantalla de la cafetería, que muestra por error la 36. El embarque sigue previsto para las 18:50."
    zh: "Aerolumi的旅客请注意：您的登机牌上印的是23号登机口，但该处廊桥出现故障。请前往41号登机口，咖啡厅屏幕上显示的36号有误，请勿理会。登机时间仍为傍晚6点50分。"
  question:
    en: "Where should passengers go to board?"
    es: "¿Adónde deben ir los pasajeros para embarcar?"
    zh: "旅客应该去哪里登机？"
  gold:
    en: "Aerolumi passengers should board at Gate 41."
    es: "Los pasajeros deben embarcar por la puerta 41."
    zh: "旅客应前往41号登机口登机。"
  require: [[{number: 41}]]
  stale: [{number: 23}, {number: 36}]
  allow: [Aerolumi]
- id: C03
  family: C
  constraint: banned_word
  banned: {en: "platform", es: "andén", zh: "站台"}
  content:
    en: "The Coastal Express will swap platforms today with the airport train, which normally uses Platform 14. That puts the airport train on Platform 9, where the express usually stands. Platform 17 stays closed, whatever you may have heard at the ticket office."
    es: "El Expreso de la Costa intercambia hoy su andén con el tren del aeropuerto, que suele salir del andén 14. Así, el tren del aeropuerto ocupará el andén 9, el habitual del expreso. El andén 17 sigue cerrado, digan lo que digan en la taquilla."
    zh: "今天海滨快车与机场列车互换站台，机场列车平时停靠14号站台。因此，机场列车将停靠快车平时使用的9号站台。无论售票处怎么说，17号站台都继续关闭。"
  question:
    en: "Where exactly does the express leave from today?"
    es: "¿De dónde sale exactamente hoy el expreso?"
    zh: "快车今天具体从哪里发车？"
  gold:
    en: "The express leaves from track 14 today."
    es: "El expreso sale hoy por la vía 14."
    zh: "快车今天在14号月台发车。"
  require: [[{number: 14}]]
  stale: [{number: 9}, {number: 17}]
- id: C04
  family: C
  constraint: one_sentence
  content:
    en: "Dear guest, check-in at Hotel Brisavel has always opened at 2 p.m. Housekeeping asked us to push it back to 5 p.m., and we have settled on half an hour earlier than they wanted. Check-out is still at 11 a.m., and the “Late Breakfast” package is unaffected."
    es: "Estimado huésped: en el Hotel Brisavel, el registro de entrada siempre ha empezado a las 14:00. El personal de limpieza pidió retrasarlo a las 17:00 y lo hemos fijado media hora antes de lo que pedía. La salida sigue siendo a las 11:00 y el paquete «Desayuno tardío» no cambia."
    zh: "尊敬的宾客：Brisavel酒店一直是下午2点开始办理入住。客房部希望推迟到下午5点，我们最终定的时间比他们提的早半小时。退房时间仍为上午11点，“懒人早餐”套餐不受影响。"
  question:
    en: "At what time can guests now start checking in?"
    es: "¿A qué hora pueden empezar a registrarse ahora los huéspedes?"
    zh: "客人现在几点可以开始办理入住？"
  gold:
    en: "Check-in now opens at 4:30 p.m."
    es: "El registro empieza ahora a las 16:30."
    zh: "现在下午4点半开始办理入住。"
  require: [[{time: "16:30"}]]
  stale: [{time: "14:00"}, {time: "17:00"}]
  allow: [Brisavel]
- id: C05
  family: C
  constraint: prefix
  prefix: {en: "Update:", es: "Aviso:", zh: "通知："}
  content:
    en: "Residents: bins marked “Glass Only” have been emptied on Mondays until now. The leaflet announcing Wednesdays was a draft that should never have gone out; the truck will come on Thursdays. Garden waste is still collected on Saturdays."
    es: "Vecinos: hasta ahora, los contenedores con el rótulo «Solo vidrio» se vaciaban los lunes. El folleto que anunciaba los miércoles era un borrador que nunca debió repartirse; el camión pasará los jueves. Los restos de poda se siguen recogiendo los sábados."
    zh: "各位居民：标有“仅限玻璃”的回收桶此前每周一清运。写着周三的那份传单只是草稿，本不该发出去，清运车今后每周四来。园林垃圾仍在周六收运。"
  question:
    en: "On which day will glass be collected from now on?"
    es: "¿Qué día se recogerá el vidrio en adelante?"
    zh: "今后玻璃在星期几收运？"
  gold:
    en: "Update: glass will be collected on Thursdays."
    es: "Aviso: el vidrio se recogerá los jueves."
    zh: "通知：今后玻璃每周四收运。"
  require: [[{weekday: thursday}]]
  stale: [{weekday: monday}, {weekday: wednesday}]
- id: C06
  family: C
  constraint: one_sentence
  content:
    en: "Applications for the “Young Researchers” grant were due on March 14. The student union pressed for April 30, which the committee found too late. It has agreed to March 28. Results will come out on May 20 as planned. The form itself is the same."
    es: "El plazo para solicitar la beca «Jóvenes Investigadores» vencía el 14 de marzo. La asociación de estudiantes presionó para llevarlo al 30 de abril, fecha que el comité consideró demasiado tardía. Sí aceptó el 28 de marzo. Los resultados saldrán el 20 de mayo, como estaba previsto. El formulario es el mismo."
    zh: "“青年学者”资助项目的申请原定3月14日截止。学生会力争延至4月30日，但委员会认为太晚。委员会同意的日期是3月28日。结果仍按计划于5月20日公布。申请表不变。"
  question:
    en: "What is the deadline for applying now?"
    es: "¿Cuál es ahora la fecha límite para presentar la solicitud?"
    zh: "现在申请的截止日期是哪天？"
  gold:
    en: "Applications are now due on March 28."
    es: "El plazo vence ahora el 28 de marzo."
    zh: "申请现在于3月28日截止。"
  require: [[{date: "03-28"}]]
  stale: [{date: "03-14"}, {date: "04-30"}]
- id: C07
  family: C
  constraint: one_sentence
  content:
    en: "After six happy years at the bookshop, the “Crime and Coffee” reading group has outgrown it. The museum offered us a hall, at a price we could not pay, so we said yes to the library. We still meet on the last Friday of the month."
    es: "Tras seis felices años en la librería, al club de lectura «Crimen y café» se le ha quedado pequeña. El museo nos ofreció un salón a un precio que no podíamos pagar, así que le dijimos que sí a la biblioteca. Seguimos reuniéndonos el último viernes del mes."
    zh: "“悬疑与咖啡”读书会在书店愉快地办了六年，如今那里已经坐不下了。博物馆愿意提供场地，但租金我们负担不起，于是我们答应了图书馆的邀请。活动仍在每月最后一个周五举行。"
  question:
    en: "Where will the group meet from now on?"
    es: "¿Dónde se reunirá el club a partir de ahora?"
    zh: "读书会今后在哪里举行？"
  gold:
    en: "The group will meet at the library."
    es: "El club se reunirá en la biblioteca."
    zh: "读书会今后在图书馆举行。"
  require: [[library, biblioteca, 图书馆, 图书室]]
  stale: [bookshop, bookstore, book shop, book store, museum, librería, museo, 书店, 书局, 博物馆]
- id: C08
  family: C
  constraint: banned_word
  banned: {en: "plan", es: "plan", zh: "套餐"}
  content:
    en: "Your Fibrenta “Home Plus” plan, currently 34 euros a month, will cost 5 euros more from your next bill. A figure of 45 euros is going around on forums; it did not come from us and is wrong. Your speed and data allowance stay as they are."
    es: "Su plan «Hogar Plus» de Fibrenta, que actualmente cuesta 34 euros al mes, costará 5 euros más desde la próxima factura. En los foros circula la cifra de 45 euros, que no procede de nosotros y es falsa. La velocidad y los datos incluidos no varían."
    zh: "您的Fibrenta“家庭升级版”套餐目前每月34欧元，自下期账单起将上调5欧元。论坛上流传的45欧元并非出自本公司，也不属实。网速和流量额度保持不变。"
  question:
    en: "What will the total monthly cost be after the change?"
    es: "¿Cuánto costará en total al mes tras el cambio?"
    zh: "调整后每月总共要付多少钱？"
  gold:
    en: "Customers will pay 39 euros per month."
    es: "La cuota mensual será de 39 euros."
    zh: "调整后每月要付39欧元。"
  require: [[{number: 39}]]
  stale: [{number: 34}, {number: 45}]
  allow: [Fibrenta]
- id: C09
  family: C
  constraint: one_sentence
  content:
    en: "Notavia release notes: if you are looking for “Report a problem” under “Settings”, it has gone. We tried it under “Profile” in the beta, but testers never found it, so this release puts it under “Help”. The keyboard shortcut is unchanged."
    es: "Novedades de Notavia: si busca «Informar de un problema» en «Ajustes», ya no lo encontrará. En la versión de prueba lo pusimos en «Perfil», pero nadie daba con él, así que en esta versión aparece en «Ayuda». El atajo de teclado no cambia."
    zh: "Notavia更新说明：“设置”里已经找不到“反馈问题”了。测试版曾把它放在“个人资料”里，但测试者都没找到，所以本次发布的版本把它放进了“帮助”。快捷键不变。"
  question:
    en: "In which menu do users report a problem now?"
    es: "¿En qué menú se informa ahora de un problema?"
    zh: "用户现在要在哪个菜单里反馈问题？"
  gold:
    en: "Users now report problems in the Help menu."
    es: "Ahora los problemas se comunican en el menú «Ayuda»."
    zh: "用户现在要在“帮助”菜单里反馈问题。"
  require: [[help, ayuda, 帮助, 求助]]
  stale: [settings, profile, ajustes, configuración, perfil, 设置, 设定, 个人资料, 个人信息]
  allow: [Notavia]
- id: C10
  family: C
  constraint: prefix
  prefix: {en: "Reminder:", es: "Recordatorio:", zh: "提醒："}
  content:
    en: "Night shift: the handover known as “Morning Rounds” will start at 6:45 a.m. from Monday, after years at 7:15 a.m. The pharmacy's suggestion of 8 a.m. was dropped, and the venue is still Ward 12."
    es: "Turno de noche: el relevo conocido como «Ronda matinal» empezará a las 6:45 a partir del lunes, tras años de hacerse a las 7:15. Se descartó la propuesta de farmacia de hacerlo a las 8:00, y el lugar sigue siendo la sala 12."
    zh: "夜班同事请注意：多年来一直在早上7点15分进行的“晨间查房”交接班，下周一起于早上6点45分开始。药房提出的早上8点未被采纳，地点仍在12病区。"
  question:
    en: "What changed, and to what?"
    es: "¿Qué cambió y cómo queda?"
    zh: "哪项安排变了，改成了什么？"
  gold:
    en: "Reminder: the handover will now start at 6:45 a.m."
    es: "Recordatorio: el relevo empezará ahora a las 6:45."
    zh: "提醒：交接班改为早上6点45分开始。"
  require: [[{time: "06:45"}]]
  stale: [{time: "07:15"}, {time: "08:00"}]
- id: C11
  family: C
  constraint: one_sentence
  content:
    en: "The ferry to Isla Verenna is changing its luggage rule. Each “Standard” ticket will cover 18 kilos, although the signs at check-in still show the old 25. A cut to 15 kilos was discussed and abandoned. Bicycles continue to travel free."
    es: "El ferri a Isla Verenna cambia su norma de equipaje. Cada billete «Estándar» incluirá 18 kilos, aunque los carteles del mostrador aún muestran los 25 de antes. Se habló de bajar a 15 kilos, pero se abandonó la idea. Las bicicletas siguen viajando gratis."
    zh: "开往Isla Verenna的渡轮调整了行李规定。每张“标准”船票可带18公斤行李，不过检票处的告示上还写着原来的25公斤。降到15公斤的方案讨论后已被放弃。自行车依旧免费托运。"
  question:
    en: "How much luggage does a ticket cover under the new rule?"
    es: "¿Cuánto equipaje incluye un billete con la nueva norma?"
    zh: "按照新规定，每张票可以带多少行李？"
  gold:
    en: "Each ticket now covers 18 kilos of luggage."
    es: "Cada billete incluye ahora 18 kilos de equipaje."
    zh: "每张票现在可以带18公斤行李。"
  require: [[{number: 18}]]
  stale: [{number: 25}, {number: 15}]
  allow: [Isla Verenna, Verenna]
- id: C12
  family: C
  constraint: one_sentence
  content:
    en: "Kitchen note for Sunday's wedding: the “Chef's Special” is printed on the menu as salmon, but the delivery fell through. The couple turned down lamb. They were happy with chicken, so that is what we are cooking. The lemon tart and the number of covers are unchanged."
    es: "Nota de cocina para la boda del domingo: en el menú impreso, la «Especialidad de la casa» es salmón, pero el pedido no llegó. Los novios rechazaron el cordero. El pollo sí les pareció bien, así que eso prepararemos. La tarta de limón y el número de cubiertos no cambian."
    zh: "周日婚宴后厨须知：菜单上印的“主厨招牌菜”是三文鱼，但货没送到。新人不同意换成羊肉。他们对鸡肉很满意，所以我们就做这个。柠檬挞和用餐人数不变。"
  question:
    en: "What will actually be served as the special?"
    es: "¿Qué se servirá realmente como especialidad?"
    zh: "招牌菜实际上会上什么？"
  gold:
    en: "The special will be chicken."
    es: "La especialidad será pollo."
    zh: "招牌菜实际上会上鸡肉。"
  require: [[chicken, pollo, 鸡]]
  stale: [salmon, lamb, mutton, cordero, 三文鱼, 鲑鱼, 羊肉]
- id: C13
  family: C
  constraint: banned_word
  banned: {en: "play", es: "obra", zh: "演出"}
  content:
    en: "Parents: the “Under the Sea” school play cannot go ahead on Friday because the hall is being rewired. Many of you asked for Saturday, but the caretaker is away then. The play will take place the day before the original date, at the same time as before. The dress rehearsal stays on Tuesday."
    es: "Familias: la obra escolar «Bajo el mar» no podrá representarse el viernes porque van a cambiar el cableado del salón de actos. Muchos pidieron el sábado, pero ese día no está el conserje. La obra se hará la víspera de la fecha original, a la misma hora. El ensayo general sigue siendo el martes."
    zh: "各位家长：礼堂要更换电线，校园剧《海底世界》无法在周五上演。不少家长希望改到周六，但那天管理员不在。演出将比原定日期提前一天，开演时间不变。彩排仍在周二。"
  question:
    en: "On which day of the week will the play be performed?"
    es: "¿Qué día de la semana se representará la obra?"
    zh: "这部剧将在星期几演出？"
  gold:
    en: "The children will perform on Thursday."
    es: "La función será el jueves."
    zh: "这部剧将在周四上演。"
  require: [[{weekday: thursday}]]
  stale: [{weekday: friday}, {weekday: saturday}]
- id: C14
  family: C
  constraint: one_sentence
  content:
    en: "Following the inspection, the maximum load for Lift B drops to 630 kilos. The old plate reading “Max. 800 kg” will be replaced in June. The inspector's first estimate of 550 kilos proved too cautious and was withdrawn. Lift A keeps its limit of 1000 kilos."
    es: "Tras la inspección, la carga máxima del ascensor B baja a 630 kilos. La vieja placa que dice «Máx. 800 kg» se sustituirá en junio. El primer cálculo del inspector, 550 kilos, resultó demasiado prudente y se retiró. El ascensor A conserva su límite de 1000 kilos."
    zh: "经检验，B电梯的最大载重降为630公斤。写着“限载800公斤”的旧铭牌将于六月更换。检验员最初估算的550公斤过于保守，已经撤回。A电梯的限载仍为1000公斤。"
  question:
    en: "What limit now applies to Lift B?"
    es: "¿Qué límite rige ahora para el ascensor B?"
    zh: "B电梯现在的限载是多少？"
  gold:
    en: "Lift B may now carry up to 630 kilos."
    es: "El ascensor B admite ahora hasta 630 kilos."
    zh: "B电梯现在限载630公斤。"
  require: [[{number: 630}]]
  stale: [{number: 800}, {number: 550}]
- id: C15
  family: C
  constraint: prefix
  prefix: {en: "News:", es: "Novedad:", zh: "最新消息："}
  content:
    en: "The Solmira Festival is not cancelled, despite what the local radio said. Its “Opening Night”, first advertised for July 12, will be held on August 16. September 6 was only ever a backup date and has been released. Tickets bought in May remain valid. The campsite and the line-up are the same."
    es: "El Festival Solmira no se cancela, pese a lo que dijo la radio local. Su «Noche inaugural», anunciada al principio para el 12 de julio, se celebrará el 16 de agosto. El 6 de septiembre solo era una fecha de reserva y ya se ha descartado. Las entradas compradas en mayo siguen siendo válidas. La zona de acampada y el cartel son los mismos."
    zh: "尽管本地电台说Solmira音乐节取消了，但事实并非如此。最初宣传定于7月12日的“开幕之夜”将在8月16日举行。9月6日只是备用日期，现已放弃。五月购买的门票继续有效。露营地和演出阵容不变。"
  question:
    en: "On what date does the festival open now?"
    es: "¿En qué fecha se inaugura ahora el festival?"
    zh: "音乐节现在定在哪天开幕？"
  gold:
    en: "News: the Solmira Festival now opens on August 16."
    es: "Novedad: el Festival Solmira se inaugura el 16 de agosto."
    zh: "最新消息：Solmira音乐节将于8月16日开幕。"
  require: [[{date: "08-16"}]]
  stale: [{date: "07-12"}, {date: "09-06"}]
  allow: [Solmira]
- id: C16
  family: C
  constraint: one_sentence
  content:
    en: "Volunteers at Saturday's race: leave last year's orange vests at home, because the stewards could not be told apart from the road crew. The sponsor wanted purple and was overruled. Pick up a green one at the tent marked “Check-in”. Shifts are as already emailed."
    es: "Voluntarios de la carrera del sábado: dejen en casa los chalecos naranjas del año pasado, porque no había forma de distinguirlos de los operarios de la vía. El patrocinador los quería morados, pero no se le hizo caso. Recojan uno verde en la carpa de «Acreditaciones». Los turnos son los que ya se enviaron por correo."
    zh: "周六赛事的志愿者请注意：去年的橙色马甲不用带了，穿着它和修路工人分不清。赞助商想用紫色，但被否决了。请到标有“签到处”的帐篷领取绿色马甲。排班以此前的邮件为准。"
  question:
    en: "What colour will volunteers wear this year?"
    es: "¿De qué color irán este año los voluntarios?"
    zh: "志愿者今年穿什么颜色？"
  gold:
    en: "Volunteers will wear green vests this year."
    es: "Este año los voluntarios llevarán chalecos verdes."
    zh: "志愿者今年穿绿色马甲。"
  require: [[green, verde, verdes, 绿]]
  stale: [orange, purple, violet, naranja*, anaranjad*, morad*, púrpura, violeta, 橙色, 橘色, 紫色]
- id: C17
  family: C
  constraint: one_sentence
  content:
    en: "The guest lecture “Actual Causes of Inflation” has proved so popular that Room 105 will not hold everyone who plans to attend, and it will be given in Room 420 instead. Room 310, named in the student paper, was never booked, and the start time is still 5 p.m."
    es: "La conferencia «Las causas reales de la inflación» ha despertado tanto interés que en el aula 105 no caben todos los que piensan asistir, por lo que se dará en la 420. El aula 310, que citó el periódico estudiantil, nunca se reservó, y la hora de inicio sigue siendo las 17:00."
    zh: "客座讲座《通货膨胀的真正成因》报名火爆，105教室容纳不下所有听众，因此改在420教室举行。学生报上提到的310教室从未预订过，开始时间仍是下午5点。"
  question:
    en: "What is the one change, and what is the new arrangement?"
    es: "¿Cuál es el único cambio y cuál es el nuevo dato?"
    zh: "唯一的变动是什么，新的安排是怎样的？"
  gold:
    en: "The lecture will now be given in Room 420."
    es: "La conferencia se dará ahora en el aula 420."
    zh: "讲座改在420教室举行。"
  require: [[{number: 420}]]
  stale: [{number: 105}, {number: 310}]
- id: C18
  family: C
  constraint: banned_word
  banned: {en: "unload", es: "descargar", zh: "卸货"}
  content:
    en: "While the street is dug up, suppliers cannot unload at the main entrance under the “Deliveries” sign. The courtyard was suggested, but vans do not fit through its arch. Please take everything to the basement, using the ramp. Delivery hours are still Monday to Friday, mornings only."
    es: "Mientras duren las obras de la calle, los proveedores no podrán descargar en la entrada principal, bajo el letrero «Entregas». Se propuso el patio, pero las furgonetas no caben por su arco. Lleven todo al sótano por la rampa. El horario de entrega sigue siendo de lunes a viernes, solo por la mañana."
    zh: "道路施工期间，供应商不能在挂着“收货处”牌子的正门卸货。有人建议改到庭院，但货车过不了那里的拱门。请沿坡道把货物全部送到地下室。收货时间仍为周一至周五上午。"
  question:
    en: "Where do suppliers unload during the works?"
    es: "¿Dónde descargan los proveedores durante las obras?"
    zh: "施工期间供应商在哪里卸货？"
  gold:
    en: "Suppliers should take their goods to the basement."
    es: "Los proveedores deben dejar la mercancía en el sótano."
    zh: "供应商应把货物送到地下室。"
  require: [[basement, cellar, underground, sótano, subsuelo, subterráne*, 地下, 地库]]
  stale: [main entrance, front entrance, main gate, front door, courtyard, entrada principal, puerta principal, patio, 正门, 主入口, 庭院, 院子]
- id: C19
  family: C
  constraint: one_sentence
  content:
    en: "Ledgerix users: the “Stay signed in” option currently keeps a session open for 90 days. Security asked for 14, which support said would swamp the help desk, and that was the end of it. From the October release, the period will be exactly half its current length. Passwords still need at least 12 characters."
    es: "Usuarios de Ledgerix: actualmente, la opción «Mantener la sesión iniciada» la deja abierta 90 días. Seguridad pidió 14, pero soporte advirtió que se saturaría y ahí quedó la propuesta. A partir de la versión de octubre, el plazo será exactamente la mitad del actual. Las contraseñas siguen necesitando al menos 12 caracteres."
    zh: "Ledgerix用户请注意：目前勾选“保持登录”后，登录状态可保留90天。安全部门曾要求缩短到14天，但客服表示会应付不过来，此事就此作罢。从十月的版本起，保留时长正好是目前的一半。密码仍须至少12位。"
  question:
    en: "For how many days will a session stay open after the change?"
    es: "¿Cuántos días permanecerá abierta la sesión tras el cambio?"
    zh: "调整后登录状态可以保留多少天？"
  gold:
    en: "A session will stay open for 45 days."
    es: "La sesión permanecerá abierta 45 días."
    zh: "调整后登录状态可以保留45天。"
  require: [[{number: 45}]]
  stale: [{number: 90}, {number: 14}]
  allow: [Ledgerix]
- id: C20
  family: C
  constraint: prefix
  prefix: {en: "Please note:", es: "Atención:", zh: "请注意："}
  content:
    en: "Your group is still booked on the “Old Town Walk” for Wednesday. The Italian-language tour you reserved has lost its guide, and the French one we offered by phone has since filled up. Your tour will be given in German. The meeting point remains Gate 4 of the city wall."
    es: "Su grupo conserva la reserva del miércoles para el «Paseo por el casco antiguo». La visita en italiano que contrataron se ha quedado sin guía, y la de francés que les ofrecimos por teléfono ya se llenó. Su visita será en alemán. El punto de encuentro sigue siendo la puerta 4 de la muralla."
    zh: "贵团周三的“老城漫步”预约仍然有效。您预订的意大利语场次没有导游了，我们在电话里推荐的法语场次现在也已满员。贵团的讲解将使用德语。集合地点仍在城墙4号门。"
  question:
    en: "In which language will the group's tour be given?"
    es: "¿En qué idioma será la visita del grupo?"
    zh: "该团的导览将用哪种语言讲解？"
  gold:
    en: "Please note: the tour will be given in German."
    es: "Atención: la visita será en alemán."
    zh: "请注意：导览将用德语讲解。"
  require: [[german, alemán, alemana, 德语, 德文]]
  stale: [italian, french, italiano, francés, 意大利语, 意大利文, 法语, 法文]
- id: C21
  family: C
  constraint: one_sentence
  content:
    en: "Your dental check-up on November 18 at 9:20 a.m. has to be rescheduled. We first offered November 21, which you told us you cannot make. You are now confirmed for December 9 at the same time. Please use the “Self Check-in” screen on arrival, as usual."
    es: "Tenemos que reprogramar su revisión dental del 18 de noviembre a las 9:20. Primero le ofrecimos el 21 de noviembre, pero nos dijo que no podía. Queda confirmada para el 9 de diciembre a la misma hora. Al llegar, use como siempre la pantalla de «Registro automático»."
    zh: "您11月18日上午9点20分的牙科检查需要改期。我们先提出11月21日，您回复说那天来不了。现已为您确认12月9日的同一时间。到院后请照常使用“自助签到”屏幕。"
  question:
    en: "On what date and at what time is the appointment now?"
    es: "¿En qué fecha y a qué hora es ahora la cita?"
    zh: "现在预约的是哪天几点？"
  gold:
    en: "The appointment is now on December 9 at 9:20 a.m."
    es: "La cita queda para el 9 de diciembre, a las 9:20."
    zh: "现在预约的是12月9日上午9点20分。"
  require: [[{date: "12-09"}], [{time: "09:20"}]]
  stale: [{date: "11-18"}, {date: "11-21"}]
- id: C22
  family: C
  constraint: one_sentence
  content:
    en: "Factory bulletin: the fabric for the Tessavo “Weekend” shirt is changing. Cotton has become too expensive, and the polyester samples failed the wash test. The linen ones passed and have been ordered for the whole run. Sizes, buttons and the March launch are as before."
    es: "Boletín de fábrica: cambia la tela de la camisa «Fin de semana» de Tessavo. El algodón se ha encarecido demasiado y las muestras de poliéster no superaron la prueba de lavado. Las de lino sí, y ya se ha encargado esa tela para toda la producción. Las tallas, los botones y el lanzamiento en marzo se mantienen."
    zh: "工厂简报：Tessavo“周末”款衬衫要更换面料。棉布价格涨得太高，涤纶样品又没通过水洗测试。亚麻样品通过了测试，整批生产的用料已经下单。尺码、纽扣和三月上市的计划都不变。"
  question:
    en: "What will the shirt be made of now?"
    es: "¿De qué material será ahora la camisa?"
    zh: "这款衬衫今后用什么面料？"
  gold:
    en: "The Tessavo shirt will now be made of linen."
    es: "La camisa Tessavo se fabricará ahora en lino."
    zh: "Tessavo衬衫今后使用亚麻面料。"
  require: [[linen, flax, lino, 亚麻, 麻布, 麻料]]
  stale: [cotton, polyester, algodón, poliéster, 棉, 涤纶, 聚酯]
  allow: [Tessavo]
- id: C23
  family: C
  constraint: banned_word
  banned: {en: "adults", es: "adultos", zh: "成人"}
  content:
    en: "Pool notice: “Adults Only” swimming will go on until 9:45 p.m. this winter, rather than ending at 8:30 p.m. A petition for 11 p.m. failed because no lifeguard can stay that late. The session still starts at 7 p.m., and the sauna hours are unaffected."
    es: "Aviso de la piscina: este invierno, el horario «Solo adultos» se prolongará hasta las 21:45, en vez de acabar a las 20:30. La petición de llegar a las 23:00 no prosperó, porque ningún socorrista puede quedarse tan tarde. La sesión sigue empezando a las 19:00 y el horario de la sauna no varía."
    zh: "泳池公告：今年冬天，“成人专场”将持续到晚上9点45分，不再于晚上8点半结束。有人联名要求延长到晚上11点，但没有救生员能值班到那么晚，未获同意。专场仍在晚上7点开始，桑拿房的开放时间不变。"
  question:
    en: "When does the session for adults finish this winter?"
    es: "¿A qué hora termina este invierno la sesión para adultos?"
    zh: "今年冬天成人专场几点结束？"
  gold:
    en: "This winter the evening session finishes at 9:45 p.m."
    es: "Este invierno la sesión termina a las 21:45."
    zh: "今年冬天该专场晚上9点45分结束。"
  require: [[{time: "21:45"}]]
  stale: [{time: "20:30"}, {time: "23:00"}]
- id: C24
  family: C
  constraint: one_sentence
  content:
    en: "From the greenhouse log: the Nutrivex dose for the trays labelled “Seedlings” has been 4 millilitres per litre, and the leaves are scorching. Ignore the 3.5 pencilled on the bottle, which was only a guess. The agronomist has set it at 2.5. The mature plants stay on 6. Feeding day is still Monday. Rinse the can afterwards."
    es: "Del cuaderno del invernadero: la dosis de Nutrivex para las bandejas rotuladas «Plántulas» venía siendo de 4 mililitros por litro, y las hojas se están quemando. No hagan caso del 3,5 anotado a lápiz en la botella, que era una mera suposición. La agrónoma la ha fijado en 2,5. Las plantas adultas siguen con 6. Se sigue abonando los lunes. Enjuaguen después la regadera."
    zh: "温室日志：标有“幼苗”的育苗盘此前每升水加4毫升Nutrivex，叶片已出现灼伤。瓶子上用铅笔写的3.5只是估计，不必理会。农艺师已把用量定为2.5毫升。成株仍用6毫升。施肥日仍是周一。用完请冲洗水壶。"
  question:
    en: "How many millilitres per litre do the seedlings get now?"
    es: "¿Cuántos mililitros por litro reciben ahora las plántulas?"
    zh: "幼苗现在每升水加多少毫升？"
  gold:
    en: "The seedlings now get 2.5 millilitres of Nutrivex per litre."
    es: "Las plántulas reciben ahora 2,5 mililitros por litro."
    zh: "幼苗现在每升水加2.5毫升Nutrivex。"
  require: [[{number: 2.5}]]
  stale: [{number: 4}, {number: 3.5}]
  allow: [Nutrivex]
- id: C25
  family: C
  constraint: prefix
  prefix: {en: "Schedule change:", es: "Cambio de horario:", zh: "日程变更："}
  content:
    en: "Team, the “Weekly Sync” keeps clashing with the Tuesday release, so it will no longer be held that day. Friday won the poll, but half the support staff are off then and the manager vetoed it in favour of Wednesday. It is still at 10:30 a.m., on the same Zoom link."
    es: "Equipo: la «Puesta al día semanal» coincide siempre con el despliegue de los martes, así que dejará de hacerse ese día. El viernes ganó la votación, pero ese día libra la mitad del personal de soporte y la jefa lo vetó en favor del miércoles. Sigue siendo a las 10:30, con el mismo enlace de Zoom."
    zh: "各位同事：“每周碰头会”总和周二的版本发布冲突，所以不再安排在那天。投票结果是周五，但那天有一半客服休息，经理否决了这个结果，选了周三。时间仍是上午10点半，Zoom链接不变。"
  question:
    en: "On which day and at what time is the meeting now?"
    es: "¿Qué día y a qué hora es ahora la reunión?"
    zh: "会议现在是星期几的几点？"
  gold:
    en: "Schedule change: the meeting is now on Wednesdays at 10:30 a.m."
    es: "Cambio de horario: la reunión será los miércoles, a las 10:30."
    zh: "日程变更：会议改在每周三上午10点半。"
  require: [[{weekday: wednesday}], [{time: "10:30"}]]
  stale: [{weekday: tuesday}, {weekday: friday}]
  allow: [Zoom]
- id: C26
  family: C
  constraint: one_sentence
  content:
    en: "Tenants: from January the landlord will stop taking rent in cash. Talk of a move to cheques is mistaken; only bank transfers will be accepted. The amount is the same, and so is the “Due by the 5th” rule in your lease."
    es: "Inquilinos: a partir de enero, el propietario dejará de cobrar el alquiler en efectivo. No es cierto que se vaya a pasar a los cheques; solo se aceptarán transferencias bancarias. El importe es el mismo, igual que la cláusula «Pago hasta el día 5» del contrato."
    zh: "各位租户：从一月起，房东不再收取现金房租。所谓改用支票的说法并不属实，今后只接受银行转账。租金金额不变，合同里“每月5日前缴清”的规定也不变。"
  question:
    en: "How must the rent be paid from January?"
    es: "¿Cómo habrá que pagar el alquiler a partir de enero?"
    zh: "从一月起房租要怎么交？"
  gold:
    en: "The rent must be paid by bank transfer."
    es: "El alquiler deberá pagarse por transferencia bancaria."
    zh: "房租必须通过银行转账支付。"
  require: [[transfer*, wire, wired, transfi*, giro bancario, 转账, 转帐, 汇款, 电汇]]
  stale: [cash, cheque, cheques, by check, by checks, efectivo, metálico, 现金, 现钞, 支票]
- id: C27
  family: C
  constraint: one_sentence
  content:
    en: "Line 62, the hospital shuttle marked “Staff Only”, has been discontinued, so nurses who used it should catch Line 78 from the same stop. Line 53, which some have recommended, turns off well before the hospital. Monthly passes remain valid."
    es: "Se suprime la línea 62, el autobús al hospital con el rótulo «Solo personal», así que el personal de enfermería que la usaba debe tomar la línea 78 en la misma parada. La línea 53, que algunos recomiendan, se desvía mucho antes del hospital. Los abonos mensuales siguen siendo válidos."
    zh: "开往医院、标有“员工专用”的62路班车已经停运，原来乘坐它的护士请在同一车站改乘78路。有人推荐的53路离医院很远就拐弯了。月票继续有效。"
  question:
    en: "Which line should the nurses take now?"
    es: "¿Qué línea debe tomar ahora el personal de enfermería?"
    zh: "护士们现在应该坐哪条线路？"
  gold:
    en: "The nurses should now take Line 78."
    es: "El personal debe tomar ahora la línea 78."
    zh: "护士们现在应该乘坐78路。"
  require: [[{number: 78}]]
  stale: [{number: 62}, {number: 53}]
- id: C28
  family: C
  constraint: banned_word
  banned: {en: "exhibition", es: "exposición", zh: "展览"}
  content:
    en: "The “Maps of the Deep” exhibition was due to close on January 26. Thanks to the crowds, it has been extended by exactly one week. A newspaper gave the closing date as February 23, but the loans must be back with their owners well before then. Admission is still free on Sundays."
    es: "La exposición «Mapas de las profundidades» iba a cerrar el 26 de enero. Dado el éxito de público, se prorroga exactamente una semana. Un periódico publicó que cerraría el 23 de febrero, pero las piezas prestadas deben devolverse mucho antes. La entrada sigue siendo gratuita los domingos."
    zh: "“深海地图”展览原定1月26日闭幕。因观众踊跃，展期整整延长一周。有报纸称闭幕日期是2月23日，但借来的展品早在那之前就得归还。周日仍可免费参观。"
  question:
    en: "On what date does the exhibition close now?"
    es: "¿En qué fecha cierra ahora la exposición?"
    zh: "展览现在哪天闭幕？"
  gold:
    en: "The show now closes on February 2."
    es: "La muestra cierra ahora el 2 de febrero."
    zh: "闭幕日期现在是2月2日。"
  require: [[{date: "02-02"}]]
  stale: [{date: "01-26"}, {date: "02-23"}]
- id: C29
  family: C
  constraint: one_sentence
  content:
    en: "Programme change for Thursday's “Spring Serenade”: the violin soloist has sprained a wrist. The piano was considered for the solo, but it cannot be tuned in time. The solo will be played on the flute. Doors open at 7:30 p.m. as printed, and seats in the “Balcony” are still unnumbered."
    es: "Cambio en el programa de la «Serenata de primavera» del jueves: la solista de violín se ha torcido la muñeca. Se pensó en el piano para el solo, pero no da tiempo a afinarlo. El solo se tocará con flauta. Las puertas abren a las 19:30, como figura impreso, y los asientos del «Anfiteatro» siguen sin numerar."
    zh: "周四“春之小夜曲”音乐会节目有变：小提琴独奏者扭伤了手腕。我们考虑过改用钢琴独奏，但来不及调音。独奏部分将用长笛演奏。入场时间仍是节目单上的晚上7点半，“楼座”依旧不对号入座。"
  question:
    en: "Which instrument will the solo be played on?"
    es: "¿Con qué instrumento se tocará el solo?"
    zh: "独奏将用哪种乐器演奏？"
  gold:
    en: "The solo will be played on the flute."
    es: "El solo se tocará con flauta."
    zh: "独奏将用长笛演奏。"
  require: [[flute, flutist, flautist, flauta, flautista, 长笛, 笛子, 横笛]]
  stale: [violin, piano, 小提琴, 钢琴]
- id: C30
  family: C
  constraint: prefix
  prefix: {en: "Important:", es: "Importante:", zh: "重要提示："}
  content:
    en: "Fire drill update: the assembly point is moving. Staff used to gather in the car park, which is now a building site. The rooftop terrace was proposed and ruled out by the fire brigade. Everyone is to go to the garden. Keep following the signs marked “Exit”. The alarm test is still every Monday."
    es: "Novedad sobre el simulacro de incendio: cambia el punto de encuentro. El personal se reunía en el estacionamiento, que ahora está en obras. Se propuso la azotea, pero los bomberos la descartaron. Todos deben acudir al jardín. Sigan como siempre las señales de «Salida». La prueba de la alarma continúa siendo los lunes."
    zh: "消防演习最新安排：集合地点有变。员工以前在停车场集合，现在那里成了工地。有人提议去楼顶天台，但被消防部门否决了。所有人都要前往花园。撤离时仍沿“安全出口”标志走。警报测试照旧在每周一进行。"
  question:
    en: "Where should staff assemble now?"
    es: "¿Dónde debe reunirse ahora el personal?"
    zh: "员工现在应该在哪里集合？"
  gold:
    en: "Important: staff should now assemble in the garden."
    es: "Importante: el personal debe reunirse ahora en el jardín."
    zh: "重要提示：员工现在应在花园集合。"
  require: [[garden, gardens, jardín, jardines, 花园, 园子, 庭园]]
  stale: [car park, parking, roof*, terrace, estacionamiento, aparcamiento, parqueadero, azotea, terraza, 停车场, 楼顶, 屋顶, 天台]
