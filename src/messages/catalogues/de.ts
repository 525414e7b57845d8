import type { Catalogue } from '../message.js';

export const de: Catalogue = {
  space: ' ',

  'word.YES': 'JA',
  'word.NO': 'NEIN',
  'word.DISMISS': 'IGNORIEREN',
  'word.SNOOZE': 'SPÄTER',
  'word.SKIP': 'ÜBERSPRINGEN',
  'word.DEFAULT': 'VORGABE',
  'word.ALWAYS': 'IMMER',
  'word.HAND_OVER': 'ÜBERGEBEN',
  'word.BACK': 'ZURÜCK',
  'word.CHANGE': 'ÄNDERN',
  'word.NONE': 'KEINE',
  'word.ALL': 'ALLE',
  'word.WHOLE': 'KOMPLETT',
  'word.THIS_QUESTION': 'DIESE FRAGE',

  'value.yes': 'Ja',
  'value.no': 'Nein',
  'value.skipped': '(übersprungen)',
  'value.none': '(keine)',

  'check.required': 'Eine Antwort ist erforderlich.',
  'check.yesOrNo': 'Antworten Sie mit Ja oder Nein (true oder false).',
  'check.oneOption': 'Wählen Sie eine der Optionen.',
  'check.list': 'Geben Sie eine Liste von Optionen an.',
  'check.onlyOptions': 'Wählen Sie nur aus den Optionen.',
  'check.tooFew': 'Wählen Sie mindestens {count} aus.',
  'check.tooMany': 'Wählen Sie höchstens {count} aus.',
  'check.text': 'Geben Sie die Antwort als Text an.',
  'check.tooShort': 'Verwenden Sie mindestens {count} Zeichen.',
  'check.tooLong': 'Verwenden Sie höchstens {count} Zeichen.',
  'check.pattern': 'Die Antwort muss diesem Muster entsprechen: {pattern}',
  'check.number': 'Geben Sie eine Zahl an.',
  'check.hugeNumber': 'Diese Zahl ist zu groß, um genau gespeichert zu werden.',
  'check.tooSmall': 'Die Zahl muss mindestens {min} sein.',
  'check.tooLarge': 'Die Zahl darf höchstens {max} sein.',
  'check.wholeNumber': 'Geben Sie eine ganze Zahl an.',
  'check.step': 'Erlaubt sind Schritte von {step} ab {base}.',
  'check.date': 'Geben Sie ein gültiges Datum als JJJJ-MM-TT an.',
  'check.tooEarly': 'Das früheste mögliche Datum ist {min}.',
  'check.tooLate': 'Das späteste mögliche Datum ist {max}.',
  'check.eq': '"{field}" muss mit "{other}" übereinstimmen.',
  'check.ne': '"{field}" muss sich von "{other}" unterscheiden.',
  'check.lt': '"{field}" muss kleiner als "{other}" sein.',
  'check.lte': '"{field}" darf nicht größer als "{other}" sein.',
  'check.gt': '"{field}" muss größer als "{other}" sein.',
  'check.gte': '"{field}" darf nicht kleiner als "{other}" sein.',

  'reply.secret': 'Geben Sie dies auf der Antwortseite ein, nie in einer Nachricht.',
  'reply.yesOrNo': 'Antworten Sie mit {YES} oder {NO}.',
  'reply.oneOf': 'Antworten Sie mit {replies}.',
  'reply.option':
    'Antworten Sie mit {keys, select, letters {einem Buchstaben} other {einer Nummer}}{hasExample, select, yes {, z. B. {example}} other {}}.',
  'reply.optionsByNumber':
    'Antworten Sie mit {count, select, one {einer Nummer} exactly {{min} Nummern} between {{min} bis {max} Nummern} other {{min, plural, =1 {einer oder mehreren} other {mindestens #}} Nummern}}{orNone, select, yes { (oder {NONE})} other {}}{hasExample, select, yes {, z. B. {example}} other {}}.',
  'reply.optionsByLetter':
    'Antworten Sie mit {count, select, one {einem} exactly {{min}} between {{min} bis {max}} other {{min, plural, =1 {einem oder mehreren} other {mindestens #}}}} Buchstaben{orNone, select, yes { (oder {NONE})} other {}}{hasExample, select, yes {, z. B. {example}} other {}}.',
  'reply.number':
    'Antworten Sie mit einer Zahl{range, select, both { von {min} bis {max}} min { ab {min}} max { bis {max}} other {}}{hasExample, select, yes {, z. B. {example}} other {}}.',
  'reply.wholeNumber':
    'Antworten Sie mit einer ganzen Zahl{range, select, both { von {min} bis {max}} min { ab {min}} max { bis {max}} other {}}{hasExample, select, yes {, z. B. {example}} other {}}.',
  'reply.numberInSteps':
    'Antworten Sie mit einer Zahl{range, select, both { von {min} bis {max}} min { ab {min}} max { bis {max}} other {}} in Schritten von {step}{hasExample, select, yes {, z. B. {example}} other {}}.',
  'reply.date':
    'Antworten Sie mit einem Datum{range, select, both { vom {min} bis {max}} min { ab dem {min}} max { bis zum {max}} other {}}{hasExample, select, yes {, z. B. {example}} other {}}.',
  'reply.text':
    'Schreiben Sie Ihre Antwort{range, select, both { ({min} bis {max} Zeichen)} min { (mindestens {min} Zeichen)} max { (bis zu {max} Zeichen)} other {}}{hasExample, select, yes {, z. B. {example}} other {}}.',
  'reply.textOrKey':
    'Antworten Sie mit {keys, select, letters {einem Buchstaben} other {einer Nummer}} oder eigenem Text{range, select, both { ({min} bis {max} Zeichen)} min { (mindestens {min} Zeichen)} max { (bis zu {max} Zeichen)} other {}}{hasExample, select, yes {, z. B. {example}} other {}}.',
  'reply.oneLine': 'Senden Sie nur die Antwort, in einer Zeile.',
  'reply.inQuotes': 'Wenn das Ihre Antwort ist, setzen Sie sie in "Anführungszeichen".',
  'reply.yesOrNoAlone': 'Antworten Sie nur mit {YES} oder {NO}, oder mit {NO}: und Ihrem Grund.',
  'reply.eitherButton': 'Antworten Sie mit {key1} für "{label1}" oder {key2} für "{label2}".',
  'reply.whichOption':
    'Antworten Sie mit {key1} für "{label1}"{count, plural, =2 { oder {key2} für "{label2}"} =3 {, {key2} für "{label2}" oder {key3} für "{label3}"} other {, {key2} für "{label2}", {key3} für "{label3}" oder {key4} für "{label4}"}}.',
  'reply.optionOrCommand':
    'Antworten Sie dafür mit {key}, sonst mit {command, select, DISMISS {{THIS_QUESTION} {DISMISS}} SKIP {{THIS_QUESTION} {SKIP}} SNOOZE {{SNOOZE} 1h} other {einer anderen Option}}.',
  'reply.numberAndLabel': 'Antworten Sie mit der Zahl und ihrer Bezeichnung, z. B. {number} ({label}).',
  'reply.review':
    'Antworten Sie zum Absenden mit {YES}, sonst mit {CHANGE} und einer Nummer, z. B. {CHANGE} 1.',
  'reply.whichField':
    'Was möchten Sie ändern? Antworten Sie mit {CHANGE} und einer Nummer von 1 bis {count}, z. B. {CHANGE} 1.',
  'reply.lines':
    'Antworten Sie mit einem "Feld: Wert" pro Zeile{example, select, given {, z. B. "{name}: {value}"} blank {, z. B. "{name}: Ihre Antwort"} other {}}.',
  'reply.sendTheRest': 'Oder antworten Sie mit {YES}, um den Rest unverändert zu senden.',
  'reAsk.snoozeLength': 'Geben Sie eine Dauer an, z. B. {SNOOZE} 2h oder {SNOOZE} 3 Tage.',
  'reAsk.notDismissable': 'Diese Frage kann nicht ignoriert werden.',
  'reAsk.notSkippable': 'Das kann nicht übersprungen werden.',
  'reAsk.noDefault': 'Es gibt keine Vorgabe.',
  'reAsk.secret': 'Vertrauliche Angaben werden nie aus Nachrichten übernommen.',
  'reAsk.moreThanAnswer': 'Diese Nachricht ist zu lang, um nur die Antwort zu sein.',
  'reAsk.notJustAnswer': 'Das ist mehr als nur die Antwort, daher wurde nichts gespeichert.',
  'reAsk.empty': 'Die Antwort war leer.',
  'reAsk.reaction': 'Eine Reaktion ist keine Antwort.',
  'reAsk.lines': 'Das ist mehr als eine Zeile.',
  'reAsk.question': 'Das klingt nach einer Frage, daher wurde nichts gespeichert.',
  'reAsk.doubt': 'Das enthält vielleicht eine Bedingung oder einen Zweifel, daher wurde nichts gespeichert.',
  'reAsk.whichButton': 'Es ist unklar, welche der beiden Optionen Sie meinen.',
  'reAsk.eitherWay': 'Das kann hier Ja oder Nein bedeuten.',
  'reAsk.yesWithNote': 'Ein Ja mit Zusatz kann eine Bedingung sein, daher wurde nichts gespeichert.',
  'reAsk.notYesOrNo': 'Das ist kein klares Ja oder Nein.',
  'reAsk.greeting': 'Das ist vielleicht nur ein Gruß, daher wurde nichts gespeichert.',
  'reAsk.notAnOption': 'Das ist keine der Optionen.',
  'reAsk.severalOptions': 'Das passt zu mehreren Optionen.',
  'reAsk.alsoAnOption': 'Damit könnte auch eine der Optionen gemeint sein.',
  'reAsk.severalLists': 'Diese Liste ist mehrdeutig.',
  'reAsk.notAllOptions': 'Nicht alles davon steht zur Auswahl.',
  'reAsk.severalPoints': 'Das passt zu mehreren Punkten der Skala.',
  'reAsk.plus': 'Ein Plus könnte auch "so viel mehr" bedeuten.',
  'reAsk.digits': 'Diese Zahl hat zu viele Stellen, um genau gespeichert zu werden.',
  'reAsk.scale': 'Geben Sie nur die Ziffern an, in der gefragten Einheit.',
  'reAsk.thousands': 'Das können Tausender oder Nachkommastellen sein.',
  'reAsk.notOneNumber': 'Das ist keine einzelne Zahl.',
  'reAsk.notOneDate': 'Das ist kein einzelnes, vollständiges Datum.',
  'reAsk.noSuchDate': 'Dieses Datum gibt es nicht. Prüfen Sie Tag, Monat und Jahr.',
  'reAsk.firstField': 'Dies ist das erste Feld.',
  'reAsk.reasonInForm': 'In einem Formular ist keine Begründung vorgesehen.',
  'reAsk.tooLong': 'Diese Antwort ist zu lang.',
  'reAsk.sendOrChange': 'Das kann heißen, das Formular zu senden oder dieses Feld zu ändern.',
  'reAsk.notSent': 'Es wurde noch nichts gesendet.',
  'reAsk.nothingFilledIn': 'Es wurde kein Feld ausgefüllt.',
  'reAsk.missing': 'Fehlt.',
  'reAsk.alreadySet': 'Das steht bereits fest und kann nicht geändert werden.',
  'reAsk.command': 'Das ist ein Befehl.',
  'reAsk.twoAnswers': 'Hier stehen zwei verschiedene Antworten. Geben Sie nur eine an.',
  'reAsk.doesNotApply': 'Das entfällt aufgrund der anderen Antworten.',
  'reAsk.strayLine': 'Eine Zeile nennt kein Feld.',
  'reAsk.mayBeOption': 'Damit könnte die Option "{label}" gemeint sein.',
  'reAsk.pattern': 'Die Antwort muss dem Muster {pattern} entsprechen.',
  'reAsk.unit': 'Nach "{unit}" wird nicht gefragt.',
  'reAsk.weekday': 'Der Wochentag passt nicht zum Datum: Das ist {date}.',
  'reAsk.severalDates': 'Das kann {dates} sein.',
  'reAsk.tooManyLines': 'Diese Antwort hat mehr als {count} Zeilen.',
  'reAsk.namesNoField': '"{line}" nennt kein Feld.',
  'reAsk.ofField': '{name}: {problem}',

  'ending.open': 'Noch offen',
  'ending.place':
    '{channel, select, slack {in Slack} telegram {in Telegram} teams {in Teams} sms {per SMS} voice {per Telefon} email {per E-Mail} web {im Web} terminal {im Terminal} api {über die API} other {über {name}}}',
  'ending.answered': 'Beantwortet {place}',
  'ending.answeredBy': 'Von {by} {place} beantwortet',
  'ending.answeredFrom': 'Von {address} {place} beantwortet',
  'ending.approved': 'Genehmigt von {names}',
  'ending.timeout': 'Ohne Antwort abgelaufen',
  'ending.timeoutValue': 'Abgelaufen, daher gilt die voreingestellte Antwort',
  'ending.mode': 'Vom Agenten entschieden',
  'ending.known': 'Bereits bekannt',
  'ending.dismissed': 'Ignoriert',
  'ending.dismissedBy': 'Von {by} ignoriert',
  'ending.withdrawn': 'Zurückgezogen',
  'ending.undeliverable': 'Abgelaufen, da niemand erreichbar war',
  'closure.settled': '{ending}.',
  'closure.answered': '{ending}:{type, select, form {\n} other { }}{value}',
  'closure.reassigned': 'Diese Frage wurde an jemand anderen weitergegeben.',
  'closure.dismissed': 'Sie haben diese Frage ignoriert. Andere können sie noch beantworten.',
  'votes.count': '{count} von {quorum} Zustimmungen{count, plural, =0 {} other { ({names})}}',
  'votes.counted': 'Ihre Zustimmung wurde gezählt: {votes}.',

  'hint.examples': 'Zum Beispiel: {examples}',
  'hint.chooseAny': 'Wählen Sie alles Zutreffende.',
  'hint.choose':
    'Wählen Sie {bounds, select, exact {genau {min}} min {mindestens {min}} max {höchstens {max}} other {{min} bis {max}}} aus.',
  'hint.number':
    '{bounds, select, exact {Genau {min}} min {Mindestens {min}} max {Höchstens {max}} other {Von {min} bis {max}}}.',
  'hint.step': 'In Schritten von {step}.',
  'hint.date': '{bounds, select, min {Ab {min}} max {Bis {max}} other {Von {min} bis {max}}}.',
  'hint.length':
    '{bounds, select, exact {Genau {min}} min {Mindestens {min}} max {Höchstens {max}} other {{min} bis {max}}} Zeichen.',

  'heading.full':
    '{occasion, select, reminder {Erinnerung: {agent} fragt} escalation {Eskaliert: {agent} fragt} changed {Geändert: {agent} fragt} again {{agent} braucht noch Ihre Antwort} past {{agent} hat gefragt} other {{agent} fragt}}',
  'heading.anAgent': 'Ein Agent',
  'heading.urgent': 'Dringend:',
  'heading.reminder': 'Erinnerung:',
  'heading.escalation': 'Eskaliert:',
  'card.votes': 'Bisher: {votes}.',
  'card.deadline': 'Antworten Sie bis {moment}.',
  'card.needsCode': 'Beginnen Sie Ihre Antwort mit {code}.',
  'card.mayDismiss': 'Wenn Sie nicht zuständig sind, antworten Sie mit {DISMISS}.',
  'card.note': 'Anmerkung: {comment}',
  'closure.dismissedHere': 'In diesem Kanal ignoriert. Andere können noch antworten.',
  'field.isRecommended': 'empfohlen',
  'field.isDefault': 'Vorgabe',
  'field.recommended': 'Empfohlen: {labels}',
  'field.default': 'Vorgabe: {value}',
  'field.scale': 'Skala: {points}',
  'field.orDefault': 'Oder {DEFAULT} für {value}.',
  'field.orSkip': 'Oder {SKIP}, um es leer zu lassen.',
  'field.orSkipQuestion': 'Oder {THIS_QUESTION} {SKIP}, um es leer zu lassen.',
  'field.orBack': 'Oder {BACK}.',
  'field.keyword':
    'Verwenden Sie {keys, select, letter {den Buchstaben} other {die Nummer}}: Das Wort "{word}" allein {keyword, select, stop {bestellt alle SMS ab} other {geht an Ihren Netzbetreiber}}.',
  'form.step': '{position} von {total}: {prompt}',
  'form.problem': 'Fehler: {problem}',
  'form.current': 'Bisher: {value}',
  'form.review': 'Prüfen Sie Ihre Antworten:',
  'form.conditional': 'Nur falls zutreffend.',
  'form.lines': 'Sie können diese Zeilen ausgefüllt zurücksenden:',
  'form.movedElsewhere':
    'Sie haben dieses Formular anderswo bearbeitet, daher wurde die Antwort nicht übernommen. Dies ist der Stand.',
  'form.movedOn':
    'Das Formular ist inzwischen weiter, daher gilt diese Schaltfläche nicht mehr. Dies ist der Stand.',
  'action.answer': 'Antworten',
  'action.another': 'Andere Antwort',
  'action.withNote': 'Mit Anmerkung antworten',
  'action.form': 'Formular ausfüllen',
  'action.page': 'Auf der Seite antworten',
  'action.send': 'Senden',
  'action.back': 'Zurück',
  'action.skip': 'Überspringen',
  'action.dismiss': 'Ignorieren',
  'action.takeBack': 'Stimme auf Nein ändern',
  'action.thisOne': 'Diese Frage',
  'link.open': '{type, select, form {Formular öffnen} other {Antwortseite öffnen}}',
  'link.answerHere': 'Hier antworten:',
  'link.youCanAnswer': 'Sie können hier antworten:',
  'link.details': 'Mehr dazu:',
  'link.fullText': 'Ganzer Text:',
  'link.tooLong': 'Das ist zu lang für eine Nachricht. Hier antworten:',
  'link.inPrivate': 'Auf der Antwortseite steht alles.',
  'link.secret':
    'Gefragt ist eine vertrauliche Angabe. Geben Sie sie auf der Antwortseite ein, nie in einer Nachricht.',
  'link.secretText': 'Vertrauliche Angabe, nie per SMS senden. Hier antworten:',
  'receipt.answered': 'Gespeichert:{type, select, form {\n} other { }}{value}',
  'receipt.dismissed': 'Ignoriert. Es wurde keine Antwort gespeichert.',
  'receipt.snoozed': 'Zurückgestellt bis {until}.',
  'receipt.timesOutFirst': 'Die Frist endet schon vorher: {moment}.',
  'refusal.yesOrNo': 'Antworten Sie mit Ja oder Nein.',
  'refusal.notVoter': 'Hier können nur registrierte Personen abstimmen, die gefragt wurden.',
  'refusal.sameVoter':
    'Eine Zustimmung von dieser Person, dieser Adresse oder diesem Konto wurde bereits gezählt. Die nächste muss jemand anderes geben.',
  'refusal.notDismissible': 'Diese Frage kann nicht ignoriert werden. Bitte beantworten Sie sie.',
  'refusal.hasVoted': 'Sie haben bereits zugestimmt. Um das zurückzunehmen, antworten Sie mit Nein.',
  'action.always': 'Immer erlauben',
  'standing.offer': '{ALWAYS} heißt Ja, auch zu allem, was {owner} mit diesem Umfang fragt. Dauer: {length}.',
  'standing.scope': 'Umfang: {scope}',
  'standing.onPage':
    'Auf der Seite können Sie dies auch länger erlauben ({length}) und sehen, was das umfasst.',
  'standing.seePage':
    'Nichts wurde gespeichert. Was {ALWAYS} erlauben würde, ist für hier zu lang. Wählen Sie es auf der Seite.',
  'standing.notOffered': 'Diese Frage lässt sich nur für dieses eine Mal beantworten.',
  'standing.notYours':
    'Immer erlauben kann nur, wer mit Namen oder Adresse gefragt wurde. Antworten Sie für dieses Mal.',
  'standing.given': 'Gespeichert: Ja, und derselbe Umfang ist bis {until} erlaubt.',
  'standing.until': 'Erlaubt bis {until}.',
  'standing.pageOffer': 'Ja sagen, auch zu allem, was {owner} mit diesem Umfang fragt (Dauer: {length}):',
  'standing.title': 'Immer erlaubt',
  'standing.none': 'Sie haben keine Dauerfreigaben.',
  'standing.entry': '{owner} muss bis {until} nicht fragen.',
  'standing.revoke': 'Widerrufen',
  'ending.standing': 'Im Voraus erlaubt von {by}',
  'card.coversFor': 'Sie übernehmen für {name}.',
  'handOver.offer': 'Zum Weitergeben antworten Sie {HAND_OVER} und einen Namen.',
  'handOver.done': 'An {name} übergeben.',
  'handOver.unknown':
    'Diese Person kann die Frage nicht übernehmen, sie bleibt bei Ihnen. Antworten Sie {HAND_OVER} und nur einen registrierten Namen.',
  'handOver.asked': '{name} hat diese Frage schon, und sie bleibt auch bei Ihnen.',
  'handOver.away': '{name} ist bis {until} abwesend, die Frage bleibt bei Ihnen.',
  'handOver.notNow': 'Sie können diese Frage nicht übergeben.',
  'card.requestedBy': 'Beantragt von {name}.',
  'card.reopened':
    'Diese Frage wurde aus einer Sicherung wiederhergestellt. Falls Sie schon geantwortet haben, antworten Sie bitte erneut.',
  'refusal.requester': 'Sie haben dies beantragt und können es daher nicht beantworten.',
  'refusal.notApprover': 'Nur wer gefragt wurde, kann diese Frage beantworten.',
  'refusal.roomLink':
    'Dieser Link ist geteilt und zeigt daher nicht, wer antwortet. Antworten Sie stattdessen im Kanal.',
  'refusal.signIn': 'Melden Sie sich zum Antworten auf der Antwortseite an.',
  'refusal.alone': 'Diese Frage muss einzeln beantwortet werden.',
  'refusal.secret':
    'Gefragt ist eine vertrauliche Angabe, die nur auf der Antwortseite eingegeben werden kann.',
  'refusal.token': 'Das enthält einen Link oder Schlüssel von askwire, den kein Agent erhalten darf.',
  'refusal.noEarlierField': 'Es gibt kein vorheriges Feld.',
  'refusal.tooLong':
    '{part, select, comment {Der Kommentar} other {Die Antwort}} ist zu lang. Bleiben Sie unter {limit} Bytes.',
  'notice.closed': 'Diese Frage ist geschlossen, Ihre Antwort hat daher nichts geändert.',
  'notice.closedTerse': 'Bereits geschlossen.',
  'notice.takeBack': 'Zum Zurücknehmen antworten Sie mit {code} {NO}.',
  'notice.gone': 'Diese Frage gibt es nicht mehr.',
  'notice.notAsked': 'Diese Frage ging an jemand anderen.',
  'notice.notMember': 'Nur Mitglieder dieses Kanals können diese Frage beantworten.',
  'notice.notYours':
    'Eine Antwort wurde nicht gezählt, da nicht nachweisbar war, dass sie von {address} stammt. Falls sie von Ihnen war, antworten Sie über einen der Links unten.',
  'notice.usePage':
    'Beantworten Sie diese Frage auf ihrer Seite. Geben Sie den Link nicht weiter, denn er antwortet in Ihrem Namen.',
  'notice.notStored': 'Das Speichern konnte nicht bestätigt werden. Bitte versuchen Sie es erneut.',

  'readBack.ask': 'Meinten Sie {value}? Antworten Sie mit {YES}.',
  'readBack.offer': 'Der Agent schlägt {value} vor. Antworten Sie mit {YES}, um das zu übernehmen.',
  'readBack.declined': 'Es wurde nichts gespeichert.',
  'readBack.stale': 'Diese Schaltfläche ist veraltet, daher wurde nichts gespeichert.',
  'thread.passedOn': 'An den Agenten gesendet. Es ist keine Antwort gespeichert, die Frage bleibt offen.',
  'thread.repeat': 'Der Agent hat diese Nachricht bereits. Die Frage bleibt offen.',
  'thread.prompt':
    'Was möchten Sie den Agenten fragen oder ihm mitteilen? Schreiben Sie es als nächste Nachricht hier.',
  'thread.agentWrites': 'Der Agent schreibt:',
  'thread.unchanged': 'Die Frage ist unverändert und noch offen.',
  'thread.noReply': 'Der Agent hat noch nicht geantwortet. Die Frage bleibt offen.',
  'thread.off': 'Der Agent liest keine Nachrichten zu dieser Frage.',
  'thread.secret': 'Zu einer Frage nach vertraulichen Angaben werden keine Nachrichten weitergegeben.',
  'thread.empty': 'Die Nachricht ist leer.',
  'thread.tooLong': 'Das ist zu lang, um es dem Agenten weiterzugeben. Bleiben Sie unter {limit} Bytes.',
  'thread.full':
    'Diese Frage kann keine weiteren Nachrichten aufnehmen, daher wurde diese nicht weitergegeben.',
  'action.askBack': 'Rückfrage stellen',
  'card.mayAskBack': 'Wenn Sie eine Rückfrage an den Agenten haben, schreiben Sie einfach.',
  'heading.changed': 'Geändert:',
  'ending.replaced': 'Durch eine geänderte Frage ersetzt',

  'file.attached': 'Anhang: {file}',
  'file.picture': 'ein Bild',
  'file.limits': '{isAny, select, yes {Beliebige Datei} other {Möglich: {types}}}, bis {max}.',
  'file.reply': 'Antworten Sie mit der Datei im Anhang. {limits}',
  'file.missing': 'Es ist keine Datei angekommen.',
  'file.tooLarge': 'Die Datei ist größer als {max}. Senden Sie eine kleinere.',
  'file.wrongType': 'Dem Inhalt nach ist diese Datei {type}. Senden Sie {types}.',
  'file.justOne': 'Es kamen mehrere Dateien. Senden Sie nur eine.',
  'file.notAsked': 'Hier wird keine Datei erbeten.',
  'file.whichField':
    'Unklar, zu welchem Feld {name} gehört. Senden Sie die Datei erneut, mit ihrem Namen in der Zeile des Feldes.',
  'file.notStored': 'Die Datei konnte nicht gespeichert werden. Senden Sie sie erneut.',
  'file.notYet': 'Die Datei ist noch unterwegs. Warten Sie, oder wählen Sie sie erneut.',
  'file.choose': 'Datei wählen oder hier ablegen',
  'file.sending': 'Wird hochgeladen…',
  'file.remove': 'Entfernen',
  'file.whichQuestion':
    'Noch nicht gespeichert. Senden Sie die Datei erneut, {by, select, code {mit dem Code ihrer Frage als Text} other {als Antwort auf ihre Frage}}.',
  'file.onPage': '{count, plural, one {# Datei ist} other {# Dateien sind}} angehängt:',

  'match.unclear': 'Noch nicht gespeichert. Welche Frage meinen Sie?',
  'match.smallTalk': 'Nicht gespeichert. Wenn das Ihre Antwort ist, setzen Sie den Code davor.',
  'match.codeNotFirst': 'Noch nicht gespeichert. Setzen Sie den Code an den Anfang.',
  'match.several':
    'Noch nicht erfasst. Beginnen Sie für jeden Code eine neue Zeile, und nennen Sie in der Antwort keinen weiteren.',
  'match.unknownCode': 'Nicht gespeichert: Keine offene Frage hat den Code {code}.',
  'match.sign':
    'Das Zeichen nach dem Code könnte zur Zahl gehören. Lassen Sie nur ein Leerzeichen, z. B. {code} 5 oder {code} -5.',
  'match.reaction': 'Eine Reaktion ist keine Antwort.',
  'match.partMissing':
    'Nicht gespeichert: Ein Teil Ihrer SMS fehlt vielleicht. Senden Sie die ganze Antwort in einer SMS.',
  'match.maybeSplit':
    'Eine so lange Antwort wird eventuell in mehrere Nachrichten geteilt, daher wurde nichts gespeichert.',
  'match.noQuestion': 'Hier wartet keine Frage auf eine getippte Antwort, daher wurde nichts gespeichert.',
  'match.outsideThread':
    'Es wurde nichts gespeichert. Verwenden Sie die Schaltflächen der Frage oder antworten Sie in ihrem Thread.',
  'match.heldGone':
    'Diese Antwort liegt nicht mehr vor. Bitte verwenden Sie die Schaltflächen an der Frage selbst.',
  'match.heldTaken':
    'Diese Antwort ging an eine andere Frage. Bitte verwenden Sie die Schaltflächen an der Frage selbst.',
  'digest.title': '{count, plural, one {# Frage an Sie} other {# Fragen an Sie}}',
  'digest.link': '{more, plural, =0 {Hier lesen und beantworten:} other {Und # weitere. Alle stehen hier:}}',
  'digest.open': 'Fragen durchsehen',
  'digest.howTo':
    'Antworten Sie {one} {other} {YES}, oder je Zeile mit Code und Antwort, oder {ALL} {YES} oder {ALL} {NO}.',
  'digest.allYes': 'Ja zu allen',
  'digest.allNo': 'Nein zu allen',
  'digest.hasMore': '(mehr auf der Seite)',
  'digest.onPage': '(auf der Seite antworten)',
  'digest.yours': 'Ihre Fragen',
  'several.count': '{count, plural, one {# Frage} other {# Fragen}}',
  'several.offerYes':
    'Ja zu {questions} dieser Liste? Noch ist nichts erfasst. Antworten Sie {YES}, um zuzustimmen.',
  'several.offerNo':
    'Nein zu {questions} dieser Liste? Noch ist nichts erfasst. Antworten Sie {YES}, um abzulehnen.',
  'several.confirm': 'Bestätigen',
  'several.outOfDate':
    'Nichts wurde erfasst: Inzwischen kam eine weitere Frage, oder es ist zu lange her. Antworten Sie erneut {ALL} {YES} oder {ALL} {NO}, oder beginnen Sie mit einem Code.',
  'several.noneLeft':
    'Nichts wurde erfasst. In dieser Liste ist keine Frage offen, für die ein Ja oder Nein zu allen gilt. Beantworten Sie andere einzeln.',
  'several.doubtful':
    'Für keine Frage wurde etwas erfasst. Die Antwort für {codes} ist unklar. Schreiben Sie je Zeile einen Code und seine Antwort. Auf mehrere Codes kann nur Ja oder Nein folgen.',
  'several.needsCodes':
    'Nichts wurde erfasst. Schreiben Sie je Zeile einen Code und seine Antwort, oder antworten Sie {ALL} {YES} oder {ALL} {NO}.',
  'several.tooMany': 'Nichts wurde erfasst. Eine Antwort gilt für höchstens {max} Fragen.',
  'several.notYours':
    'Eine Antwort wurde nicht gezählt. Dass sie von {address} kam, ließ sich nicht belegen. War es Ihre, nutzen Sie den Link in der Liste der Fragen.',
  'several.tickFirst': 'Haken Sie zuerst mindestens eine Frage an.',
  'several.unknown': 'Nicht erfasst. Keine Frage hat diesen Code.',
  'several.notRecorded': 'Nicht erfasst.',
  'several.untold':
    'Für {count} weitere fehlt der Platz. Senden Sie einen Code allein, um den Stand seiner Frage zu sehen.',
  'several.left':
    '{count, plural, one {# wartet noch auf Ihre Antwort:} other {# warten noch auf Ihre Antwort:}}',
  'list.stillOpen': 'Noch offen:',
  'list.more': 'Und {count} weitere.',
  'list.noneOpen': 'Es ist keine Frage offen.',
  'list.byCode': 'Senden Sie den Code und dann Ihre Antwort. {code} allein zeigt die Frage erneut.',
  'list.byButtons': 'Bitte verwenden Sie die Schaltflächen an der Frage selbst.',

  'sms.from': 'Von {name}.',
  'sms.howToOptOut': 'Abmelden mit STOP.',
  'sms.optedOut': 'Sie erhalten keine SMS mehr. Mit START melden Sie sich wieder an.',
  'sms.optedIn': 'Sie erhalten wieder SMS. Dieses YES hat keine Frage beantwortet.',
  'sms.help':
    'Senden Sie den Code und Ihre Antwort. Nach dem Code lehnt {DISMISS} die Frage ab, {SNOOZE} 2h verschiebt Erinnerungen. STOP beendet alle SMS.',
  'sms.picture': 'Nachrichten mit Bild oder Datei werden nicht gelesen. Senden Sie nur die Antwort.',
  'sms.partHeld':
    'Teil {index} von {total} erhalten. Gespeichert wird erst, wenn der Rest da ist.{count, plural, =1 { War das Ihre ganze Antwort, senden Sie {WHOLE}.} other {}}',
  'sms.partsNotJoined':
    'Nicht gespeichert: Die Teile Ihrer SMS ließen sich nicht zusammenfügen. Senden Sie eine kürzere Antwort in einer SMS.',
  'sms.notStored':
    'Ihre Antwort wurde leider vielleicht nicht gespeichert. Bitte senden Sie sie in einer Minute erneut, mit dem Code der Frage am Anfang.',

  'voice.hello': 'Hier ist askwire.',
  'voice.anyKey':
    'Hier ist askwire mit einer Frage an Sie. Drücken Sie eine beliebige Taste, um sie zu hören.',
  'voice.choice': 'Für {choice} drücken Sie die {key}.',
  'voice.chosen': 'Sie haben gewählt: {choice}.',
  'voice.confirm': 'Drücken Sie zum Bestätigen die 1, oder eine andere Taste, um zurückzugehen.',
  'voice.notByPhone': 'Diese Frage lässt sich nicht am Telefon beantworten.',
  'voice.alsoSent': 'Sie erhalten die Frage auch {places}.',
  'voice.inInbox': 'Sie finden die Frage im Posteingang von askwire.',
  'voice.closed': 'Zu dieser Frage müssen Sie nichts mehr tun.',
  'voice.fault':
    'Bei askwire liegt leider eine Störung vor. Falls Sie geantwortet haben, wurde die Antwort vielleicht nicht gespeichert. Bitte sehen Sie in Ihren anderen Nachrichten oder im Posteingang von askwire nach.',
  'voice.goodbye': 'Auf Wiederhören.',
  'mail.byReply': 'Sie können auch per E-Mail antworten.',
  'mail.sendChoice': 'Per E-Mail senden',
  'mail.startReply': 'Antwort verfassen',
  'mail.context': 'Kontext',
  'mail.contextCut': 'Der Kontext ist hier gekürzt. Auf der Antwortseite steht alles.',
  'mail.footer': 'Die Links in dieser E-Mail antworten in Ihrem Namen. Leiten Sie sie daher nicht weiter.',

  'mail.long': 'Diese E-Mail ist zu lang. Schreiben Sie nur Ihre Antwort, oberhalb der zitierten E-Mail.',
  'mail.empty':
    'Diese E-Mail enthält außer Zitat und Signatur keine Antwort. Schreiben Sie nur Ihre Antwort, oberhalb der zitierten E-Mail.',
  'mail.mixed':
    'Ihr Text ließ sich nicht vom Zitat unterscheiden, daher wurde nichts gespeichert. Schreiben Sie nur Ihre Antwort, oberhalb der zitierten E-Mail.',
  'mail.scattered':
    'Diese E-Mail hat Text vor und nach dem Zitat oder einer automatisch eingefügten Zeile, daher wurde nichts gespeichert. Schreiben Sie Ihre Antwort an eine Stelle. Wenn Ihr E-Mail-System eine Fußzeile anfügt, antworten Sie über einen Link.',
  'mail.signature':
    'Es ist unklar, wo Ihre Antwort endet und die Signatur beginnt, daher wurde nichts gespeichert. Schreiben Sie nur Ihre Antwort, oberhalb der zitierten E-Mail.',
  'mail.addition':
    'Ein E-Mail-Programm hat Ihrem Text vielleicht einen Hinweis oder eine Fußzeile hinzugefügt, daher wurde nichts gespeichert. Antworten Sie über einen Link.',
  'mail.unfinished':
    'Ihr Text endet mit einem Doppelpunkt, und der Rest war nicht lesbar, daher wurde nichts gespeichert. Schreiben Sie die ganze Antwort als Text.',
  'mail.garbled':
    'Einige Zeichen dieser E-Mail waren nicht lesbar, daher wurde nichts gespeichert. Antworten Sie über einen Link.',
  'mail.twoVersions':
    'Die Textfassung und die formatierte Fassung dieser E-Mail weichen voneinander ab, daher wurde nichts gespeichert. Antworten Sie über einen Link.',
  'mail.broken': 'Diese E-Mail ist zu groß oder beschädigt. Antworten Sie ohne Anhänge.',
  'mail.attachment':
    'Anhänge werden nicht gelesen, daher wurde nichts gespeichert. Schreiben Sie die ganze Antwort als Text, ohne Anhang.',
  'mail.protected':
    'Diese E-Mail ist verschlüsselt und war nicht lesbar. Antworten Sie unverschlüsselt oder über einen Link.',
  'mail.subject':
    'Der Betreff dieser E-Mail wurde geändert, daher wurde nichts gespeichert. Antworten Sie mit unverändertem Betreff oder über einen Link.',
  'mail.twoQuestions': 'Diese E-Mail nennt mehrere Fragen. Beantworten Sie jede einzeln.',
  'mail.notToUs': 'Diese E-Mail war keine Antwort auf die Frage und wurde daher nicht gewertet.',
  'mail.reaction': 'Eine Reaktion ist keine Antwort. Antworten Sie mit Worten.',
  'mail.machine':
    'Das sieht nach einer automatischen Antwort aus, daher wurde nichts gespeichert. Falls Sie sie selbst geschrieben haben, antworten Sie über einen Link.',
  'mail.smallTalk':
    'Das klingt nicht nach einer Antwort, daher wurde nichts gespeichert. Falls es Ihre Antwort ist, geben Sie sie über einen Link.',
  'mail.relayed':
    'Diese E-Mail kam über eine Verteilerliste oder eine Posteingangsregel, daher wurde nichts gespeichert. Antworten Sie über einen Link.',

  'slack.answerTitle': 'Antwort',
  'slack.formTitle': 'Formular ausfüllen',
  'slack.questionTitle': 'Frage',
  'digest.approveTicked': 'Angehakte genehmigen',
  'digest.refuseTicked': 'Angehakte ablehnen',
  'slack.submit': 'Senden',
  'slack.close': 'Schließen',
  'slack.finishLater': 'Später fortsetzen',
  'slack.yourAnswer': 'Ihre Antwort',
  'slack.note': 'Anmerkung für den Agenten',
  'slack.showAll': 'Alles anzeigen',
  'slack.moreContext': 'Der Kontext geht weiter. Den Rest lesen Sie unter „{button}“.',
  'slack.full': 'Mehr kann Slack nicht anzeigen. Der Rest steht auf der Antwortseite.',
  'slack.snooze':
    'Um Erinnerungen zu verschieben, antworten Sie in diesem Thread mit {SNOOZE} 2h{where, select, room { und erwähnen Sie diese App} other {}}.',
  'slack.dismissTitle': 'Diese Frage ignorieren?',
  'slack.dismissText':
    'Sie wird für {where, select, room {alle in diesem Kanal} other {Sie}} geschlossen, und es wird keine Antwort gespeichert.',
  'slack.keep': 'Behalten',
  'slack.homeWaiting': 'Wartet auf Sie',
  'slack.homeEmpty': 'Nichts wartet auf Sie',
  'slack.homeNewest': 'Dies sind die neuesten {count}. Beantworten Sie einige, um die übrigen zu sehen.',
  'slack.homeChannels': 'Fragen an einen Kanal stehen in diesem Kanal.',
  'slack.chooseFirst':
    'Es ist noch nichts ausgewählt. Wählen Sie zuerst, und drücken Sie dann die Schaltfläche.',
  'slack.plainNumber': 'Geben Sie eine Zahl mit höchstens 15 Stellen an, geschrieben wie 1234.5.',
  'form.fieldsChanged':
    'Noch nicht gesendet: Ihre Antworten haben die Felder geändert. Prüfen Sie sie und senden Sie erneut.',
  'slack.draftLost':
    'Ihre letzten Änderungen am Formular konnten nicht gespeichert werden. Bitte geben Sie sie erneut ein.',
  'slack.wait': 'Einen Moment. Slack antwortet langsam.',
  'slack.notOpened':
    'Das ließ sich nicht öffnen. Schließen Sie dieses Fenster, eine Nachricht nennt dann den Grund.',
  'slack.noModal':
    'Slack konnte diese Frage nicht öffnen. Drücken Sie die Schaltfläche erneut oder verwenden Sie die Antwortseite.',
  'slack.refused':
    'Slack hat einen Aufruf abgelehnt ({code}), daher wurde nichts gespeichert. Melden Sie das der Person, die diese App betreibt.',
  'slack.textAlone':
    'Dateien, Tabellen und weitergeleitete Nachrichten können nicht weitergegeben werden. Antworten Sie nur mit Text.',
  'slack.relayed':
    'Diese Antwort kam über eine andere App, daher wurde nichts gespeichert. Schreiben Sie sie selbst in Slack oder verwenden Sie die Schaltflächen.',

  'address.yours':
    'Die Adresse dieses Chats ist {address} . Geben Sie sie der Person, die askwire betreibt, um hier gefragt zu werden.',
  'address.linked': 'Mit {name} verknüpft. Fragen an diese Person kommen jetzt hier an.',
  'address.linkGone': 'Dieser Link wurde schon verwendet oder ist abgelaufen. Bitten Sie um einen neuen.',
  'address.taken': 'Dieser Chat gehört bereits jemand anderem, daher wurde nichts verknüpft.',
  'address.notInRoom':
    'Dieser Link ist für eine einzelne Person. Da ihn nun andere gesehen haben, bitten Sie um einen neuen.',
  'chat.textAlone':
    'Gelesen wird nur Text, den Sie selbst schreiben, ohne Durchstreichung und verdeckte Links, daher wurde nichts gespeichert.',
  'chat.edited': 'Eine Bearbeitung ändert keine Antwort. Senden Sie eine neue Nachricht.',
  'telegram.anonymous':
    'Diese Nachricht verbirgt, wer sie geschrieben hat, daher wurde nichts gespeichert. Verwenden Sie die Schaltflächen.',
  'telegram.replyToThis': 'Um eine Antwort zu schreiben, antworten Sie auf diese Nachricht.',
  'teams.addFirst':
    'Das ist nur für Sie bestimmt. Fügen Sie diese App in Teams für sich hinzu und versuchen Sie es dann erneut.',
  'telegram.startFirst':
    'Das ist nur für Sie bestimmt. Öffnen Sie einen Chat mit diesem Bot, tippen Sie auf Starten und versuchen Sie es erneut.',

  'page.anAgent': 'Ein Agent',
  'page.asks': '{agent} fragt',
  'page.deadline': 'Antwort bis {moment}',
  'page.context': 'Kontext',
  'page.image': 'Bild: {name}',
  'page.untitled': 'ohne Titel',
  'page.known': 'Bereits bekannt',
  'page.optional': '(freiwillig)',
  'page.mayBeBlank': 'Sie können dies leer lassen.',
  'page.recommended': 'Empfohlen',
  'page.default': 'Vorgabe',
  'page.defaultIs': 'Vorgabe: {value}',
  'page.noAnswer': 'Keine Antwort',
  'page.readAs': 'Gelesen als {number}',
  'page.slider': '{prompt} (Schieberegler)',
  'page.notSet': 'Nicht festgelegt',
  'page.secret': 'Wird verschlüsselt gespeichert und nicht mehr angezeigt.',
  'page.secretAgain':
    'Geben Sie dies erneut ein. Vertrauliche Angaben bleiben zwischen Versuchen nicht erhalten.',
  'page.comment': 'Kommentar',
  'page.thread': 'Nachrichten',
  'page.message': 'Ihre Nachricht an den Agenten',
  'page.sendMessage': 'An den Agenten senden',
  'page.checkReply': 'Nach Antwort sehen',
  'page.useSuggestion': 'Wie vorgeschlagen antworten: {value}',
  'page.unsent':
    'Diese Nachricht ist noch nicht gesendet. Senden oder löschen Sie sie, und antworten Sie dann.',
  'page.urgent': 'Dringend',
  'page.changed': 'Geändert: Dies ersetzt eine frühere Frage. Antworten darauf zählen hier nicht.',
  'page.openChanged': 'Geänderte Frage öffnen',
  'page.tick': 'Ich antworte selbst',
  'page.tickWhy': 'E-Mail-Scanner öffnen Links und drücken Schaltflächen. Dieses Kästchen hält sie fern.',
  'page.tickFirst': 'Kreuzen Sie zuerst das Kästchen an. Sonst wird nichts gespeichert.',
  'page.send': 'Antwort senden',
  'page.skip': 'Überspringen',
  'page.dismiss': 'Ignorieren',
  'page.answer': 'Antworten',
  'page.close': 'Schließen',
  'page.retry': 'Erneut versuchen',
  'page.sending': 'Wird gesendet…',
  'page.saveForLater': 'Für später speichern',
  'page.saved':
    '{state, select, saved {Zwischenstand gespeichert} device {Nur auf diesem Gerät gespeichert} failed {Nicht gespeichert. Neuer Versuch…} elsewhere {Auf anderem Gerät geändert} other {Nicht alles ist gespeichert}}',
  'page.oneAnswer': 'Geben Sie nur eine Antwort.',
  'page.writeOneOf': 'Schreiben Sie {numbers}.',
  'page.notYet': 'Es wurde noch nichts gespeichert. Beachten Sie die Markierungen unten.',
  'page.more': 'Unten ist noch mehr auszufüllen. Es wurde noch nichts gespeichert.',
  'page.secondThoughts': 'Haben Sie es sich anders überlegt?',
  'page.closedMeanwhile':
    'Diese Frage wurde geschlossen, während Sie antworteten. Ihre Eingabe steht unten zum Kopieren bereit.',
  'page.lateSame':
    'Diese Frage war bereits geschlossen, mit demselben Ergebnis, das Sie gerade gesendet haben.',
  'page.lateSecret':
    'Diese Frage war bereits beantwortet. Sofern die Antwort unten nicht von Ihnen stammt, wurde Ihre Eingabe nicht gespeichert.',
  'page.lateDismissal': 'Diese Frage wurde mit dem folgenden Ergebnis geschlossen.',
  'page.late': 'Was Sie gerade gesendet haben, wurde nicht gespeichert.',
  'page.lateWhy': 'Die Frage wurde vorher geschlossen.',
  'page.youSent': 'Ihre Eingabe',
  'page.loading': 'Frage wird geladen…',
  'page.notLoaded': 'Die Frage konnte nicht geladen werden.',
  'page.failure':
    '{code, select, unavailable {Der Server war nicht erreichbar, daher ist dies vielleicht nicht angekommen.} not_found {Dieser Link ist ungültig, oder die Frage wurde gelöscht. Prüfen Sie, ob er vollständig ist.} unauthorized {Dieser Link ist unvollständig oder wurde widerrufen. Bitten Sie um einen neuen.} forbidden {Mit diesem Link ist diese Antwort nicht möglich. Müssen mehrere Personen zustimmen, braucht jede ihren eigenen Link.} already_settled {Diese Frage ist geschlossen.} other {Der Server hat ein Problem, daher ist dies vielleicht nicht angekommen.}}',
  'page.refusal':
    '{rule, select, sign_in {Es wurde nichts gespeichert. Melden Sie sich erneut an und senden Sie dies noch einmal.} too_large {Das ist zu lang zum Speichern. Kürzen Sie es und senden Sie es erneut.} token {Das enthält einen Link oder Schlüssel von askwire, den kein Agent erhalten darf.} voted {Sie haben bereits zugestimmt. Um das zurückzunehmen, antworten Sie mit Nein.} other {Das kann so nicht gespeichert werden. Prüfen Sie es und senden Sie es erneut.}}',
  'signIn.button': 'Anmelden',
  'signIn.needed': 'Diese Frage kann nur beantworten, wer angemeldet ist.',
  'signIn.again': 'Erneut anmelden',
  'signIn.ended': 'Ihre Anmeldung ist abgelaufen. Ihre Eingaben bleiben hier erhalten.',
  'signIn.takeBack': 'Um das zurückzunehmen, melden Sie sich an:',
  'signIn.inbox':
    'Melden Sie sich an, um Ihre Fragen zu sehen, oder öffnen Sie den Link, den Sie erhalten haben.',
  'signIn.failedTitle': 'Sie sind nicht angemeldet',
  'signIn.deniedTitle': 'Dieses Konto hat keinen Zugriff',
  'signIn.unreachable': 'Die Anmeldung ist gerade nicht verfügbar. Versuchen Sie es gleich noch einmal.',
  'signIn.expired':
    'Diese Anmeldung hat zu lange gedauert oder in einem anderen Browser begonnen. Öffnen Sie Ihren Link erneut und erlauben Sie Cookies.',
  'signIn.failed': 'Die Anmeldung wurde abgebrochen oder abgelehnt.',
  'signIn.stranger': 'askwire kennt dieses Konto nicht. Bitten Sie die zuständige Person, Sie hinzuzufügen.',
  'signIn.notAdmin': 'Dieses Konto gehört nicht zur Gruppe der Administratoren.',
  'signIn.account': 'Konto-ID: {subject}',
  'signIn.switch': 'Anderes Konto verwenden',
  'page.unknownTitle': 'Dieser Link führt zu keiner Frage',
  'page.unknown':
    'Vielleicht wurde er unterwegs abgeschnitten. Prüfen Sie, ob er vollständig ist. Falls ja, wurde die Frage gelöscht, und es gibt nichts mehr zu beantworten.',
  'page.unreadableTitle': 'Das konnte nicht gelesen werden',
  'page.unreadable':
    'Es wurde nichts gespeichert. Gehen Sie zurück, kürzen Sie Ihre Antwort, falls sie sehr lang ist, und senden Sie sie erneut.',
  'page.downTitle':
    '{sent, select, no {Die Frage kann gerade nicht angezeigt werden} other {Ihre Antwort wurde vielleicht nicht gespeichert}}',
  'page.down':
    'Der Server hat ein Problem. {sent, select, secret {Ihre Eingabe bleibt auf dieser Seite erhalten, bis auf die vertrauliche Angabe, die erneut abgefragt wird. } yes {Ihre Eingabe bleibt auf dieser Seite erhalten. } other {}}Versuchen Sie es gleich noch einmal.',

  'review.title': 'Fragen durchsehen',
  'review.open': 'Mehrere beantworten',
  'review.waiting':
    '{count, plural, =0 {Hier wartet nichts auf Sie.} one {# Frage wartet.} other {# Fragen warten.}}',
  'review.more': 'Weitere folgen, sobald diese beantwortet sind.',
  'review.tickAll': 'Alle {count} ankreuzen',
  'review.tickNone': 'Keine ankreuzen',
  'review.means': 'Genehmigen heißt „{yes}“, ablehnen heißt „{no}“.',
  'review.comment': 'Kommentar zu jeder angekreuzten Frage',
  'review.approve': 'Auswahl genehmigen',
  'review.refuse': 'Auswahl ablehnen',
  'review.tickSome':
    'Es wurde nichts gespeichert. Kreuzen Sie zuerst die Fragen an, die Sie beantworten möchten.',
  'review.result':
    '{kind, select, recorded {{count, plural, one {# Antwort wurde gespeichert.} other {# Antworten wurden gespeichert.}}} same {{count, plural, one {# Frage war bereits mit demselben Ergebnis geschlossen.} other {# Fragen waren bereits mit demselben Ergebnis geschlossen.}}} other {{count, plural, one {# Antwort wurde nicht gespeichert.} other {# Antworten wurden nicht gespeichert.}}}}',
  'review.refused': 'Nicht gespeichert',
  'review.alone': 'Einzeln zu beantworten',
  'review.answered': 'Ergebnisse',
  'review.earlier': 'Bereits erledigt',
  'review.gone': 'Eine Frage wurde gelöscht oder gehört nicht zu dieser Liste.',
  'review.unknown':
    'Vielleicht wurde er unterwegs gekürzt. Prüfen Sie, ob er vollständig ist. Falls ja, ist er abgelaufen, oder seine Fragen wurden gelöscht.',
  'review.next': 'Nächste Frage',
  'review.back': 'Zurück zur Liste',
  'review.nextInInbox': 'Weiter in Ihrem Posteingang',
  'inbox.title': 'Posteingang',
  'inbox.needsScript':
    'Der Posteingang benötigt JavaScript. Der Link in der Nachricht zu einer Frage funktioniert auch ohne.',
  'inbox.needsLinkTitle': 'Für diesen Posteingang brauchen Sie den Link',
  'inbox.needsLink':
    'Öffnen Sie den Link, den Sie erhalten haben. Wurde er widerrufen oder ersetzt, bitten Sie um einen neuen.',
  'inbox.cannotOpen': 'Der Posteingang lässt sich nicht öffnen',
  'inbox.unreachable': 'askwire ist nicht erreichbar. Prüfen Sie Ihre Verbindung.',
  'inbox.outOfTouch': 'Keine Verbindung zu askwire. Neuer Versuch…',
  'inbox.loading': 'Wird geladen…',
  'inbox.signOut': 'Abmelden',
  'inbox.questions': 'Fragen',
  'inbox.list': 'Liste',
  'inbox.folders': 'Ordner',
  'inbox.pending': 'Offen',
  'inbox.settled': 'Erledigt',
  'inbox.search': 'Suchen',
  'inbox.filters': 'Filter',
  'inbox.job': 'Auftrag',
  'inbox.agent': 'Agent',
  'inbox.count': '{count, number}{more} {list, select, pending {offen} settled {erledigt} other {gefunden}}',
  'inbox.new': '{count} neu',
  'inbox.showNew': '{count} neue anzeigen',
  'inbox.clearClosed': 'Geschlossene ausblenden',
  'inbox.older': 'Ältere Fragen {list, select, found {durchsuchen} other {anzeigen}}',
  'inbox.emptyTitle':
    '{list, select, pending {Nichts ist offen} settled {Noch nichts ist erledigt} recent {Keine neuere Frage passt} other {Keine Frage passt}}',
  'inbox.empty':
    '{list, select, pending {Eine neue Frage erscheint hier, sobald ein Agent sie stellt.} settled {Hier erscheinen beantwortete, abgebrochene und abgelaufene Fragen.} other {Suche und Filter zurücksetzen}}',
  'inbox.waiting': 'Wartet auf Antwort',
  'inbox.badge':
    '{reason, select, standing {Erlaubt} person {Beantwortet} mode {Entschieden} known {Bekannt} timeout {Abgelaufen} undeliverable {Unzustellbar} dismissed {Ignoriert} withdrawn {Zurückgezogen} other {Geschlossen}}',
  'inbox.age':
    '{unit, select, d {vor {count} T.} h {vor {count} Std.} min {vor {count} Min.} other {gerade eben}}',
  'inbox.left':
    '{unit, select, d {noch {count} T.} h {noch {count} Std.} min {noch {count} Min.} other {Jetzt fällig}}',
  'inbox.open': 'Geöffnete Frage',
  'inbox.chooseTitle': 'Wählen Sie eine Frage',
  'inbox.choose': 'Mit {next} und {previous} gehen Sie durch die Liste, {help} zeigt alle Tastenkürzel.',
  'inbox.asked': 'Gefragt {age} in {job}',
  'inbox.yourAnswer': 'Ihre Antwort',
  'inbox.answerAs': 'Sie antworten als {name}.',
  'inbox.someoneElse': 'jemand anderem',
  'inbox.shortcuts': 'Kürzel',
  'inbox.shortcutsTitle': 'Tastenkürzel',
  'inbox.useShortcuts': 'Diese Kürzel verwenden',
  'inbox.shortcut':
    '{does, select, next {Nächste Frage öffnen} previous {Vorherige Frage öffnen} answer {Zur Antwort springen, dann mit Tab hinein} search {Suchen} pending {Offene Fragen} settled {Erledigte Fragen} leave {Feld verlassen oder Dialog schließen} other {Diese Liste anzeigen}}',
};
