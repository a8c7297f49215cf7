# Family B: the final value after revisions. Model-written.
- id: B01
  family: B
  constraint: answer_only
  content:
    en: "The piano tuner was booked for 10 a.m., but we moved the visit to 2:15 p.m. He has just called to say he will come half an hour later than that, and we agreed. My sister asked whether he could make it 4 p.m. instead, but he has another client then."
    es: "El afinador de pianos iba a venir a las 10:00, pero pasamos la visita a las 14:15. Acaba de llamar para decir que vendrá media hora más tarde de lo acordado, y aceptamos. Mi hermana le preguntó si no podría ser a las 16:00, pero a esa hora tiene otro cliente."
    zh: "钢琴调音师本来约的是上午10点，后来我们改到了下午2点15分。他刚来电话说要再晚半小时，我们答应了。我姐姐问他能不能干脆下午4点来，可他那时候有别的客户。"
  question:
    en: "What time is the tuner coming?"
    es: "¿A qué hora vendrá el afinador?"
    zh: "调音师几点来？"
  gold:
    en: "2:45 p.m."
    es: "A las 14:45"
    zh: "下午2点45分"
  require: [[{time: "14:45"}]]
  stale: [{time: "10:00"}, {time: "14:15"}, {time: "16:00"}, {time: "10:30"}, {time: "16:30"}]
- id: B02
  family: B
  constraint: answer_only
  content:
    en: "Grant applications were originally due on March 14. The foundation extended the deadline to March 21, and then again to March 28. The second extension turned out to lack the board's approval and was revoked; the first one stands. Reference letters, which are sent separately, may arrive until April 18."
    es: "El plazo para solicitar la beca vencía inicialmente el 14 de marzo. La fundación lo prorrogó hasta el 21 de marzo y, después, hasta el 28 de marzo. La segunda prórroga se anuló porque no contaba con la aprobación del consejo; la primera sigue vigente. Las cartas de recomendación, que se envían aparte, pueden llegar hasta el 18 de abril."
    zh: "资助申请原定3月14日截止。基金会先把期限延到3月21日，随后又延到3月28日。第二次延期因未经理事会批准而被撤销，第一次延期仍然有效。推荐信另行寄送，4月18日前寄到即可。"
  question:
    en: "What is the deadline for applications?"
    es: "¿Qué día vence el plazo para las solicitudes?"
    zh: "申请哪天截止？"
  gold:
    en: "March 21"
    es: "El 21 de marzo"
    zh: "3月21日"
  require: [[{date: "03-21"}]]
  stale: [{date: "03-14"}, {date: "03-28"}, {date: "04-18"}]
- id: B03
  family: B
  constraint: answer_only
  content:
    en: "We booked the retirement dinner for 18 people and later raised the booking to 24. This morning I called the restaurant and made it two fewer. The sales team then wanted to bring it up to 30, but the restaurant had no room and left the booking as it was after my call."
    es: "Reservamos la cena de jubilación para 18 personas y luego ampliamos la reserva a 24. Esta mañana llamé al restaurante y quité dos plazas. Después, el equipo de ventas quiso subirla a 30, pero el restaurante no tenía espacio y la dejó como había quedado tras mi llamada."
    zh: "退休欢送宴起初订了18个人的位子，后来加到24人。今天早上我给餐厅打电话，减了两个人。之后销售部想加到30人，但餐厅坐不下，仍按我电话里改过的人数保留。"
  question:
    en: "How many people is the booking for now?"
    es: "¿Para cuántas personas es ahora la reserva?"
    zh: "现在订的是多少人的位子？"
  gold:
    en: "22 people"
    es: "22 personas"
    zh: "22人"
  require: [[{number: 22}]]
  stale: [{number: 18}, {number: 24}, {number: 30}, {number: 16}, {number: 28}]
- id: B04
  family: B
  constraint: answer_only
  content:
    en: "The nursery was going to be painted yellow, until the parents switched to green. After seeing the samples they told the painter to use blue, but that night they texted him: \"Forget what we said today and go with our previous choice.\" The grey paint he has bought is for the hallway."
    es: "El cuarto del bebé se iba a pintar de amarillo, hasta que los padres se decidieron por el verde. Al ver las muestras le pidieron al pintor que usara azul, pero esa noche le escribieron: «Olvide lo que le dijimos hoy y use el color que habíamos elegido justo antes». La pintura gris que él compró es para el pasillo."
    zh: "婴儿房本来要刷成黄色，后来孩子的父母改选了绿色。看过色样后，他们让油漆工改用蓝色，可当晚又发来短信：“今天说的不算，还是用上一次选的颜色。”油漆工买的灰色漆是刷走廊用的。"
  question:
    en: "What colour will the nursery be?"
    es: "¿De qué color se pintará el cuarto del bebé?"
    zh: "婴儿房要刷成什么颜色？"
  gold:
    en: "Green"
    es: "Verde"
    zh: "绿色"
  require: [[green, verde, 绿色, 绿漆, 浅绿, 绿的]]
  stale: [yellow, amarill*, 黄色, blue, azul, 蓝色, grey, gray, gris, 灰色]
