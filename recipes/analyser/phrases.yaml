# Model-written patterns for kinds of text that the open corpora lack. Each is plain, edited prose in
# the past tense, which the teacher labels well; derive.py then makes bullets and clipped talk of it.
# {name} is one of the choices under that name, which are separated by |.
work: >-
  We {did} {thing}{how}. | We {did} {thing}{how}. | We {did} {thing}{how}{result}. |
  We {did} and {did} {thing}{how}. | We {did}, {did} and {did} {thing}{how}. |
  We {did}, {did}, and {did} {thing}. | We {did} {thing} and {did} {thing}{how}. |
  We {well} {did} {thing}{how}. | We {did} {thing}, {did} {thing} and {did} {thing}. |
  We {dealt} {people}{result}. | We {led} {people}{how}{result}. | We {led} {people} and {did} {thing}. |
  We {changed} {code}. | We {changed} {code}{where}. | We {changed} {code}{where}. |
  We {changed} {code} and {changed} {code}. | We {moved} {code} to {code}. |
  We {raised} {measure} by {number}%{how}. | We {served} as {role}{how}.
did: >-
  designed|built|tested|planned|managed|reviewed|drafted|processed|scheduled|monitored|audited|launched|
  ran|wrote|prepared|delivered|coordinated|maintained|developed|tracked|forecast|researched|documented|
  presented|produced|handled|supported|organised|analysed|automated|migrated|deployed|shipped|owned|
  oversaw|set up|rolled out|scoped|pitched|negotiated|filed|ordered|stocked|checked|recorded|edited|
  created|implemented|streamlined|engineered|architected|prototyped|benchmarked|budgeted|sourced|
  marketed|piloted|hosted|chaired|mapped|modelled|programmed|serviced|repaired|installed|inspected|
  updated|resolved|answered|balanced|cleaned|packed|loaded|graded|taught|drove|secured|won|championed|
  co-authored|spearheaded|triaged|profiled|reconciled|assessed|administered|conducted|directed|issued
thing: >-
  {kind} {things}|{kind} {things}|{things}|{number} {things}|the {kind} {item}|a {kind} {item}|
  {things} and {things}|{kind} {things} and {things}|over {number} {kind} {things}|the company's {item}|all {things}
kind: >-
  mobile|weekly|monthly|customer|sales|marketing|data|cloud|safety|training|new|quarterly|payroll|
  patient|test|budget|client|web|social media|cross-functional|high-volume|security|stock|lesson|
  machine learning|supply chain|research|design|support|release|project|quality control|Python|SQL|AWS
things: >-
  apps|reports|budgets|campaigns|pipelines|dashboards|contracts|invoices|orders|events|records|plans|
  tests|releases|services|accounts|workshops|audits|claims|calls|schedules|reviews|systems|tools|
  features|proposals|displays|shipments|complaints|APIs|models|surveys|forecasts|requests|tickets|updates
item: >-
  platform|strategy|process|website|budget|programme|roadmap|database|launch|pipeline|system|service|
  newsletter|rota|framework|portal|plan|review|backlog|inventory|curriculum|help desk|design|build
people: >-
  a team of {number} {staff}|{number} {staff}|{staff}|junior {staff}|new {staff}|{staff} and {staff}|senior {staff}
staff: engineers|analysts|nurses|clients|customers|students|volunteers|suppliers|stakeholders|hires|managers|designers|patients|interns
led: led|mentored|trained|coached|supervised|hired|advised|briefed|supported|greeted|managed|interviewed|assisted|tutored|onboarded|guided
dealt: worked with|liaised with|partnered with|reported to|collaborated with|met with|cared for|presented to|responded to|dealt with
served: served|acted|worked|volunteered
role: team lead|project manager|the first point of contact|a mentor|shift supervisor|scrum master|treasurer
raised: cut|reduced|increased|grew|boosted|improved|raised|lowered
measure: costs|revenue|churn|load times|sales|waste|test coverage|response time|retention|errors
number: 3|4|5|8|12|15|20|30|40|200|five|six|ten
well: successfully|regularly|also|independently|proactively|consistently|personally|jointly
how: >-
  |||| for {people}| across {number} sites| using {tool}| in {tool} and {tool}| on time and under budget|
  with {people}| for the {kind} team| in a busy office| from scratch| that served {number} {staff}| used by {number} {staff}
