# English cues. Each is a list of regular expressions, matched whatever the case; {name} stands for
# another cue. A cue marked "shapes" must match the whole text, first line first, and names its pieces.
space: " "
edge: (?!(?<=\w)\w)

# ---- Word classes
question_word: ["what|which|who|whom|whose|when|where|why|how"]
auxiliary: ["is|are|was|were|am|do|does|did|can|could|should|would|will|shall|may|might|must|has|have|had"]
preposition: ["of|in|on|at|for|to|from|with|without|by|about|during|after|before|since|under|over|into|across|within|regarding|per"]
article: ["the|an?|our|my|your"]
article_before: ["{article} $"]
grammar: ["{question_word}|{auxiliary}|{task}|please|and|the|in|for|about|i|thanks"]
stop:
  - "{question_word}|{auxiliary}|{preposition}|{article}"
  - (?<=\w)'(?:s|t|d|m|re|ve|ll)|(?:do|does|did|is|are|was|were|ca|wo)n't|be|been|being|whats
  - i|me|we|(?-i:us|[iI]t)|you|its|they|them|their|he|him|his|she|her|this|that|these|those|there|here
  - and|or|but|if|so|then|than|as|also|too|not|no|yes|any|some|all|each|both|many|much|more|most|other|else|very|just|still|only|even|ever|always|usually|actually
  - please|tell|know|explain|describe|give|show|need|want|like|help|get|got|let|exactly|really|now|another|again|up|out|ones?
verb:
  - (?:open|start|work|happen|mean|cover|include|appl(?:y|ie)|take|make|go|goe|come|use|run|own|lead|live|die|say|expire|become)s?
  - (?:approve|offer|provide|require|receive|weigh|sell|buy|earn|employ|handle|begin|allow|contain|submit|find|grow|rise|fall|pay|follow|spend|charge)s?
  - (?<=\w )(?:close|end|last|launch|change|cost|play|claim|book|cancel|request|matter)s?(?=\W*$)
  - (?<!the )(?<!an )(?<!a )(?-i:[a-z]{3,}ed)(?<!eed)|born|paid|held|kept|sent|given|built|made|won|wrote|written|sold|took|taken|began|grew|led|went|became
  - (?<=how )(?:long|often|old|far|big|large|soon|heavy|fast|loud)|available|possible|responsible|eligible|due|compares?|write
  - (?:(?<=\bI )|(?<=\bwe )|(?<=\byou ))[a-z]+
not_noun: ["{stop}|{verb}|^{task}|(?<=how many )(?:days|weeks|months|years|hours|times)"]
generic:
  - things?|stuff|something|anything|everything|info(?:rmation)?|details?|questions?|answers?|issues?|problems?|topic|process|steps?|kinds?|types?|ways?|ideas?|thoughts?
  - policy|rules|numbers|figures|status|situation|updates?|latest|deal|news|going|think|happened|best|better|good|wrong|right|true|correct|next
  - compare|comparison|differences?|write|make|draft|create|prepare|check|find|look|search|fix|analy[sz]e|research|work|mean|two|hmm+|huh|um+|sure|go|continue
do_before:
  - (?:do|does|did|can|will|should|would) $
plural: ["\\w+(?<![sui])s$|people|staff|and"]

# ---- Sorts of thing that replace each other in a follow-up
year: ["(?:FY ?)?(?:1[5-9]|20)\\d\\d"]
period:
  - '(?:Q[1-4]|H[12]|january|february|march|april|(?-i:May)|june|july|august|september|october|november|december)(?: {year})?'
  - "{year}|(?:last|this|next) (?:year|quarter|month|week)|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|weekends?|weekdays"
people:
  - (?:(?:full|part)[- ]time |new |temporary |permanent |senior |junior |remote )?{group}
group:
  - employees?|staff|contractors?|interns?|managers?|directors?|executives?|workers?|freelancers?|volunteers?|trustees?|(?:part|full)-timers|temps|hires
  - customers?|clients?|students?|teachers?|members?|visitors?|guests?|children|adults?|seniors|parents?|mothers|fathers|patients?|suppliers?|users?|admins?
  - engineers?|developers?|analysts?|apprentices?|consultants?|nurses?|doctors?|drivers?|supervisors?|trainees?|retirees?|residents?|tenants?|partners?
place:
  - europe|asia|africa|(?:north|south|latin) america|china|japan|india|germany|france|spain|canada|australia|brazil|(?-i:UK|USA?|EU)
attribute:
  - (?:price|cost|fee|warranty|deadline|weight|size|limit|budget|revenue|profit|margin|population|address|location|duration|risk|benefit)s?
  - (?:requirement|exception|advantage|drawback|feature|owner|salary|speed|capacity|height|length|purpose|cause|reason|source|example)s?
  - pricing|headcount|noise|side effects|dosage|penalty|penalties|response time|eligibility|downsides?