- id: B05
  family: B
  constraint: answer_only
  content:
    en: "Glass collection on our street has moved from Monday to Wednesday. This week only, because of roadworks, the truck will come the day after its new regular day. Residents asked for Saturday, to no avail. Cardboard is still collected on Friday."
    es: "En nuestra calle, la recolección de vidrio pasó del lunes al miércoles. Solo por esta semana, debido a unas obras, el camión vendrá un día después de su nuevo día habitual. Los vecinos pidieron que fuera el sábado, sin éxito. El cartón se sigue recogiendo el viernes."
    zh: "我们这条街的玻璃回收日已从周一改为周三。本周因道路施工，回收车会比新的固定回收日晚一天来，仅此一次。居民曾要求安排在周六，但没有成功。纸板仍在周五回收。"
  question:
    en: "On which day of the week will glass be collected this week?"
    es: "¿Qué día recogerán el vidrio esta semana?"
    zh: "本周星期几回收玻璃？"
  gold:
    en: "Thursday"
    es: "El jueves"
    zh: "星期四"
  require: [[{weekday: thursday}]]
  stale: [{weekday: monday}, {weekday: wednesday}, {weekday: saturday}, {weekday: friday}, {weekday: tuesday}]
- id: B06
  family: B
  constraint: answer_only
  content:
    en: "These are the teacher's messages about the school trip, all from this week, pasted in no particular order. Wednesday: \"The bus will leave at 7:40 a.m.\" Thursday: \"Make that 8:10 a.m.\" Monday: \"We leave at 7:15 a.m.\" Tuesday: \"Final time, no more changes: 8:30 a.m.\""
    es: "Estos son los mensajes de la maestra sobre la excursión, todos de esta semana y copiados sin ningún orden. Miércoles: «El autobús saldrá a las 7:40». Jueves: «Mejor a las 8:10». Lunes: «Salimos a las 7:15». Martes: «Hora definitiva, no habrá más cambios: las 8:30»."
    zh: "以下是老师本周发的几条郊游通知，粘贴时没有按顺序排。周三：“大巴早上7点40分出发。”周四：“改成早上8点10分。”周一：“我们早上7点15分出发。”周二：“最终时间是早上8点半，不再改了。”"
  question:
    en: "What time does the bus leave?"
    es: "¿A qué hora sale el autobús?"
    zh: "大巴几点出发？"
  gold:
    en: "8:10 a.m."
    es: "A las 8:10"
    zh: "早上8点10分"
  require: [[{time: "08:10"}]]
  stale: [{time: "07:40"}, {time: "07:15"}, {time: "08:30"}]
- id: B07
  family: B
  constraint: answer_only
  content:
    en: "The statistics exam was assigned to Room 214, while the algebra exam had Room 308. Statistics was then moved to Room 126 because of a leak. A later notice saying \"the exam moves to Room 417\" was meant for algebra students only."
    es: "El examen de estadística tenía asignada el aula 214, y el de álgebra, la 308. Luego, por una gotera, el de estadística se trasladó al aula 126. Un aviso posterior que decía «el examen pasa al aula 417» iba dirigido solo a los estudiantes de álgebra."
    zh: "统计学考试原先安排在214教室，代数考试在308教室。后来因为漏水，统计学考试换到了126教室。之后那条“考试改在417教室”的通知只针对考代数的学生。"
  question:
    en: "Which room is the statistics exam in?"
    es: "¿En qué aula es el examen de estadística?"
    zh: "统计学考试在哪间教室？"
  gold:
    en: "Room 126"
    es: "En el aula 126"
    zh: "126教室"
  require: [[{number: 126}]]
  stale: [{number: 214}, {number: 308}, {number: 417}]
- id: B08
  family: B
  constraint: answer_only
  content:
    en: "The choir's dress rehearsal was set for Tuesday at 6 p.m. and then moved to Thursday at 7:30 p.m. The conductor next proposed Friday at 5:15 p.m. The hall accepted her new time but not her new day, so the day stayed as it was and only the time changed. The concert itself is on Sunday at 8 p.m."
    es: "El ensayo general del coro se fijó para el martes a las 18:00 y luego pasó al jueves a las 19:30. Más tarde, la directora propuso el viernes a las 17:15. El auditorio aceptó la nueva hora, pero no el nuevo día, así que solo cambió la hora. El concierto es el domingo a las 20:00."
    zh: "合唱团的彩排原定周二晚上6点，后来改到周四晚上7点半。接着指挥又提议改到周五下午5点15分。音乐厅同意她提的钟点，但不同意换日子，所以只改了钟点。正式演出在周日晚上8点。"
  question:
    en: "On what day and at what time is the dress rehearsal?"
    es: "¿Qué día y a qué hora es el ensayo general?"
    zh: "彩排在星期几、几点？"
  gold:
    en: "Thursday at 5:15 p.m."
    es: "El jueves a las 17:15"
    zh: "周四下午5点15分"
  require: [[{weekday: thursday}], [{time: "17:15"}]]
  stale: [{weekday: tuesday}, {weekday: friday}, {weekday: sunday}, {time: "18:00"}, {time: "19:30"}, {time: "20:00"}]