tool: Excel|React|Python|Salesforce|Jira|Docker|Figma|SQL|Go|Kubernetes
result: >-
  |, cutting {measure} by {number}%| to improve {measure}| to deliver {thing}|, which reduced {measure}|, saving {number} hours a week
changed: >-
  added|fixed|removed|updated|bumped|refactored|renamed|reverted|merged|dropped|handled|supported|used|
  allowed|improved|cleaned up|cached|logged|documented|tested|skipped|pinned|enabled|disabled|replaced|
  simplified|sped up|avoided|prevented|exposed|checked|sorted|formatted|showed|hid|returned|upgraded|
  deprecated|implemented|restored|tweaked|patched|guarded|escaped|parsed|released|corrected|ignored|wrapped
moved: moved|ported|switched|converted|added|renamed|passed|linked
code: >-
  {part} {piece}|{part} {piece}|the {part} {piece}|{pieces}|{state} {pieces}|{state} {part} {piece}|a {part} {piece}|
  README|dark mode|lodash|typo|CI|config.yaml|support for {pieces}|{part} {pieces}
part: login|build|cache|search|memory|test|error|config|upload|parser|retry|user|API|lint|release|date|file|export|type|debug|null
piece: bug|crash|leak|button|page|script|flag|option|check|handler|logic|timeout|warning|message|path|support|step|version|filter|test
pieces: tests|docs|imports|dependencies|typos|logs|errors|links|warnings|comments|types|flags|files|hooks|icons|builds|checks
state: unused|broken|missing|flaky|failing|deprecated|empty|old|duplicate|stale|nested|dead
where: " in {code}| for {pieces}| from the {part} {piece}| on Windows| on startup| when the {piece} failed| to version 2.1| (#214)"

heading: >-
  {part} {piece}|{kind} {things}|{kind} {item}|{state} {pieces}|Initial {first}|{kind} {role}|{things} and {things}|
  Minor {part} fixes|{kind} {item} {stage}|{part} {stage}
first: commit|release|import|version|draft|setup|review|design
stage: installation|overview|setup|results|changes|improvements|notes|requirements|summary|cleanup

aid: >-
  {who} {acted}{when}. | {who} {acted}{when}. | {who} {acted}{when}. | {who} {acted} and {acted}. |
  {who} wanted to {act}. | {who} did not {act}{when}. | {who} didn't {act}. | {who} and {other} {acted}{when}. |
  {who} was {feeling}{when}. | {who} was {acting}. | Where was {other}? | Did {other} {act}? | Why was {other} {feeling}? |
  {who} could not {act}. | My {body} hurt. | My {body} ached{when}. | {who} {acted} because {other} was {feeling}.
who: I|I|I|He|She|Mum|Dad|Mom|Grandma|Grandad|Nan|My sister|My brother|The baby|The dog|The cat|The teacher|The nurse|My friend|Sam|Mummy|Daddy|The bus driver
other: Mum|Dad|Grandma|the dog|my friend|the teacher|Sam|the baby|my brother
acted: >-
  cooked {food}|ate {food}|wanted {food}|liked {food}|needed {food}|made {food}|bought {food}|baked a cake|
  drank {drink}|wanted more {drink}|spilled the {drink}|went to {place}|walked to {place}|drove to {place}|
  played {game}|watched {show}|helped me|hugged me|pushed me|phoned {other}|visited {other}|loved {other}|missed {other}|
  washed the {object}|fixed the {object}|opened the {object}|dropped the {object}|cleaned the {object}|painted a picture|
  brushed my hair|rode a bike|kicked the ball|walked the dog|watered the plants|parked the car|packed a bag|
  barked|cried|slept|danced|worked|laughed|jumped|swam|shouted|coughed|came home|felt {feeling}|fell down|needed help|needed the toilet