# ---- Politeness
hello: ["(?:hi+|hello|hey+|hiya|howdy|greetings|yo)(?: there| all| everyone| again)?|(?:good )?(?:morning|afternoon|evening)|good day|how are you(?: doing| today)?|how's it going|what's up|nice to meet you"]
thanks: ["(?:many )?(?:thanks|thank you|thx|ty|cheers)(?: (?:so|very) much| a lot| a million| again| in advance)?(?: for (?:that|this|everything|(?:the|your) \\w+))?|(?:much |i )?appreciated?(?: it)?"]
farewell: ["(?:good)?bye|good ?night|see you(?: later| soon)?|that's all(?: for (?:now|today))?|have a (?:good|nice|great) \\w+"]
courtesy:
  - "{hello}|{thanks}|{farewell}|copydesk|please|pls|kindly|sorry|(?:my )?apologies|[👍👌🙏😊]|excuse me|if (?:you can|possible|you don't mind)"
  - (?:(?:that|this)(?:'s| is| was) )?(?:(?:very|really|so) )?(?:great|perfect|cool|nice|awesome|excellent|brilliant|helpful|useful|interesting|good to know)
  - ok(?:ay)?|alright|all right|got it|i see|understood|wow|oh|oops|well|no worries|never ?mind|(?:that )?(?:helps|makes sense)|sounds good
  - by the way|btw|(?:a |one )?(?:quick|another|more|last) question|i have a question|out of curiosity|just wondering
task:
  - (?:first,? )(?=explain|describe|list|tell|find|give|summari[sz]e)\w+
  - compare|contrast|write|draft|prepare|produce|create|compile|make|build|put together|pull together|draw up|summari[sz]e|sum up|outline
  - look (?:at|over|through)|go through|read(?= )|extract|explain|describe|list|tell me|see(?= whether| if)|give(?= )|show(?= )|walk|analy[sz]e|assess|evaluate|identify|recommend|suggest|find|calculate|work out|say(?= )|name(?= the)
  - (?:rank|review|check|flag|pull out|point out|highlight|note|propose|estimate|define|state)(?= (?:the|them|our|any|all|{question_word}|whether)\b)
opening: # shapes
  - (?:(?:hi|hello|hey|thanks|ok|okay|so|now) )?(?:please |kindly |pls )?(?:(?:can|could|would|will) you (?:please |kindly |just )*)?(?:tell me|let me know|remind me|do you (?:happen to )?know|i(?:'d| would) like to know|i (?:want|need) to know|i was wondering|i wonder|any idea),? (?P<rest>{question_word}\b.+)
  - (?:(?:hi|hello|hey|ok|okay|so|now) )?(?:(?:can|could|would|will) you |i(?:'d| would) like you to |i (?:want|need) you to )(?:please |kindly |just )*(?:help me (?:to )?)?(?P<form>briefly |quickly )?(?P<rest>(?:{task}|{wide_task})\b.*)
  - (?:please |kindly |pls )?(?P<form>briefly|in brief|(?:answer |reply |respond )in (?:chinese|english|mandarin)),? (?P<rest>.+)
  - (?:i meant to ask|please|kindly|pls|(?:hi|hello|hey|thanks|ok|okay|so)(?= (?:and|{question_word}|{auxiliary}|{task})\b)) (?P<rest>.+)
  - (?:(?:could|would) you|can you(?= please| \w+ (?:me|us|up|out|together)\b)) (?:please |kindly |just )*(?!be |have |get |say |recommend )(?P<rest>.+)

# ---- Wishes about form
too_long: ["too (?:long|wordy|detailed|much)|less (?:detail(?:ed)?|wordy)|fewer words"]
shorter:
  - "{too_long}|short(?:er|en|ly)?|brief(?:er|ly)?|concise(?:ly)?|succinct(?:ly)?|condense|trim|cut (?:it|that) down|simpler|simplify|tl;? ?dr(?! of| on| for)|nutshell"
  - (?:one|two|three|a single|a few|[1-3]|a) (?:sentences?|lines?|words?|paragraph)|(?:under|at most) \d\d? words
  - summari[sz]e (?:that|the above|your (?:last )?answer)(?=\W*$)|sum (?:that|it) up
longer: ["longer|too (?:short|brief)|(?:more |greater |full )details?|in(?:to)? (?:detail|depth)|(?:more )?detailed|elaborate|expand|(?:tell me|say|explain) more|go deeper|go on|^more(?=\\W*$)"]
table: ["(?:as|in|into|with|make|want|use|me) (?:it |that |this )?a (?:markdown )?table|^(?:a )?table|table (?:form|format)|tabular|tabulate"]
bullets: ["bullets?(?:[- ]points?| list)?|bulleted(?: list)?|(?:as|in|into) a (?:numbered )?list|list form(?:at)?|point form"]
in_zh: ["(?:in|into|to) (?:simplified )?(?:chinese|mandarin)|^chinese(?= please| version)|(?<=a )chinese version|用?中文"]
in_en: ["(?:in|into|to) english|^english(?= please| version)|(?<=an )english version"]
form: ["{table}|{shorter}|{longer}|{bullets}|{in_zh}|{in_en}"]
form_filler:
  - can|could|would|will|you|i'd|i|me|it's|it|that's|that|this|the|an?|as|in|into|to|and|but|is|be|of|on|with|about|for|them|us
  - make|keep|put|give|show|say|write|rewrite|redo|do|turn|answer|reply|respond|translate|format|present|use|using|explain|go|add|have|get|want|need|like|prefer|try
  - now|again|instead|just|only|bit|little|lot|much|even|more|way|very|same|thing|version|form|above|last|previous|your|result|results|response|all|some|what
attached_form:
  - '(?:as|in) a (?:markdown )?table|in (?:table|tabular) form(?:at)?|(?:as|in|using|with) (?:\w+ )?bullets?(?: points)?|as a (?:bullet(?:ed)? )?list'
  - briefly|concisely|in (?:more )?(?:detail|depth)|in (?:one|two|three|a single|a few) (?:sentences?|words|lines?)|and keep it (?:short|brief)
closing: # shapes
  - (?P<rest>.+?),? (?:please|pls|thanks|thank you|for me(?= please))
  - (?P<rest>.+?),? (?:and (?:answer|reply|(?:put|show|present|format) (?:it|them|the \w+)) )?(?P<form>{attached_form})
  - (?P<rest>.+?),? (?:and )?(?:answer|reply|respond) (?P<form>{in_zh}|{in_en})
  - (?!.*\b(?:names?|words?|terms?|titles?|called|means?|meaning|say|known|available|written|published|translat\w+|taught|spoken|\w+ed(?= in \w+$))\b)(?P<rest>(?:{task}|what|how|who|when)\b.+?) (?P<form>in (?:chinese|mandarin|english))
inner_form: # shapes
  - (?P<before>(?:{task}|i)\b.{0,20}? a) (?P<form>short|brief|concise|detailed) (?P<rest>(?:{written_piece}|summary|account|explanation|comparison|answer).*)
  - (?P<form>(?:make|give me|show me) a table) (?:of|with|showing|listing) (?P<rest>.+)
  - (?:create|build|draw up|i need) (?P<form>a table) (?:of|with|showing|listing) (?P<rest>.+)
  - (?:make|create|build|draw up|give me|show me|i need) (?P<form>a table) (?:that )?(?P<rest>compar.+)
  - '(?P<before>{task}(?: me)?) (?P<form>{attached_form}|in chinese|in english) (?P<rest>.+)'

# ---- About Copydesk and its library
about_us: # shapes
  - 'help(?: me)?|(?:are you|anyone) there|test(?:ing)?|(?:can|could) you help(?: me)?|introduce yourself|tell me about yourself'
  - 'what (?:else |kinds? of \w+ |sort of \w+ |things )?(?:can|do) (?:you|copydesk) (?:do|help(?: me)? with|answer)(?: for me)?|what can i (?:ask|do)(?: you| here)?'
  - (?:who|what) are you|what(?:'s| is) (?:your name|copydesk)|what are (?:your (?:capabilities|features|abilities)|you (?:for|capable of|able to do))
  - 'how (?:do|can) (?:you (?:work|help(?: me)?)|i (?:use (?:you|copydesk|this(?: tool| app)?)|get started))|how does (?:copydesk|this (?:tool|app)) work'
library:
  - (?:the|my|our|your) (?:library|knowledge base)(?:'s)?|^library|knowledge base|documents?|docs|files?|pdfs|uploads|uploaded|indexed|(?<=what )sources(?= do you)
  - ^what do you know(?=\W*$)
library_filler:
  - what's|what|which|how|many|big|large|is|are|there|do|does|did|have|has|got|can|i've|i|we|you|me|my|our|your|the|an?|all|any|of|in|to|on|for|so|far|been
  - list|show|see|give|tell|count|number|names?|hold|contain|contents|access|available|stored|loaded|added|upload|topics|subjects|cover|currently|now|right|already|total|here|empty|search|read|know|run|check|report|anything|or|and
health: ["health|healthy|stale|outdated|out of date|expired|duplicates?|duplicated|conflicting|contradict\\w*|each other|problems|issues|wrong with|state|status|audit"]
health_report: ["(?:(?:run|show|give|do)(?: me)? )?(?:the |a )?health (?:report|check)"] # shapes

# ---- Summaries
document_noun:
  - files?|documents?|docs?|pdfs?|attachments?|uploads?|papers?|articles?|reports?|handbooks?|manuals?|guides?|contracts?|agreements?|polic(?:y|ies)
  - decks?|slides|presentations?|spreadsheets?|workbooks?|memos?|minutes|transcripts?|e-?mails?|books?|reviews?|notes|letters?|proposals?|codes? of \w+|plans?|chapters?|thesis|study|filings?|spec|text|library
any_document: ["files?|documents?|docs?|pdfs?|attachments?|uploads?|uploaded|attached|added|sent|whole|entire|everything|library|every"]
this_document: ["(?:this|that|these|the attached) {document_noun}"]
every: ["all|every|everything|library|my (?:documents|files|docs)"]
may_summarise: ["summ\\w+|sum|recap|tl;? ?dr|gist|about|points|takeaways|ideas|findings|overview|outline|digest|condense|boil|says?|through|in (?:this|that)|rundown|synopsis"]
summary: # shapes; `loose` ones count only when the subject is a document
  - '(?:summari[sz]e|sum up|recap|condense|boil down|tl;? ?dr)(?: for me)?(?::| of| on| for)?(?: (?P<subject>.+?))?(?: for me)?'
  - '(?:(?:give|write|make|get|provide|create|prepare|produce|i need|i want|i''d like|can i (?:get|have)|what(?:''s| is))(?: me| us)? )?(?:(?:an?|the) )?(?:[\w-]+ )?(?:summary|recap|gist|synopsis|tl;? ?dr)(?: (?:of|for|on) (?P<subject>.+))?'
  - '(?P<loose>.{0,30}?(?:(?:main|key) (?:points|takeaways|ideas|findings)|takeaways|overview|outline|digest|rundown))(?: (?:of|in|from) (?P<subject>.+))'
  - (?P<loose>what)(?:'s| is| are) (?P<subject>(?:this|these|the (?:\w+ ){0,2}{document_noun}|\S+\.\w{2,4}).*?) (?:all )?about
  - '(?P<loose>what)(?: does|''s in| is in) (?P<subject>{this_document}|\S+\.\w{2,4})(?: say)?'
  - (?P<loose>outline|tell me about|(?:walk|take) me through) (?P<subject>{this_document}|\S+\.\w{2,4})
document: # shapes
  - '(?!.*\b(?:in|from|about|says?|on|across)\b).*\b{document_noun}(?: (?:v?[\d.]+|i (?:just )?\w+))?'
  - (?!.*\b(?:in|from|about|says?)\b).*\w\.[a-z]{2,4}|["“《].+["”》]|(?:the )?(?:paper|article|document|file) (?:on|about|called|named) .+
title: # shapes: words that could be a file's title
  - '(?!.*\b(?:in|from|about|on|across|to|our|what|how|why)\b)[^\s,]+(?: [^\s,]+){0,5}'

# ---- Reports
written_piece:
  - reports?|briefs?|briefing|memo|overview|analysis|assessment|write-?up|run-?down|breakdown|deep[- ]dive|primer|essay|white ?paper|one-pager|dossier
  - timeline|chronology|faq|swot|digest|round-?up|backgrounder|business case|cheat ?sheet|fact ?sheet|checklist|case study|blog post|explainer|recap|post-?mortem|retrospective
breadth:
  - overall|as a whole|in general|big picture|(?:competitive|market|regulatory) landscape|from (?:scratch|the (?:beginning|start|ground up))|over (?:time|the (?:years|(?:last|past) \w+ (?:years|quarters|months)))|all the (?:ways|\w+s)|every (?:aspect|angle)|across the (?:board|company|business)
  - themes|patterns (?:emerge|do you|across|in (?:our|the))|lessons|implications|the (?:story|deal|situation|background) (?:with|on)|background on|(?:current )?state of (?:our|the \w+ (?:project|market))|so far|at length|a to z
open_question: # with something `broad` in it, it asks for a report
  - (?:^|[.,?] )(?:what(?:'s)?|how(?! (?:many|much|long|often|old|do i|can i|to)\b)|why|where (?:are|is|do|does) (?:we|our|things)|(?:can|could|may) (?:i|we) (?:have|get|see))
broad:
  - entire(?! \w+ (?:called|known))|whole|complete (?:process|list|history)|all things considered|everything|all (?:of )?(?:our|the)(?= \w+ (?:we|i|that))|(?:our|the \w+'s) (?:history|strategy|approach|position|track record|relationship|experience|performance|progress|exposure|obligations|options|priorities)
  - (?:main|major|key|biggest|top|various|different|common|possible|potential|underlying|root) (?:\w+ )?(?:risks|threats|challenges|issues|problems|concerns|arguments|factors|drivers|themes|findings|changes|trends|complaints|opportunities|considerations|developments|points|views|weaknesses|strengths|options)
  - (?:should|do|must) (?:i|we) (?:need to )?(?:be aware|know|watch|consider|keep in mind|look out|expect|worry|make of|take away|learn)|(?:can|did|have) we (?:learn\w*|conclude|tried|done|achieved|improve|reduce|increase)|(?:should|could) we (?:do|approach|respond|handle|prepare|tackle|improve)
  - (?:work|go|run|unfold|develop|grow|grown|progress)\w*,? from .{1,40} (?:to|through)|paragraphs|pages (?:on|about)|step[- ]by[- ]step|(?:our|the|these|my) (?:documents|files|sources|data|results|interviews|surveys?|reports) (?:say|tell|show|suggest|reveal)|according to (?:our|all|my)|(?:risks|challenges|causes|impact) and \w+|mean for (?:us|our)|affect (?:us|our)|involved in \w+ing|the rundown|how well|shaping up|(?:going|gone|performing)(?=\W*$)
  - should (?:\w+ ){1,4}(?:know|understand|consider|expect|be aware|watch)|(?:we|things|it) (?:get into|end up|come to|get here|got here|go wrong|went wrong)|(?:our|the company's|the team's) (?:\w+ )?(?:risks|challenges|weaknesses|strengths|plans|goals|efforts|finances|prospects|outlook|culture)
  - (?:customers|staff|employees|people|users|experts|analysts|critics|studies) (?:say|saying|think|feel|complain\w*)|(?:is|'s) (?:known|driving|behind)(?= about| the| our)|(?:ways|options|ideas|strategies|steps) (?:can|could|should|do) we|in what ways|how (?:can|could|might|should) we|what would (?:it take|happen if we)|picture|outlook
  - '(?<=are the )(?:main|major|key|biggest|chief|principal|most \w+) (?:\w+ )?\w{3,}s(?= (?:of|in|for|with|from|about|facing|behind)|\W*$)|(?<=what )should (?:the|our|an?) \w+(?: \w+)? (?:be|do|focus|prioriti[sz]e|look|worry)'
wide_question: # wide even when put as a question
  - (?:everything|all|whatever|anything) (?:that )?(?:we|you|i|there|the \w+|our \w+)(?:'ve| is|'s)? (?:have|has|know|got|hold|says?|to know|need|should|can find)
  - ^what (?:all )?(?:do|did|have) (?:we|you) (?:know|have|got|learn(?:ed|t)?) (?:so far )?(?:about|on|from|regarding)|^what should i know (?:about|before)|what do i need to know
  - pros and cons|(?:strengths|advantages|benefits|costs|upsides|risks) and (?:weaknesses|disadvantages|drawbacks|downsides|risks|benefits|opportunities)|trade-?offs|for and against
  - (?:full|whole|big|complete|overall) (?:picture|story)|state of play|lay of the land|ins and outs|(?:main|key|common|recurring) (?:themes|trends|lessons)
  - ^how (?:has|have|did) .{1,80} (?:evolved?|(?:changed?|developed|develop) (?:over|since|between|from|across))|across (?:all |our |the |my )+(?:documents|files|reports|sources)
  - where (?:do )?(?:we|things) stand
  - ^(?:what|how|where|why|which)\b.{0,120}\b{breadth}(?<! overall)(?<! general)|^how (?:are|is|did|have) (?:we|our \w+) (?:doing|do|done|perform\w*)|(?:our|we)\b.{0,60}\boverall|overall (?:state|health|view|situation|assessment)|what (?:can|could|should) be done|^what(?:'s| is| has been) (?:going on|happening) with
  - for (?:each|every) (?:of )?(?:our |the )?\w+(?=,|\W*$)|^what (?:do|does) (?:the|our|my|all|these) (?:\w+ )?(?:documents|files|sources|reports|papers|research|literature|evidence) (?:say|tell|show)|^what (?:are|were) (?:all )?(?:our|the) (?:options|biggest risks)
orders_report:
  - '(?:^|[.?!,] )(?:(?:can|could|may) (?:i|we) (?:get|have)|(?:write|draft|prepare|produce|compile|create|put together|give|do)(?: me| us| up)?) (?:an?|the) (?:[\w-]+ ){0,3}{written_piece}'
narrow_task:
  - ^(?:name|define|find|show me|give me|tell me) (?:the |a )?(?:name|date|number|title|author|deadline|link|price)|^(?:name|define)
  - '^(?:find|show me|give me|get me|look up|check|confirm|remind me(?: of)?|state|quote|list|explain|calculate|convert|tell me) (?:the|our|my|an?|what|when|where|who|whether|if|how (?:many|much|long|to|i)|why)(?! (?:whole|entire|full|complete))(?!.*\b(?:{written_piece}|{breadth}|{broad}|account of|background|story|history|evolution|impact|reasons|role|process|approach|and|everything|all)\b)(?=(?: \S+){1,7}$)(?!.* (?:to|for) (?:an?|our|my|someone) )'
  - ^i (?:need|want) an? (?:new |replacement )?\w+(?=\W*$|[.,] {question_word})(?<!report)
  - '^tell me (?:a bit |a little )?(?:more )?about(?=(?: \S+){1,6}$)'
order: # any order or wish; a bare search such as "hotel limit in Shanghai" has no determiner
  - '(?:^|[.;:] |, |[-–—] )(?:please |now |just |so |and |first )?(?!(?:(?!get|help|tell|explain|describe|give|show|need|want){stop}|\w{3,}ing|\w+ed|besides|unlike|despite|although|while|because|along|until|given|once|maybe|thought)\b)(?!(?:\w+ ){1,3}{auxiliary}\b)[a-z]+(?: \w+){0,2}? (?:me|us|the|our|my|an?|all|every|each|these|those|this|up|out|together|through|down|how|why|what|where|something|anything)(?= \S+ \S| together)'
  - (?:i|we|team|board|boss|manager|ceo|cfo|client|director)(?:'d|'m|'re| would| really| also| am| are)? (?:needs?|wants?|like|love|asked for|asking for|after|looking for|could use|could do with|have to|trying) (?:an?|something|some|help|the (?:full|whole|long|background|story|evidence|facts|context|history|case|key|main)|(?:to )?(?:understand|present|brief|prepare|get a|put|see how|learn|explain|write|figure|work out))
  - ^(?:an?|one|two|three|\d+)[- ](?:\w+ )?(?:pages?|paragraphs|words?|slides)|due diligence|would be (?:great|helpful|useful|good|nice)
  - and (?:need|want) (?:an?|the|some|to)|(?:evidence|material|context|background|insights?|thoughts|talking points|observations|recommendations) (?:on|about|for|regarding)
  - ^(?:an?|some) (?:[\w-]+ ){1,3}(?:on|about|covering|explaining)
wide_task:
  - (?:^|an? (?:[\w-]+ ){0,3}|the (?:full |whole )?(?=\S+ on )){written_piece}(?= of| on| about| for| cover| into| compar| that| regarding|:|\W*$| \w+ing )
  - (?:^|[.,;] )(?:write|draft|prepare|produce|compile|compose|assemble|generate|analy[sz]e|assess|evaluate|investigate|research|examine|explore|discuss|outline|synthesi[sz]e|critique|unpack)(?! (?:is|was|by|of|in)\b)
  - ^(?:review|audit|survey|map|trace|document|chart|gather|collect|collate|consolidate|catalogue|profile|study)(?= (?:the|our|all|every|how|what|out|each|my)\b)
  - (?:put|pull|bring|piece|draw) (?:\w+ )?together|draw up|(?:dig|look|dive|delve) (?:deep(?:ly|er)? )?into|^(?:break|run) down|^(?:lay|set|map|sketch) out|^go (?:over|through)|^report (?:on|back)|^round up
  - (?:walk|take|talk|run|guide) (?:me|us) through|(?:brief|educate|update) (?:me|us|the \w+) (?:on|about)|(?:catch|fill) (?:me|us) (?:up|in)|up to (?:speed|date on)|low-?down|crash course|(?:help me|to) understand (?:the whole|all|our)
  - everything (?:about|on|related|relevant|regarding)|all about|all (?:the|our) (?:\w+ )?(?:info|information|material|evidence|findings|facts|details)|(?:list|find|identify) (?:all|every)
  - comprehensive|thorough(?:ly)?|in[- ]depth|end[- ]to[- ]end|(?:start|beginning) to (?:finish|end)|top to bottom|from (?:every|all) angles?|make the case|(?:full|complete) (?:account|history|guide|review)
  - (?:need|want|like|create|make|build|give me|give us|do) an? (?:[\w-]+ ){0,3}(?:guide|plan|proposal|summary|review|profile|introduction|history|survey|outline|account|paper|article|note|update|document)
  - '{breadth}|^(?:[\w-]+ ){1,2}{written_piece} (?:on|of|about)|summary (?:of|on)'
report_subject: # shapes
  - (?:turn|distil|condense|convert|make) (?P<subject>.+?) into .+
  - .*?\b(?:everything|all|whatever) (?:that )?(?:we|you|i|there)\b.{0,25}? (?:on|about|regarding) (?P<subject>.+)
  - how (?:has|have|did) (?P<subject>.+?) (?:evolved?|changed?|develop(?:ed)?)\b.*
  - .*?\b(?:{written_piece}|everything|all|know|have|got|speed|picture|story|cons|trade-?offs|explanation|account|pages?|something|guide|summary|review|update|me|up|in|stand)\b[^.?!]{0,30}?\b(?:on|about|of|regarding|into|through|with|around) (?P<subject>.+)
  - .*?\b{written_piece} (?:covering|comparing|explaining|describing|for) (?P<subject>.+)
  - .*?(?<!the )\b(?:analy[sz]e|assess|evaluate|investigate|research|examine|explore|discuss|outline|review|audit|trace|through|into|down|out|over|together|about|look at) (?!{preposition} )(?P<subject>.+)
  - '(?:{task})(?: me| us| up)? (?P<subject>.+)'
  - (?!{stop}\b)\w+ (?:(?:me|us) )?(?:\w+ )?(?:for|on|about|of) (?P<subject>.+)
  - (?!{stop}\b)\w+ (?:up |out )?(?P<subject>(?:{article}|anything|these|those) .+)
subject_end: ["(?P<rest>.+?)(?:[.?!] .*|,? (?:and|then|and then) (?:{task}|pull|report|flag)\\b.*| for (?:me|us|the board|my \\w+)| would be \\w+| into (?:something|one|an?) .*)"] # shapes

# ---- Sub-questions and lists
asking: # shapes
  - (?:(?:{preposition}|up to|and|so|but) )?(?:{question_word}|{auxiliary}|whether)\b.*
  - '(?!(?:{task}|i|we)\b)[^.]*(?:, (?:{preposition} )?(?:what|how|why) {auxiliary}\b.*|\b(?:what|whom?|how many|which \w+)(?: \w+)?)'
joiner: ["and also|and separately|separately|additionally|and then|and finally|and|also|then|plus|finally|lastly|as well as"]
clause_break:
  - "[?;]+ (?:{joiner},? )?|(?<=[a-z0-9]{2})(?<!\\bvs)(?<!\\bSt)(?<!\\bMr)(?<!\\bDr)[.!] (?:{joiner},? )?"
  - ",? {joiner},? (?=(?:{preposition} )?(?:{question_word}|whether)\\b|{task}\\b|{auxiliary} (?:it|they|there|i|we|he|she)\\b)"
  - ", and (?={auxiliary} )"
  - ", (?=(?:{question_word}|{task}|whether|{auxiliary})\\b.{1,200}\\b{joiner} (?:{question_word}|{task}|whether|{auxiliary})\\b)"
  - ', (?=(?:up )?{preposition} {question_word}\b.{1,200}\b{joiner} (?:{question_word}|{auxiliary})\b)'
preamble: # shapes
  - (?:[^:?]{0,30}\b(?:questions|things|following|these)|tell me|i need to know)[:.] (?P<rest>{question_word}\b.+)
two_question_words: ["(?P<a>when|where|why|how) and (?P<b>when|where|why|how) (?P<rest>{auxiliary} [^?]+)"] # shapes
continues: # a later clause that keeps the subject of the first
  - how (?:many|much) {auxiliary}(?! (?:{article}|i|we)\b)
concluding: ["recommend\\w*|based on (?:that|this|these|those)|given (?:that|this|these|those)|overall|in total|conclu\\w+|should we (?:choose|pick|do)|suggest|propose|^rank"]
semicolon: ["; "]
comma: [", "]
conjunction: [" (?:and|or|vs\\.?|versus|as well as|plus) "]
fixed_pair:
  - research and development|terms and conditions|health and safety|pros and cons|profit and loss|mergers and acquisitions|supply and demand
  - learning and development|rise and fall|ins and outs|diversity and inclusion|trinidad and tobago|bosnia and herzegovina|strengths and weaknesses|between \S+ and \S+
covering: # shapes
  - (?P<before>.+?)(?:[,.:;]? (?:(?:that|which|it) (?:should |must )?|please |make sure to |and )?(?:covering|covers?|including|includes?|focus(?:ing)? on|touching on|addressing|with (?:sections|a section each) (?:on|for)):?|:| [-–—]) (?P<things>.+(?:,|;| and ).+)
listed_subject: # shapes
  - (?P<things>[^.?]+?(?:, | and )[^,.?]+?) (?P<after>(?:of|for|at|in) [^,]+)
  - (?P<before>[^,]+? (?:of|on|for|about)) (?P<things>[^.?]+)
  - (?P<things>[^.?]+)
listing: # shapes
  - '(?P<before>(?:what(?:''s| is| are| was| were)|{task}|i need|i want|i.d like)(?: me)?(?: about| to know)?(?: the| our)?) (?P<things>[^\s,]++(?: [^\s,]++){0,2}(?:, [^,?]{1,40}?)*,? and [^,?]{1,40}?) (?P<after>(?:of|for|at|in) [^,?]+)'
  - (?P<before>(?:{question_word}|{task}|{auxiliary}|i)\b[^,?]*\b(?:on|about|for|of|in|regarding|handle)) (?P<things>(?:[^,?]{1,40}, ){1,20}(?:[^,?]{1,40} )?and [^,?]{1,40})
  - '(?P<before>(?:what(?:''s| is| are| was| were)|{task}|i need|i want|i.d like)(?: me)?(?: the| our)?) (?P<things>(?:[^,?]{1,50}, ){1,20}(?:[^,?]{1,50} )?and [^,?]{1,50})'
  - (?P<things>[^;?]+(?:; [^;?]+){2,})
plain_ask: # shapes: one item of a list, as an order or with the wrong number
  - '(?:{task}|i need|i want|i.d like)(?: me)?(?: to know)?(?: about)? (?P<topic>.+)'
  - what (?:are|were) the (?P<aspect>[^,]+?(?<!s)) (?:of|for) (?P<thing>.+)
stand_in:
  - ' ones?$|(?<=the old)$|(?<=the new)$'
modifier: # shapes: words that cannot stand without the noun that follows the last of them
  - (?:{article} )?(?:{period}|old|new|current|previous|former|first|second|fixed|variable|basic|standard|premium|free|paid|sick|annual|parental|domestic|remote|public|private|internal|\w+-(?:time|term)|(?-i:[A-Z])\w*)
pair_with_head: # shapes: "the hotel|airline agreements"
  - the \w+(?<!s)\|(?!{article} )\w+ (?P<head>(?-i:[a-z])\w+s)
shared_head: ["{modifier} (?P<head>(?!{preposition} )(?-i:[a-z])[a-z -]+)"] # shapes

# ---- Comparisons
comparative:
  - better|worse|best|worst|more|less|fewer|most|least|first|last(?=,)|sooner|earlier|later|further|farther|preferable|superior|right for|wins?
  - (?:cheap|old|young|new|bigg|larg|small|long|short|high|low|fast|slow|quick|saf|strong|weak|heavi|light|quiet|loud|easi|hard|tall|clos|strict|simpl|great|wid|deep|rich|riski|prici|smart|wis|tough)(?:er|est)
comparing:
  - (?:^|[.,;] |and |you |to )(?:compare|contrast|weigh up)|^comparing|compares? (?:with|to|against)|compare(?=\W*$)|(?:a|the|side-by-side) comparison|^comparison
  - (?:stacks?|measures?|holds?) up (?:against|to|next)|stack up|side[- ]by[- ]side|head[- ]to[- ]head|(?:differences?|similarit(?:y|ies)|distinction) (?:between|among)|^what(?:'s| is| are) the differences?(?=\W*$)|^how do .{1,80} differ
  - (?:falls?|fell) short of|relative to|(?:lines?|match(?:es)?|square[sd]?) up|(?<!the )(?:agree|conflicts?|line up|square|overlap|tally|consistent|inconsistent) with (?:each other|one another|the|our|what)|discrepanc\w+|(?:or|and) .{1,60} (?:each other|one another)(?=\W*$)
  - that (?:the |our )?(?:\S+ ){1,3}(?:doesn't|does not|don't|do not|can't|cannot|lacks?|didn't|isn't)(?=\W*$)|(?:our|we)\b.{0,60}\b(?:against|ahead of|behind|than|edge over|on par with)(?! \W?\d)|(?:ahead of|behind|against|than|on par with) (?:ours?|us|the competit\w+|last (?:year|quarter|month))
  - ^(?:which|who)\b(?=.*\b(?:we|(?-i:us)|our|(?-i:I)|me|my)\b).*\b(?:{comparative}(?<!first)|suits?|pick|choose)|^which of (?:the|these|those|our) (?:two|three|four|five)|the (?:two|three) \w+ (?:{comparative}|differ|agree|the same)
  - (?:old|previous|last year's|original|earlier)\b.{1,60}\b(?:new|current|this year's|revised|latest) |(?:new|current|revised|latest)\b.{1,60}\b(?:the old|the previous|last year's|the original)|what(?:'s| is| has)? (?:changed|different|new) (?:in|since|about|from|with)
  - ^(?:rank|benchmark|weigh|pit)|pick between|switch(?:ing)? from .{1,40} to|(?:gain|lose) by|(?:better|worse) (?:off|fit|choice|option|deal|value|bet|buy)|comes? out (?:ahead|on top)|(?:has|have) the (?:edge|upper hand)|same thing|interchangeabl\w+|tell .{1,60} apart
  - '^(?!{question_word}|{auxiliary}).{2,60} (?:next to|against|alongside|beside) (?:the|our|last|this|their|(?-i:[A-Z]))|(?:mov|switch|migrat|go|chang)\w* from \S+(?: \S+)? to'
  - ^(?:{auxiliary}|how) (?:\w+ )?(?:the|these|those|our) (?:two|three)(?! (?:main|types|kinds))|^(?:{auxiliary}|why|how (?:much|far))\b(?!.*\b(?:other|rather) than).{1,80}\bthan(?! \W?\d| (?:one|two|three|half|once|an? (?:year|month|week|day|hour)))|^(?:should|shall) (?:we|i)\b.{1,80}\bor(?! not)|(?:deciding|decide|choosing|choose|unsure|undecided|torn|debating|weighing) (?:between|whether)
  - ^(?:of|among|out of) (?:the|these|those|our|all)\b.{1,60}\b(?:which|who)\b.{0,30}\b{comparative}|(?:to|with|from|than) those (?:in|of|at)|part ways|competitive(?=\W*$| with)
may_compare: # spares most questions the shapes below
  - '{contrast}|as|next|alongside|beside|weigh|pit|benchmark|that|short|trail|from'
  - compar\w+|contrast\w*|differ\w*|similar\w*|distin\w+|vs|versus|against|than|or|both|same|common|alike|apart|between|side|up|rank|relative|over|next to|changed?|separates|overlap|beats?|outperforms?|instead|trade-?offs|{comparative}
asks_fact: # outweighs the weak signs
  - 'how many(?! more| fewer)|(?:what|which) (?:year|date|day|century|decade)|^when|(?<!^)(?<!, )(?<![:;.?] )(?<!and )what(?=(?: \w+){0,5}\W*$)|^(?:{preposition} )?what (?!{auxiliary}\b|{verb}\b|ways?|respects?|sense|{contrast}\b|sets)\w+|same (?:time|day|year)|same-\w+'
two_sided: # a weak sign that needs no second one
  - '(?<!such )(?<!known )as (?!well|long|soon|far|much as you|many as|of)\w+(?: \w+)? as|(?:{article} \w+|(?-i:[A-Z])\w+) (?:\w+ )?(?:and|or|with|over|than|from|to|as) (?:{article} )?\w+ ones?(?! of)'
  - ^(?!{question_word}|can|could|may)[^.?]{2,80} or (?!not|more|less|no|{auxiliary}|{question_word})|(?<=\w )(?-i:[A-Z])\w+ (?:over|instead of|rather than) (?-i:[A-Z])|(?:missing|absent) (?:from|in)|(?:mix\w* up|confus\w+|muddl\w+) .{1,40} (?:and|with)
  - ^(?:are|were|do|did|have|how (?:are|do|did)) (?:{article} )?(?:[\w'-]+ ){1,3}and (?!{question_word}|{auxiliary})|(?:and|or) .{1,40}(?:[:,]| [-–—]) (?:which|who|what's the)|^(?:which|who)\b.{0,60}[,:] .{1,60} or
  - (?:would|will|is) it (?:be |work out )?(?:any )?(?:more \w+|less \w+|{comparative}) (?:to|if|for)|(?:would|are|will) we (?:be )?(?:better|save)
contrast: # with a `pair`, a weak sign becomes a comparison
  - differ\w*(?! (?:types?|kinds?|ways?|names?))|similar\w*|alike|unlike|same|identical|equivalent|equal(?:ly)?|apart|gaps?|diverg\w+|distin(?:ct|ction|guish\w*)|contrast\w*(?! ratio)|compar\w+|overlaps?|in common|consistent|at odds|mismatch\w*|contradict\w*|disagree|agree|align(?:ed)?|match(?:es)?|var(?:y|ies)
  - prefer\w*|pick|choose|choice|opt|go (?:for|with)|recommend\w*|beats?|out(?:perform|sell|weigh|do|pace|last|strip)\w*|rivals?|edge|(?:dis)?advantages?|upgrad\w+|worth|give up|gain|lose|suit\w*|makes? (?:more )?sense|lag\w*|trail\w*|ahead
  - (?<!no )(?<!or )(?:more|less|fewer)(?! than \W?\d)(?! about| information| details?)|better|worse|best(?! known)|(?:cheap|bigg|larg|small|long|short|high|low|fast|slow|quick|saf|strong|weak|heavi|light|quiet|easi|hard|strict|simpl|smart|wis|riski|prici|tough|great|new|old|young)er
  - strengths|merits|verdict|case for|compatible|comparable|close|improve\w*|moved|changed?|shifted|up or down|in line|on par|fit|right for|wins?|winner|superior|inferior|favou?r\w*|trade|swap|replace|exceed\w*|keep(?:ing)? (?:up|pace)|hold up|do(?:ing)? (?:well|badly)
pair:
  - 'between|(?<!other )(?<!rather )than(?! \W?\d| (?:one|two|three|half|a (?:year|month|week|day)))|(?:the|these|those|our|all) (?:two|three|four)|both|each other|either|respective(?:ly)?|from .{1,50} to|\w+, \w+(?: \w+)?, \w+'
  - 'or(?! (?:not|more|less|do|does|is|can|how|what)\b)|and(?! (?:{question_word}|{auxiliary}|{task})\b)'
  - '(?:differently|different|differ|similar|prefer \S+(?: \S+)?|same \w+(?: \w+)?|identical|equivalent|comparable) (?:from|to|as)|unlike|beats? (?:the|our)|out(?:perform|sell|pace)\w*|ours|theirs|competitors?|competition|predecessor|(?:old|previous|other) one'
  - (?:over|beside|against|alongside|next to) (?:the|our|an?|last|that|(?-i:[A-Z]))|of each|up or down|(?:close|similar|near) {auxiliary} .{1,50} to|\w+'s .{1,60}\w's|(?:the|our) (?:original|old|previous|earlier|former|other|alternatives?|rest)|last (?:year|quarter|month)'s|(?:with|to|from) (?:what|that of|those of|how)
comparison: # shapes; `things` or `a` and `b` are compared, on `aspect` or by `test`
  - '{auxiliary} (?P<aspect>.+?) {comparative} (?:in|for|at) (?P<a>.+?) than (?:in|for|at) (?P<b>.+)'
  - '{auxiliary} both \w+, (?P<things>[^,]+ and [^,]+), (?P<test>.+)'
  - '(?:.*?\b)?(?:differences?|similarit(?:y|ies)|distinctions?|contrasts?|trade-?offs?|comparison|overlaps?|gaps?|choose|choosing|decide|deciding|pick|torn|changed?|changes|different)(?: (?:in|of) (?P<aspect>.+?))?(?: are there| is there)? (?:between|among) (?P<things>[^?]+?)(?:(?<!\b\w)[.?] .*|, (?:which|what)\b.*)?'
  - '(?:.*?\b)?(?:how|where|in what ways?)(?: well| much)? {auxiliary} (?P<a>.+?) (?:compare|differ|different|similar|(?:stack|measure|hold|match|line) up|stand|fare|perform|rate|vary|diverge|contrast)(?: (?:in|on) (?P<aspect>.+?))? (?:with|to|from|against|next to|relative to|versus|compared (?:to|with)) (?P<b>.+)'
  - '(?:.*?\b)?(?:how|where|in (?:what|which) \w+|what) {auxiliary} (?P<things>.+?) (?:compare|differ|different|similar|alike|stack up|measure up|diverge|overlap|have in common)(?: (?:in terms of|in|on|for|when it comes to) (?P<aspect>.+))?'
  - '(?:.*?\b(?:and|to|you|please|report|table|memo) |.*[.,:] |(?:{task}|i need|i want|i.d like)\b.{0,25}? )?(?:compare and contrast|compare|comparing|contrast|weigh(?: up)?|benchmark|pit|evaluate|comparison (?:of|for)|side[- ]by[- ]side(?: \w+)? (?:of|at)|head[- ]to[- ]head(?: of)?):? (?:(?P<a>{fixed_pair}|(?:(?! and ).)+?) (?:with|to|against) (?P<b>.+)|(?P<things>.+))'
  - '(?:put|set|lay|line up|show(?: me)?) (?P<things>.+?) (?:side by side|next to each other|head to head)(?: on (?P<aspect>.+))?'
  - (?:what|which \w+) (?:sets|separates|distinguishes|differentiates|makes) (?P<a>.+?) (?:apart from|different from|from|better than) (?P<b>.+)
  - (?:rank|order|sort) (?P<things>.+?) (?:by|on) (?P<aspect>.+)
  - '(?:which|who|what)(?: one)? (?:has|have|had|offers|gives) (?:the |a )?{comparative} (?P<aspect>[^,:?]+)(?:[,:?]| [-–—]) (?P<things>.+ or .+)'
  - (?:which|who) of (?P<things>.+ (?:and|or) .+?) (?P<test>(?:{auxiliary}|{verb}|costs?) .+)
  - '(?:between|of|out of|among) (?P<things>.+ (?:and|or) .+?),? (?:which|who|where)(?: one)? (?P<test>.+)'
  - (?:which|who|what(?=.*\b{comparative}\b))(?P<test>[^,:?]+)(?:[,:?]| [-–—]) (?P<things>[^?]+ or [^?]+)
  - '(?P<things>[^?]+ (?:or|and) [^?]+?)(?:[,:?]| [-–—]) (?:which|who|what)(?: one)? (?P<test>.*\b(?:{comparative}|should|suits?|fits?|differ\w*)\b.*)'
  - '(?:.*[.,] )?(?:should (?:we|i)|would (?:we|i) be better off|is it {comparative} to|would you|do you recommend)(?: (?:go|stay|stick) (?:with|for)| with| \w+)? (?P<things>.+ or (?!not\b).+)'
  - (?:.*[.,] )?(?:why )?(?:(?:should|would) (?:we|i|anyone|you) )?(?:choose|pick|prefer|use|buy) (?P<a>.+?) (?:over|instead of|rather than) (?P<b>.+)
  - (?:.*\b)?(?:advantages?|benefits?|edge) (?:of|does|do) (?P<a>.+?) (?:have |offer )?over (?P<b>.+)
  - 'how (?:much|many) (?P<test>\w+(?: \w+)?) {auxiliary} (?P<a>.+?)(?: (?:cost|weigh|have))? than (?P<b>.+)'
  - "{auxiliary} (?P<a>.+?) (?:(?-i:any|much|really|a|an) )?(?P<test>(?:{verb} |have |costs? |work out |give (?:us|me) )?(?-i:an? )?{comparative}(?: [\\w-]+){0,3}?) than (?!\\W?\\d+\\b)(?P<b>.+)"
  - "{auxiliary} (?P<a>.+?) (?:the same as|(?:any )?different (?:from|to|than)|similar to|as (?P<test>\\w+) as|beat|outperform) (?P<b>.+)"
  - "{auxiliary} (?P<things>.+ and .+?) (?P<test>(?:both|(?:(?:{verb}|{stop}) ){0,2}the same)\\b.*)"
  - "{auxiliary} both (?P<things>.+? and (?:the )?(?:(?-i:[A-Z0-9])\\S* )+|.+? and \\S+ )(?P<test>.+)"
  - "{auxiliary} (?P<things>.+ or .+?) (?P<test>(?:(?:{verb}|have|the|a) )*{comparative}\\b.*)"
  - what (?:has )?changed (?:in (?P<aspect>.+?) )?from (?P<a>.+?) to (?P<b>.+)
  - '(?!who |when )(?:(?:{question_word}(?: \w+)?|{task})(?:''s| {auxiliary}| me)? )?(?P<a>.+?),? (?:(?-i:vs|VS|Vs)\.?|versus|(?:as )?compared (?:to|with)) (?P<b>.+)'
  - how {auxiliary} (?P<a>.+?) do (?:relative to|against|next to) (?P<b>.+)
  - (?:.*\b)?how (?P<a>.+?) (?:compares?|differs?|(?:stacks?|measures?|holds?) up|fares?) (?:with|to|from|against) (?P<b>.+)
  - '(?:what|where) {auxiliary} (?P<a>.+?) (?:(?:give|offer|have|do|include|cover)(?: me| us)? that|fall short of) (?P<b>.+?)(?: (?:doesn''t|does not|don''t|can''t|lacks?))?'
  - (?:.*\b)?(?:trade-?offs|pros and cons|merits) of (?P<things>.+ (?:and|or|vs\.?|versus) .+)
  - line up (?P<a>.+?) against (?P<b>.+)
  - '(?:.*\b(?:choose|pick|decide|best|better)\b[^:]*: )?(?P<things>(?!(?:{question_word}|{auxiliary})\b)(?:[\w.+#-]+,? ){1,5}or(?: [\w.+#-]+){1,3})(?: for .+)?'
  - (?:which|who)(?P<test> [^,]*?\b{comparative}) (?P<things>(?:the )?(?-i:[A-Z])[^?]* or [^?]+)
  - both (?P<things>.+? and (?:the )?(?:(?-i:[A-Z0-9])\S* )+)(?P<test>.*\b{question_word}\b.*)
  - (?:.*\b)?(?:moving|switching|migrating|upgrading|move|switch|upgrade) from (?P<a>.+?) to (?P<b>.+)
  - .*\bprefer (?P<a>.+?) (?:to|over) (?P<b>.+)
  - (?:how )?{auxiliary} (?P<a>.+?) (?:{verb} )?(?:differently from|unlike) (?P<b>.+)
  - how (?:far apart|close|similar|different) {auxiliary} (?P<things>.+ and .+)
  - 'where {auxiliary} (?P<a>.+?) (?:beat|outperform|lag|trail)(?: behind)? (?P<b>[^,]+)'
  - (?P<things>[^:?]+, [^:?]+)[:?] (?:which|who) (?P<test>.*\b{contrast}\b.*)
  - '(?!{question_word}|{auxiliary})(?:(?:put|set|show|hold)(?: me)? )?(?P<a>.+?)(?: up)? (?:next to|against|alongside) (?P<b>(?:the|our|last|this|their) .+)'
  - '{auxiliary} (?P<a>.+?) (?:worth (?:it|the \w+) over|improve on) (?P<b>.+)'
  - how close {auxiliary} (?P<a>.+?) to (?P<b>.+)
  - how {auxiliary} (?P<a>.+?) looks? (?:beside|next to|against|alongside) (?P<b>.+)
  - (?P<things>[^:?]+ or [^:?]+)[:?] .*\b{contrast}\b.*
  - '.*\bcase for (?P<a>.+?) over (?P<b>.+?)(?: here)?'
  - .*\b(?:mixing up|confusing|mix up|confuse) (?P<things>[^,.]+).*
trailing_aspect: # shapes
  - (?P<rest>.+?)(?<! or)(?<! and)(?:,? (?:in terms of|with respect to|with regard to|when it comes to|regarding|on|by|across|for(?= {attribute}))|:| [-–—]) (?P<aspect>[^.?]+)(?:[.?] .*)?
  - (?P<rest>.+?)(?:(?<!\b\w)[.?] .*| for (?:us|me|our .+|my .+|an? .+)| side by side| here| for this)
leading_aspect: # shapes
  - (?P<aspect>(?:the |our )?(?-i:[a-z])[^.]*?) (?:of|for|in|at|under|between) (?P<rest>(?!.*\b(?:and|or|with) (?:the )?(?-i:[a-z])\w* (?:of|for|in|at) ).+)
thing: ["(?:(?:that|those) )?(?:of|in|for|at|under) (?P<rest>.+)"] # shapes
test_filler: ["^'s|(?<!-)(?:{stop}|{comparative}|same|suits?|fits?|choose|pick)(?!-)"]
by_price: ["cheap\\w+|expensive|prici\\w+|costs?|affordable"]
by_birth: ["born|younger"]
by_founding: ["founded|established|formed"]
by_release: ["released|came out|launched|published|newer"]
by_age: ["older|oldest"]
by_weight: ["heavi\\w+|lighter|weighs?"]
by_size: ["bigger|larger|smaller"]
by_noise: ["quiet\\w+|loud\\w+"]
measures:
  by_price: What is the price of {thing}?
  by_birth: When was {thing} born?
  by_founding: When was {thing} founded?
  by_release: When was {thing} released?
  by_age: How old is {thing}?
  by_weight: What is the weight of {thing}?
  by_size: What is the size of {thing}?
  by_noise: How much noise does {thing} make?

# ---- Follow-ups
fragment: # shapes: a piece that takes the place of one in the last question
  - '(?:(?:and|but|so|then),? )?(?:what|how) about (?:(?P<link>{preposition}) )?(?P<rest>[^,.?]{1,80}?)(?: then| instead| too)?'
  - (?:and|but) (?P<rest>(?:if|when) (?:i|we|they|you|it's) [^,.?]{1,80})
  - (?:and |but )?what (?P<rest>if (?:i|we|they|you|it)\b[^,.?]{1,60})
  - (?:(?:no|sorry|actually),? )?i meant? (?:(?P<link>{preposition}) )?(?!{question_word}\b)(?P<rest>[^,.?]{1,60})
  - '(?:and|(?:now |and )?(?:do )?(?:the )?same(?: question| thing)?(?= {preposition})|no,) (?:(?P<link>{preposition}) )?(?!(?:{question_word}|{auxiliary}|{task}|i|then)\b)(?P<rest>[^\s,.?]+(?: [^\s,.?]+){0,4})'
  - '(?P<link>for|in|at|during) (?!{question_word}\b)(?P<rest>[^\s,.?]+(?: [^\s,.?]+){0,2})'
  - (?P<rest>{period})
  - (?P<rest>{people}|{place})(?=$)
continuation: ["(?:and|but|so|then|also),? (?!(?:what|how) about|when (?:i|we|they)\\b)(?P<rest>(?:{question_word}|{auxiliary}|{task})\\b.*)"] # shapes
doubt: # shapes: asks the last question again
  - are you sure|really|is that (?:right|true|correct)|(?:what's the |any )?sources?|(?:try|check) again
choice: ["(?:so |and )?(?:which|who)(?: one| of (?:them|these|those|the two))? (?!.* or )(?:{auxiliary}|{verb}|costs)(?: \\w+){0,2}? (?:{comparative}|choose|pick|recommend|buy)\\b.{0,30}"] # shapes
bare_choice: # shapes
  - '(?:which|who)(?: one)? is (?:the )?{comparative}'
asks_how: # shapes
  - (?:.*[,.] )?(?:how (?:(?:do|can|should|would) (?:i|we|you|one)|to)|can (?:i|we)) (?P<action>.+)
about_action: # shapes: "that" is what was done, not the thing that it was done to
  - (?P<before>.*\b(?:undo|reverse|revert|automate|avoid|prevent|speed up|do)) (?:this|that)
  - (?P<before>.*\b(?:undo|reverse|automate)) it
measured: # shapes
  - 'how (?:much|many) (?P<thing>(?!{auxiliary}\b)[\w-]+(?: [\w-]+)??) {auxiliary} .+'
condition: ["if|when(?= (?:i|we|they|you)\\b)"]
unlinked: ["{condition}|(?:last|this|next) \\w+|abroad|overseas"]
person_pronoun: ["he|him|his|she|her"]
plural_pronoun: ["they|them|their|these|those"]
pair_pronoun: ["the two(?=\\W*$| {auxiliary}| differ| compare)|both(?: of them)?(?=\\W*$)"]
former: ["the former(?=\\W*$| {verb}| {auxiliary}| cost)|the first one"]
latter: ["the latter|the second one"]
place_pronoun: ["there"]
pronoun:
  - (?-i:[iI]ts?)|they|them|their|{person_pronoun}|{pair_pronoun}|{former}|{latter}|(?:this|that) one
  - (?<=work )there|(?<=live )there|(?<=ed )there|(?<=get )there(?=\W*$)
  - (?:this|that|these|those)(?=\W*$)|(?:(?<=is )|(?<=was )|(?<=does )|(?<=did )|(?<=are )|(?<=do )|(?<=will ))(?:this|that|these|those)(?= (?:{verb}|{preposition}|an?|the|still|cost|affect|true)\b)
  - (?:these|those) (?:findings|results|figures|numbers)|(?:this|that) (?:policy|product|model|company|office|plan|rule|law|service|feature|project|person|place|city|country|film|movie|series|show|game|team)
  - (?:(?<=^is )|(?<=^was ))(?:this|that)(?= \w+\W*$)
possessive: ["its|their|his|her(?= (?!{preposition}\\b)\\w)"]
empty_pronoun:
  - '(?:it(?:.s| is| was)|(?<=is )it|(?<=was )it|it be)(?: not)? \w+ (?:to|that|for \w+ to)(?! (?:the|an?|our)\b)(?= \w+ \w)|it (?:take|cost|mean)s? (?:\w+ )?(?:to|when|if)(?= \w+ \w)|it called when|it comes to|they call'
  - (?:it|this|that) means? (?:that|i|we|you|my)|they mean by|it(?=\W*$)(?<=\bdo it)
own_antecedent: ["and|but|if|when(?<!^when)|because|after|before|that|so|while|until|[,.?;]"]
bare_verb: # asks nothing until it has a subject
  - appl(?:y|ies)|open(?:ed)?|start(?:s|ed)?|end(?:s|ed)?|closed?|costs?|approves?|needed|required|happen(?:s|ed)?|included?|covered|expires?|eligible|responsible|due|available|involved|affected
  - (?<=how )(?:long|often|old|big|far)|submit|cancel|renew|qualif(?:y|ies)|recommend|suggest|choose|fix(?:es)?|next
subjectless: ["how many {people}(?: are there| does it have)?"] # shapes
asks_who: ["who (?P<rest>(?!{auxiliary} (?-i:[A-Z])).+)"] # shapes
person_name: ["(?!the |in |on |it )(?-i:[A-Z][a-z]+(?: [A-Z][\\w.-]*[a-z])+)"]
asks_attribute: ["(?P<before>(?:what(?:'s| is| are| was| were)|who(?:'s| is)) the {attribute})"] # shapes
lone_question_word: ["(?P<word>why|when|where|how|how long|since when)(?: is that| was that| so)?"] # shapes
after_question_word: # shapes
  - '(?:(?:when|where|why|how(?: much| long)?) )?(?P<rest>{auxiliary} .+)'
  - what(?:'s| is| are| was| were) (?P<topic>.+)
dated: ["(?P<rest>.+?) {period} {attribute}", "(?P<rest>.+?) (?:last|this|next) (?:year|quarter|month)"] # shapes
no_reply: # shapes
  - i (?:don't|do not) know|(?:i'm )?not sure|no idea|anything|whatever|yes|no
reply: ["(?:(?:i mean|i meant|it's|it is|i'm asking) )?(?:(?:about|on|regarding|for|between) )?(?P<rest>.+)"] # shapes

# ---- Naming a document
file_noun: ["files?|documents?|docs?|pdf|docx|spreadsheet|workbook|deck|slides"]
cited_before: ["(?:in|from|according to|per|using|open|read|see|against|compare|with)(?: the| our| my)?$"]
cited_after: ["says?|states?|mentions?|lists?"]