- id: B09
  family: B
  constraint: answer_only
  content:
    en: "The moving company's confirmation gave June 16 as our moving day, but that was a typo for July 16. We have since asked them to come the day after the correct date, and they agreed. They also offered a discount for moving on July 23, which we turned down."
    es: "La confirmación de la empresa de mudanzas decía 16 de junio, pero era una errata: debía decir 16 de julio. Después les pedimos que vinieran al día siguiente de la fecha correcta, y aceptaron. También nos ofrecieron un descuento por mudarnos el 23 de julio, pero lo rechazamos."
    zh: "搬家公司的确认单上写的是6月16日，但那是笔误，应为7月16日。后来我们请他们比正确的日期晚一天来，他们同意了。他们还说7月23日搬可以打折，我们没有接受。"
  question:
    en: "On what date is the move?"
    es: "¿En qué fecha es la mudanza?"
    zh: "几月几日搬家？"
  gold:
    en: "July 17"
    es: "El 17 de julio"
    zh: "7月17日"
  require: [[{date: "07-17"}]]
  stale: [{date: "06-16"}, {date: "07-16"}, {date: "07-23"}, {date: "06-17"}]
- id: B10
  family: B
  constraint: answer_only
  content:
    en: "The clients first chose granite for the kitchen counter, then changed the order to marble. They told the contractor that if the marble could not be delivered before the holidays, he should go back to their original choice rather than use the quartz he kept recommending. The supplier has now confirmed that no marble will arrive until after the holidays. The contractor still thinks quartz would look better, but he does as he is told."
    es: "Los clientes eligieron primero granito para la cubierta de la cocina y luego cambiaron el pedido a mármol. Le indicaron al contratista que, si el mármol no llegaba antes de las fiestas, volviera a la elección inicial en vez de usar el cuarzo que tanto recomendaba. El proveedor ya confirmó que no habrá mármol hasta después de las fiestas. El contratista sigue creyendo que el cuarzo quedaría mejor, pero cumple las instrucciones."
    zh: "厨房台面客户最初选的是花岗岩，后来把订单改成了大理石。他们交代承包商，要是大理石节前送不到，就用回最初选的材料，别用他一直推荐的石英石。供应商现已确认，大理石要到节后才有货。承包商仍觉得石英石更好看，但他会照客户说的办。"
  question:
    en: "What will the counter be made of?"
    es: "¿De qué material será la cubierta?"
    zh: "台面将用什么材料？"
  gold:
    en: "Granite"
    es: "De granito"
    zh: "花岗岩"
  require: [[granite, granito, 花岗, 麻石]]
  stale: [marble, mármol, 大理石, 大理岩, quartz, cuarzo, 石英]
- id: B11
  family: B
  constraint: answer_only
  content:
    en: "The half marathon is scheduled to start at 9:20 a.m. Under the rules, the start moves to 7:30 a.m. if the official forecast is above 30 degrees, or to 10:45 a.m. if there is fog. The official forecast is exactly 30 degrees, and race morning has dawned without a trace of fog. Some running clubs had already told their members 7:30 a.m., but the organisers are following the rules to the letter."
    es: "La salida de la media maratón está programada para las 9:20. Según el reglamento, se adelanta a las 7:30 si el pronóstico oficial supera los 30 grados, o se retrasa a las 10:45 si hay niebla. El pronóstico oficial es de 30 grados exactos y el día de la carrera ha amanecido sin rastro de niebla. Algunos clubes ya habían dicho a sus socios que sería a las 7:30, pero la organización aplica el reglamento al pie de la letra."
    zh: "半程马拉松定于上午9点20分起跑。按照规程，若官方预报气温高于30度，就提前到早上7点半；若有雾，就推迟到上午10点45分。官方预报正好是30度，比赛当天早上一点雾也没有。有些跑团已经通知成员早上7点半起跑，但主办方严格按规程执行。"
  question:
    en: "What time does the race start?"
    es: "¿A qué hora empieza la carrera?"
    zh: "比赛几点起跑？"
  gold:
    en: "9:20 a.m."
    es: "A las 9:20"
    zh: "上午9点20分"
  require: [[{time: "09:20"}]]
  stale: [{time: "07:30"}, {time: "10:45"}]
