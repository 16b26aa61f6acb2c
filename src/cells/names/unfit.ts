// What a made-up name must not happen to be: rude, famous, an everyday word, or hard to say.

/** Unfit anywhere in a name. */
const RUDE =
  "anal anus arse ass$ ballo bastar bitch boll boner boob bugg bum butt chink clit cock " +
  "coon crap cum cun dago damn dick dik dild dong dung dyke fag fann fart fck feck fuc fuk " +
  "gook hell hitl homo horn jap jew jiz kike kill kkk kunt kurv merd milf mong moron mull nazi neg " +
  "nig nob nonc paki pedo pee penis perv pis poo porn prick pub puss puta rape retar scat scum " +
  "semen sex shag shat shit slag slav slut smeg spaz sperm spic suck suka tard test tit toss " +
  "trann turd twat vag vomi wank whor willy wog wop";

/** Unfit as the start of a name: real places, people and gods, and those of well-known tales. */
const FAMOUS =
  "allah berlin boston brandon bremen bristol burton camden canad carthag dallas danmark " +
  "darwin denmark denver devon dover dublin fenway finland finnmark gondor halden hamburg harlem " +
  "harvard helsin hilton hobbit holland hollywood jesus jordan kabul kandahar karl kazan koran " +
  "lenin london madrid malta marx medina milan milton monaco mordor morgan morden moria moskv " +
  "narnia narvik nevad norden pakistan paris quran riven rohan roman russ samar sandvik santa " +
  "satan sauron selma serbia sparta stalin stanford stanley sudan swed syria talib tatar tehran " +
  "texas thor torah trump valhal venice verdun verona walden warsaw welsh westeros wilson yemen";

/** Unfit as a whole name, or as the stem of one. */
const EVERYDAY =
  "bad ball ban band bar bard barn bed bell belly best better bill bin bold born bull " +
  "burn bus call can car card cell cold corn cull dad dead den dill dim din dinner doll dull dust " +
  "fall far fast fell fill film fin fist fold for fun fur fund gall gas gold gum gun ham hand hard " +
  "hen her hill him hold hum human kid kin kind king lard last letter list lord lost lust mad mall man " +
  "men mild mill mom mum must nest nor nun pan pen pest pill pin pull pun ram ran rest rim rum run " +
  "sad sand sell send sin sir six son still sum sun tall tan tax tell ten than them then thin " +
  "till tin ton van wall war well west when will win wind winner worn";

const anyOf = (words: string): string => `(?:${words.replaceAll(" ", "|")})`;

const UNFIT = new RegExp(
  [
    anyOf(RUDE),
    `^${anyOf(FAMOUS)}`,
    `^${anyOf(EVERYDAY)}$`,
    // A letter three times, a stutter, four consonants, or three vowels.
    "(.)\\1\\1|(..)\\2|[^aeiouyh]{4}|[^aeiouy]{5}|[aeiou]{3}|yy|ii|wu|[^aeiouy]h[^aeiouy]h",
  ].join("|"),
);

export function isUnfit(word: string): boolean {
  return UNFIT.test(word.toLowerCase());
}