act: eat {food}|go to {place}|play {game}|watch {show}|drink {drink}|sleep|swim|come home|cook {food}|help me|open the {object}|sit down
acting: eating {food}|going to {place}|playing {game}|watching {show}|sleeping|cooking {food}|crying|coming home
food: dinner|lunch|breakfast|pizza|toast|an apple|pasta|chips|ice cream|a biscuit|fish|soup|a snack
drink: juice|milk|water|tea|coffee
place: school|the park|the shop|work|bed|the beach|the zoo|the doctor|the pool|town
game: football|a game|the piano|outside|cards|music|with the dog
show: TV|a film|cartoons|the football|a video
object: car|door|cup|window|box|dishes|toy|phone|chair
feeling: sad|happy|tired|hungry|cold|sick|angry|scared|bored|thirsty|cross|late|hot|funny
body: head|tummy|leg|ear|tooth|back|hand|foot
when: "||||| today| yesterday| at school| again| last night| now| with {other}"

methods: >-
  {Samples} were {treated}{manner}. | {Samples} were {treated}{manner} and {treated}{manner}. |
  {Samples} were {treated} by {doer}{cited}. | We {measured} {quantity}{manner}{cited}. |
  {Samples} {treated}{manner} {showed} {change} {quantity}{cited}. |
  {Samples} were {treated}, {treated} and then {treated}{manner}. |
  We {measured} {quantity} with {device}, which {showed} {change} {quantity}. |
  The {factor} {affected} {quantity}{cited}, whereas the {factor} {affected} {quantity}. |
  Figure 2 {showed} that the {factor} {affected} {quantity} (p < 0.05). |
  {Samples} that were {treated} by {doer} {showed} {change} {quantity} than controls (n = {number}).
Samples: Samples|The cells|Participants|All data|Sections|The mice|Blood samples|Images|Interviews|The plates|Responses|Patients|Soil cores|Extracts|The models
treated: >-
  frozen|washed|incubated|centrifuged|stained|analysed|recruited|randomised|weighed|collected|fixed|coded|
  transcribed|screened|excluded|filtered|dried|sequenced|scored|stored|imaged|assessed|pooled|normalized|trained
manner: >-
  | overnight| at 37 °C| for {number} min| in PBS| using {device}| at baseline| in triplicate| with 4% formaldehyde|
  at −80 °C until use| by centrifugation| as described previously| according to the protocol| by hand| after {number} days
doer: two reviewers|a technician|the first author|trained nurses|an independent committee|{device}
device: a flow cytometer|a mixed model|the PHQ-9|a confocal microscope|mass spectrometry|R version 4.2|a t-test
measured: measured|estimated|compared|recorded|assessed|modelled|quantified|sampled|monitored|computed
quantity: gene expression|blood pressure|growth rates|cell counts|the error|protein levels|response times|yield|survival|test scores
showed: showed|had|yielded|displayed|indicated|revealed
change: higher|lower|increased|reduced|improved|similar
factor: treatment|drug|mutation|intervention|temperature|control signal|learning rate|dose|stress response
affected: increased|reduced|limited|controlled|triggered|influenced|blocked|affected|shaped|changed|lowered|impacted
cited: "||| (Lee et al., 2019)| [{number}]| (Table 1)| (Fig. 3b)| (Okafor & Diaz, 2021; Wu, 2020)"

speaker: he|she|I|they|we|Tom|Mary|the teacher|my mother|the doctor|the old man|Dr. Patel|the children|her friend
listener: "|||| to him| to her| to me| to Mary| to the class| quietly| with a smile|, turning away"
said: said|said|said|said|whispered|shouted|replied|explained|added|muttered|called|announced|snapped|cried
told: told me|told him|told her|told us|told Tom|told the students|warned them|promised her|reminded him
asked: asked|asked|asked me|asked him|asked her|asked Mary|asked the boy|wondered|said