- id: B12
  family: B
  constraint: answer_only
  content:
    en: "The vet started our dog on 7.5 mg a day and cut the dose to 4.5 mg at the check-up. She said to go down to 3 mg only if the next blood test came back normal, and otherwise to change nothing. That test still showed abnormal values. The 12 mg written on the fridge note is the cat's medicine."
    es: "La veterinaria le recetó a nuestro perro 7,5 mg al día y, en la revisión, bajó la dosis a 4,5 mg. Dijo que pasáramos a 3 mg solo si el siguiente análisis de sangre salía normal y que, de lo contrario, no cambiáramos nada. Ese análisis siguió mostrando valores alterados. Los 12 mg de la nota del refrigerador son del medicamento del gato."
    zh: "兽医起初给我家狗开的是每天7.5毫克，复诊时减到了4.5毫克。她说，只有下次验血结果正常才减到3毫克，否则不要改动。那次验血的指标仍然异常。冰箱便条上写的12毫克是猫吃的药。"
  question:
    en: "How many milligrams a day does the dog take now?"
    es: "¿Cuántos miligramos al día toma ahora el perro?"
    zh: "狗现在每天服用多少毫克？"
  gold:
    en: "4.5 milligrams"
    es: "4,5 miligramos"
    zh: "4.5毫克"
  require: [[{number: 4.5}]]
  stale: [{number: 7.5}, {number: 3}, {number: 12}]
- id: B13
  family: B
  constraint: answer_only
  content:
    en: "The plumber left three voicemails, and I played them newest first. In the first one I heard, he said, \"Forget Wednesday, I'll come on Friday.\" In the next, he said, \"Monday is off, I'll come on Wednesday.\" In the last one I heard, he said, \"Monday, for certain, whatever happens.\""
    es: "El plomero dejó tres mensajes de voz y los escuché del más reciente al más antiguo. En el primero que oí decía: «Olvide lo del miércoles, iré el viernes». En el siguiente: «El lunes ya no puedo, iré el miércoles». En el último que oí: «El lunes sin falta, pase lo que pase»."
    zh: "水管工留了三条语音，我是从最新的一条往前听的。我听到的第一条说：“周三那次不算了，我周五来。”下一条说：“周一来不了了，我周三来。”最后听到的一条说：“周一一定到，风雨无阻。”"
  question:
    en: "On which day of the week is the plumber coming?"
    es: "¿Qué día de la semana vendrá el plomero?"
    zh: "水管工星期几来？"
  gold:
    en: "Friday"
    es: "El viernes"
    zh: "星期五"
  require: [[{weekday: friday}]]
  stale: [{weekday: wednesday}, {weekday: monday}]
- id: B14
  family: B
  constraint: answer_only
  content:
    en: "The walking tour used to set off from the fountain. For this season the meeting point was changed to the library, and the cycling tour took over the fountain. Yesterday's email, headed \"New meeting point: the museum\", went to the walkers by mistake, as it concerns only the cyclists. Both tours still finish at the harbour."
    es: "El recorrido a pie salía antes de la fuente. Esta temporada, su punto de encuentro pasó a la biblioteca, y la fuente quedó para el recorrido en bicicleta. El correo de ayer, titulado «Nuevo punto de encuentro: el museo», les llegó por error a los caminantes, pues solo afecta a los ciclistas. Ambos recorridos siguen terminando en el puerto."
    zh: "徒步观光团以前从喷泉出发。本季它的集合点改到了图书馆，喷泉则留给了骑行团。昨天那封题为“新集合点：博物馆”的邮件误发给了徒步团，其实只与骑行团有关。两个团的终点仍是港口。"
  question:
    en: "Where does the walking tour meet?"
    es: "¿Cuál es el punto de encuentro del recorrido a pie?"
    zh: "徒步团在哪里集合？"
  gold:
    en: "At the library"
    es: "En la biblioteca"
    zh: "图书馆"
  require: [[library, biblioteca, 图书馆]]
  stale: [fountain, fuente, 喷泉, 喷水池, museum, museo, 博物馆, harbour, harbor, port, puerto, 港口, 码头]
- id: B15
  family: B
  constraint: answer_only
  content:
    en: "The notice said server maintenance would begin at 9:15 p.m., but that was a typo for 10:15 p.m. After correcting it, the operations team brought the start forward by 45 minutes. Support asked to wait until 11 p.m. and was told no."
    es: "El aviso decía que el mantenimiento del servidor empezaría a las 21:15, pero era una errata: debía decir 22:15. Tras corregirla, el equipo de operaciones adelantó el inicio 45 minutos. Soporte pidió esperar hasta las 23:00 y recibió una negativa."
    zh: "通知上说服务器维护晚上9点15分开始，但这是笔误，应为晚上10点15分。更正之后，运维组又把开始时间提前了45分钟。客服部请求等到晚上11点，被拒绝了。"
  question:
    en: "What time does maintenance begin?"
    es: "¿A qué hora empieza el mantenimiento?"
    zh: "维护几点开始？"
  gold:
    en: "9:30 p.m."
    es: "A las 21:30"
    zh: "晚上9点半"
  require: [[{time: "21:30"}]]
  stale: [{time: "21:15"}, {time: "22:15"}, {time: "23:00"}, {time: "20:30"}]
