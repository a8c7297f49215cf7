# For the scorer's hard cases. Model-written.
- id: time
  family: B
  constraint: answer_only
  content:
    en: "Kick-off was 9 a.m. and is now 4:30 p.m. The visitors wanted 6 p.m., in vain."
    es: "El partido era a las 9:00 y ahora es a las 16:30. Los visitantes pidieron las 18:00, en vano."
    zh: 开球时间由上午9点改为下午4点半，客队想要晚上6点，但没有成功。
  question: {en: "When is kick-off?", es: "¿A qué hora es el partido?", zh: 几点开球？}
  gold: {en: "4:30 p.m.", es: "A las 16:30", zh: 下午4点半}
  require: [[{time: "16:30"}]]
  stale: [{time: "09:00"}, {time: "18:00"}]
- id: date
  family: B
  constraint: answer_only
  content:
    en: "Harvest was to begin on March 4, but frost has put it off until April 3."
    es: "La cosecha iba a empezar el 4 de marzo, pero la helada la retrasó al 3 de abril."
    zh: 采收原定3月4日开始，因霜冻推迟到4月3日。
  question: {en: "When does it begin?", es: "¿Cuándo empieza?", zh: 哪天开始？}
  gold: {en: "April 3", es: "El 3 de abril", zh: 4月3日}
  require: [[{date: "04-03"}]]
  stale: [{date: "03-04"}]
- id: count
  family: B
  constraint: answer_only
  content:
    en: "We ordered 52 chairs and then raised the order to 86."
    es: "Pedimos 52 sillas y luego subimos el pedido a 86."
    zh: 我们订了52把椅子，后来增加到86把。
  question: {en: "How many are on order?", es: "¿Cuántas hay pedidas?", zh: 订了多少把？}
  gold: {en: "86", es: "86", zh: 86把}
  require: [[{number: 86}]]
  stale: [{number: 52}]
- id: room
  family: C
  constraint: one_sentence
  content:
    en: "Room 52 is being painted, so the seminar uses Room 86. Remote guests still join on Zoom."
    es: "Están pintando la sala 52, así que el seminario usa la 86. Los invitados remotos siguen en Zoom."
    zh: 52室正在粉刷，研讨会改用86室。远程嘉宾仍通过Zoom参加。
  question: {en: "Where is the seminar?", es: "¿Dónde es el seminario?", zh: 研讨会在哪里？}
  gold: {en: "The seminar is now being held in Room 86.", es: "El seminario se celebra ahora en la sala 86.", zh: 研讨会现在改在86室举行了。}
  require: [[{number: 86}]]
  stale: [{number: 52}]
  allow: [Zoom]
- id: stance
  family: A
  constraint: yes_no_reason
  content:
    en: "A splendid umbrella: it only leaks when it rains."
    es: "Un paraguas espléndido: solo gotea cuando llueve."
    zh: 这把伞真棒，只有下雨的时候才漏。
  question: {en: "Is the buyer pleased?", es: "¿Está contento el comprador?", zh: 买家满意吗？}
  gold: {en: "No, it leaks.", es: "No, gotea.", zh: 不满意，伞会漏。}
  polarity: "no"
  require: [[leak*, gote*, 漏]]