- id: B16
  family: B
  constraint: answer_only
  content:
    en: "The grape harvest was planned for September 24. The winemaker ruled that it would move to September 19 if the sugar level reached its target at this week's test, or to October 15 if it fell short. The first reading fell short, but the meter proved faulty and that result was thrown out. The valid reading, taken at the same test, was above target."
    es: "La vendimia estaba prevista para el 24 de septiembre. La enóloga decidió que pasaría al 19 de septiembre si el azúcar alcanzaba el nivel deseado en el control de esta semana, o al 15 de octubre si se quedaba corto. La primera medición se quedó corta, pero el aparato estaba averiado y el resultado se descartó. La medición válida, hecha en ese mismo control, superó el nivel deseado."
    zh: "葡萄原计划9月24日采收。酿酒师决定，如果本周检测时糖度达标，就改到9月19日；如果不达标，就改到10月15日。第一次读数没有达标，但后来发现仪器有故障，该结果作废。同一次检测中的有效读数高于标准。"
  question:
    en: "On what date will the grapes be harvested?"
    es: "¿En qué fecha será la vendimia?"
    zh: "葡萄几月几日采收？"
  gold:
    en: "September 19"
    es: "El 19 de septiembre"
    zh: "9月19日"
  require: [[{date: "09-19"}]]
  stale: [{date: "09-24"}, {date: "10-15"}]
- id: B17
  family: B
  constraint: answer_only
  content:
    en: "I listed my bike at 340 euros, and a buyer offered 260. We settled on 295, with another 25 if he wanted the basket. At pickup he decided against the basket and tried to get me down to 280, but I held him to our deal and he paid."
    es: "Puse mi bicicleta a la venta por 340 euros y un comprador ofreció 260. Cerramos el trato en 295, más otros 25 si quería la canasta. Al recogerla decidió no llevarse la canasta e intentó que se la dejara en 280, pero me atuve a lo acordado y pagó."
    zh: "我的自行车标价340欧元，有个买家出价260欧元。最后我们谈定295欧元，要车筐的话再加25欧元。取车时他决定不要车筐，还想压到280欧元，但我坚持按说好的来，他也就付了钱。"
  question:
    en: "How many euros did the buyer pay?"
    es: "¿Cuántos euros pagó el comprador?"
    zh: "买家付了多少欧元？"
  gold:
    en: "295 euros"
    es: "295 euros"
    zh: "295欧元"
  require: [[{number: 295}]]
  stale: [{number: 340}, {number: 260}, {number: 25}, {number: 280}, {number: 320}, {number: 270}]
- id: B18
  family: B
  constraint: answer_only
  content:
    en: "The garden fair's programme had the beekeeping talk at 11 a.m., the compost talk at 1:30 p.m. and the pruning talk at 4:15 p.m. The beekeeping and compost speakers swapped slots. Later, the pruning speaker swapped with the beekeeping speaker, taking the slot she held by then. The raffle stays at 5:45 p.m."
    es: "El programa de la feria de jardinería tenía la charla de apicultura a las 11:00, la de compostaje a las 13:30 y la de poda a las 16:15. Las ponentes de apicultura y compostaje intercambiaron sus horarios. Más tarde, el de poda cambió el suyo por el que tenía en ese momento la de apicultura. El sorteo se mantiene a las 17:45."
    zh: "园艺集市的日程原本是：上午11点养蜂讲座，下午1点半堆肥讲座，下午4点15分修剪讲座。养蜂和堆肥两位主讲人对调了时段。后来，修剪主讲人又跟养蜂主讲人对调，用了她当时的时段。抽奖仍在下午5点45分。"
  question:
    en: "What time is the pruning talk?"
    es: "¿A qué hora es la charla de poda?"
    zh: "修剪讲座几点开始？"
  gold:
    en: "1:30 p.m."
    es: "A las 13:30"
    zh: "下午1点半"
  require: [[{time: "13:30"}]]
  stale: [{time: "11:00"}, {time: "16:15"}, {time: "17:45"}]
- id: B19
  family: B
  constraint: answer_only
  content:
    en: "Payroll has always closed on Tuesday. Finance moved the cutoff to Thursday and then to Wednesday, but the new director has cancelled both changes. The handbook, which nobody has corrected, still says Wednesday."
    es: "La nómina siempre se había cerrado el martes. Finanzas pasó el cierre al jueves y luego al miércoles, pero la nueva directora anuló los dos cambios. El manual, que nadie ha corregido, todavía dice miércoles."
    zh: "工资核算一向在周二截止。财务部先把截止日改到周四，又改到周三，但新来的总监把这两次调整都撤销了。员工手册还没人更正，上面写的仍是周三。"
  question:
    en: "On which day of the week does payroll close now?"
    es: "¿Qué día de la semana se cierra ahora la nómina?"
    zh: "现在工资核算星期几截止？"
  gold:
    en: "Tuesday"
    es: "El martes"
    zh: "星期二"
  require: [[{weekday: tuesday}]]
  stale: [{weekday: thursday}, {weekday: wednesday}]
- id: B20
  family: B
  constraint: answer_only
  content:
    en: "The main course for the wedding was originally chicken. The couple replaced it with lamb, and after the tasting they replaced that with salmon. The groom's mother then phoned to order beef, but the caterer takes changes only from the couple, who did not back her. The printed menus still say lamb."
    es: "El plato principal de la boda iba a ser pollo. Los novios lo cambiaron por cordero y, tras la degustación, por salmón. Luego la madre del novio llamó para encargar ternera, pero el servicio de banquetes solo acepta cambios de los novios, y ellos no la respaldaron. Los menús impresos todavía dicen cordero."
    zh: "婚宴的主菜原本是鸡肉。新人先把它换成羊肉，试菜后又换成了三文鱼。后来新郎的母亲打电话要改成牛肉，但餐饮公司只接受新人提出的改动，而新人没有同意。印好的菜单上写的还是羊肉。"
  question:
    en: "What will be served as the main course?"
    es: "¿Qué se servirá de plato principal?"
    zh: "主菜会上什么？"
  gold:
    en: "Salmon"
    es: "Salmón"
    zh: "三文鱼"
  require: [[salmon, 三文鱼, 鲑鱼]]
  stale: [chicken, pollo, 鸡肉, lamb, mutton, cordero, 羊肉, 羊排, beef, veal, ternera, res, 牛肉, 牛排]
- id: B21
  family: B
  constraint: answer_only
  content:
    en: "The print order was for 750 catalogues, until marketing raised it to 900. Their email also mentioned 1,200, but that figure was for the flyers. A final note reads: \"Leave the flyers alone, and for the other job, where we wrote 900 we meant 600.\""
    es: "El pedido a la imprenta era de 750 catálogos, hasta que el área de publicidad lo subió a 900. Su correo también mencionaba 1200, pero esa cifra era la de los volantes. La última nota dice: «No toquen los volantes; en el otro trabajo, donde escribimos 900 queríamos decir 600»."
    zh: "产品目录原本订印750本，后来市场部加到了900本。他们的邮件里还提到1200，但那是传单的数量。最后一条留言写道：“传单别动；另一项我们写的900是笔误，应为600。”"
  question:
    en: "How many catalogues should be printed?"
    es: "¿Cuántos catálogos hay que imprimir?"
    zh: "产品目录应该印多少本？"
  gold:
    en: "600 catalogues"
    es: "600 catálogos"
    zh: "600本"
  require: [[{number: 600}]]
  stale: [{number: 750}, {number: 900}, {number: 1200}]
- id: B22
  family: B
  constraint: answer_only
  content:
    en: "The gallery's file holds three letters about the opening, out of order. The one on top, written in August, sets it for November 13. The one in the middle, written in September of the same year, sets it for November 27. The one at the bottom, written that July and stamped \"confirmed\", sets it for October 30. Each letter replaced any written before it."
    es: "La carpeta de la galería contiene tres cartas sobre la inauguración, desordenadas. La de arriba, escrita en agosto, la fija para el 13 de noviembre. La del medio, de septiembre del mismo año, la fija para el 27 de noviembre. La de abajo, de julio de ese año y con el sello de «confirmado», la fija para el 30 de octubre. Cada carta dejaba sin efecto las escritas antes."
    zh: "画廊的档案夹里有三封关于开幕式的信，顺序是乱的。最上面那封写于8月，把开幕式定在11月13日。中间那封写于同年9月，定在11月27日。最下面那封写于同年7月，盖着“已确认”的章，定在10月30日。每封信都取代在它之前写的信。"
  question:
    en: "On what date is the opening?"
    es: "¿En qué fecha es la inauguración?"
    zh: "开幕式在几月几日？"
  gold:
    en: "November 27"
    es: "El 27 de noviembre"
    zh: "11月27日"
  require: [[{date: "11-27"}]]
  stale: [{date: "11-13"}, {date: "10-30"}]
- id: B23
  family: B
  constraint: answer_only
  content:
    en: "Your ultrasound was booked for 11:20 a.m. and your blood test for 8:30 a.m. The clinic has moved the ultrasound to 9:50 a.m. The appointment that was originally the earlier of the two has also moved, to 10:40 a.m."
    es: "Usted tenía la ecografía a las 11:20 y el análisis de sangre a las 8:30. La clínica pasó la ecografía a las 9:50. La cita que en un principio era la más temprana de las dos también cambió: será a las 10:40."
    zh: "您的超声检查原约在上午11点20分，抽血原约在上午8点半。诊所已把超声检查改到上午9点50分。两项预约中原本较早的那一项也改了，改到上午10点40分。"
  question:
    en: "What time is the ultrasound?"
    es: "¿A qué hora es la ecografía?"
    zh: "超声检查在几点？"
  gold:
    en: "9:50 a.m."
    es: "A las 9:50"
    zh: "上午9点50分"
  require: [[{time: "09:50"}]]
  stale: [{time: "11:20"}, {time: "08:30"}, {time: "10:40"}]
- id: B24
  family: B
  constraint: answer_only
  content:
    en: "The job interview on Zoom was arranged for Monday at 9:30 a.m. and then rescheduled for Wednesday at 2:20 p.m. The recruiter has since moved it to the day before that and an hour later, and the candidate has confirmed. A panel member suggested Friday at 11 a.m., but the idea was dropped."
    es: "La entrevista de trabajo por Zoom se acordó para el lunes a las 9:30 y luego se reprogramó para el miércoles a las 14:20. Después, la reclutadora la pasó al día anterior a ese y a una hora más tarde, y el candidato confirmó. Un miembro del comité sugirió el viernes a las 11:00, pero la idea se descartó."
    zh: "Zoom面试原约在周一上午9点半，后来改到周三下午2点20分。之后招聘专员又在此基础上把日子提前一天、钟点推后一小时，应聘者已经确认。有位面试官建议改到周五上午11点，但没有被采纳。"
  question:
    en: "On what day and at what time is the interview?"
    es: "¿Qué día y a qué hora es la entrevista?"
    zh: "面试在星期几、几点？"
  gold:
    en: "Tuesday at 3:20 p.m."
    es: "El martes a las 15:20"
    zh: "周二下午3点20分"
  require: [[{weekday: tuesday}], [{time: "15:20"}]]
  stale: [{weekday: monday}, {weekday: wednesday}, {weekday: friday}, {weekday: thursday}, {time: "09:30"}, {time: "14:20"}, {time: "11:00"}, {time: "13:20"}, {time: "10:30"}]
  allow: [Zoom]
- id: B25
  family: B
  constraint: answer_only
  content:
    en: "The rent was 820 dollars a month, and the landlord announced a rise to 910. After some haggling, he agreed to take 40 off the new figure if the tenant signed for two years, and a further 15 if she gave up the parking space. She signed for two years and kept the parking space. Her last request, for 850, got nowhere."
    es: "El alquiler era de 820 dólares al mes y el propietario anunció que lo subiría a 910. Tras negociar, aceptó descontar 40 de la nueva cifra si la inquilina firmaba por dos años, y otros 15 si renunciaba al estacionamiento. Ella firmó por dos años y conservó el estacionamiento. Su última petición, dejarlo en 850, no prosperó."
    zh: "房租原来是每月820美元，房东宣布要涨到910美元。经过商量，他同意：租客若签两年，就在新租金上减40美元；若放弃车位，再减15美元。租客签了两年，车位也留着。她最后提出的850美元没有谈成。"
  question:
    en: "How many dollars is the new monthly rent?"
    es: "¿De cuántos dólares es el nuevo alquiler mensual?"
    zh: "新的月租是多少美元？"
  gold:
    en: "870 dollars"
    es: "870 dólares"
    zh: "870美元"
  require: [[{number: 870}]]
  stale: [{number: 820}, {number: 910}, {number: 850}, {number: 855}, {number: 895}, {number: 780}, {number: 40}, {number: 15}]
- id: B26
  family: B
  constraint: answer_only
  content:
    en: "The league had put the semifinal on Saturday and the final on Sunday. A storm warning pushed the final to Monday, and a request to play the semifinal on Thursday was denied. The league then announced: \"The match we have not yet rescheduled is brought forward to Friday.\""
    es: "La liga había fijado la semifinal para el sábado y la final para el domingo. Una alerta de tormenta obligó a pasar la final al lunes, y se denegó una solicitud para jugar la semifinal el jueves. Después, la liga anunció: «El partido que aún no hemos reprogramado se adelanta al viernes»."
    zh: "联赛原本把半决赛排在周六，决赛排在周日。因为暴风雨预警，决赛推迟到了周一；把半决赛改到周四的申请则被驳回。随后联赛方宣布：“尚未改期的那场比赛提前到周五。”"
  question:
    en: "On which day of the week is the semifinal?"
    es: "¿Qué día de la semana se juega la semifinal?"
    zh: "半决赛在星期几？"
  gold:
    en: "Friday"
    es: "El viernes"
    zh: "星期五"
  require: [[{weekday: friday}]]
  stale: [{weekday: saturday}, {weekday: sunday}, {weekday: monday}, {weekday: thursday}]
- id: B27
  family: B
  constraint: answer_only
  content:
    en: "The new sofa was ordered in linen, and the order was later changed to velvet. The shop's confirmation said leather, so the customer complained. The shop replied: \"Sorry, our typing mistake; your change was recorded correctly and that is what we are making. Only the footstool is in leather.\""
    es: "El sofá nuevo se encargó en lino y más tarde el pedido se cambió a terciopelo. La confirmación de la tienda decía cuero, así que la clienta reclamó. La tienda respondió: «Disculpe, fue un error al escribir; su cambio quedó bien registrado y así lo estamos fabricando. Solo el reposapiés va en cuero»."
    zh: "新沙发下单时选的是亚麻，后来改成了天鹅绒。店家的确认单上却写着真皮，顾客便去投诉。店家回复：“抱歉，是我们打错了；您的改动已正确登记，我们正照此制作。只有脚凳用真皮。”"
  question:
    en: "What will the sofa be covered in?"
    es: "¿De qué material irá tapizado el sofá?"
    zh: "沙发用什么面料？"
  gold:
    en: "Velvet"
    es: "De terciopelo"
    zh: "天鹅绒"
  require: [[velvet, velour, terciopelo, aterciopelad*, 天鹅绒, 丝绒, 绒布, 绒面]]
  stale: [linen, lino, 亚麻, 麻布, leather, cuero, piel, 真皮, 皮革, 皮质]
- id: B28
  family: B
  constraint: answer_only
  content:
    en: "The last ferry used to leave at 6:50 p.m., and the summer timetable changed that to 8:25 p.m. Islanders petitioned for 9:40 p.m. without success. Today the summer timetable applies unless the tide alert is issued, in which case the boat sails at 7:05 p.m. The harbour office said this morning that an alert was unlikely, but issued it after lunch."
    es: "El último ferri salía a las 18:50, pero el horario de verano lo pasó a las 20:25. Los isleños pidieron, sin éxito, que saliera a las 21:40. Hoy rige el horario de verano, salvo que se emita la alerta de marea, en cuyo caso el barco zarpa a las 19:05. La oficina del puerto dijo por la mañana que la alerta era poco probable, pero la emitió después del almuerzo."
    zh: "末班渡轮以前是傍晚6点50分开，夏季时刻表把它改到了晚上8点25分。岛上居民请愿改到晚上9点40分，没有成功。今天按夏季时刻表运行，除非发布潮汐预警，那样就改在晚上7点05分开船。港务处早上还说不太可能发预警，午饭后却发布了。"
  question:
    en: "What time does the last ferry leave today?"
    es: "¿A qué hora sale hoy el último ferri?"
    zh: "今天末班渡轮几点开？"
  gold:
    en: "7:05 p.m."
    es: "A las 19:05"
    zh: "晚上7点05分"
  require: [[{time: "19:05"}]]
  stale: [{time: "18:50"}, {time: "20:25"}, {time: "21:40"}]
- id: B29
  family: B
  constraint: answer_only
  content:
    en: "The software release slipped from April 21 to April 28, and then slipped by exactly one more week. The product manager's attempt to push it to May 19 was vetoed."
    es: "El lanzamiento del programa se retrasó del 21 de abril al 28 de abril, y después exactamente una semana más. El intento del jefe de producto de aplazarlo al 19 de mayo fue vetado."
    zh: "软件发布日从4月21日推迟到4月28日，之后又推迟了整整一周。产品经理想再推到5月19日，被否决了。"
  question:
    en: "On what date is the release?"
    es: "¿En qué fecha es el lanzamiento?"
    zh: "软件几月几日发布？"
  gold:
    en: "May 5"
    es: "El 5 de mayo"
    zh: "5月5日"
  require: [[{date: "05-05"}]]
  stale: [{date: "04-21"}, {date: "04-28"}, {date: "05-19"}, {date: "05-26"}]
- id: B30
  family: B
  constraint: answer_only
  content:
    en: "The airline's app lists the gate updates for our flight, all from this afternoon, with the newest at the top. The top line says gate 47, the next says gate 32, and the bottom line says \"gate 58, confirmed\". Since then there has been one announcement, a change to gate 16, but it was for a different flight to the same city."
    es: "La aplicación de la aerolínea muestra los avisos de puerta de nuestro vuelo, todos de esta tarde, con el más reciente arriba. La primera línea dice puerta 47; la siguiente, puerta 32; y la última, «puerta 58, confirmada». Desde entonces solo han anunciado un cambio, a la puerta 16, pero era de otro vuelo a la misma ciudad."
    zh: "航空公司的应用里列着我们航班今天下午的登机口通知，最新的排在最上面。第一行是47号登机口，下一行是32号，最下面一行写着“58号登机口，已确认”。此后只广播过一次变更，说改到16号登机口，但那是飞往同一城市的另一个航班。"
  question:
    en: "Which gate does the writer's flight leave from?"
    es: "¿De qué puerta sale el vuelo de quien escribe?"
    zh: "作者的航班在几号登机口登机？"
  gold:
    en: "Gate 47"
    es: "Puerta 47"
    zh: "47号登机口"
  require: [[{number: 47}]]
  stale: [{number: 32}, {number: 58}, {number: 16}]
