// What a made-up name must not happen to be: rude, famous, an everyday word, or hard to say.

/** Unfit anywhere in a name. */
const RUDE =
  "anal anus arse ass ballo barf bastar bimb bitch boll boner boob bugg bum bung burp butt caca " +
  "cack cazz chink clit cock coit cojon condom coon crap crotch culo cum cun dago damn dick dik " +
  "dild dong dung dyke fag fann fart fck feces feck fetus figa filth fitt fuc fuk gash gimp " +
  "girl gonad gook gyp hell herpe hitl homo horn huora incest jap jew jihad jiz kaka kike kill " +
  "kkk kuk kunt kurv kusi labia lesb merd milf mold molest mong moron muff mull murd mutil nast " +
  "nazi neg nig nipp nob nonc nude orgas orgy paki pask pedo pee penis perse perv pezd phall " +
  "pimp pis pizd pizz poo porn pox prick pub pudend puss puta queer rape rect retar runk scat " +
  "scrot semen sex shag shat shit skank skit slag slav slut smeg smut snatch snot sodom spaz " +
  "sperm spic spunk strip suck suka tard terd terror test tit toss trann turd twat urin uter " +
  "vag vitt vomi vulv wank wetb whor willy wog womb wop yid zhop";

/** Unfit as the start of a name: real places, people and gods, and those of well-known tales. */
const FAMOUS =
  "afghan alaska albania allah arden armenia austria avalon berlin bosnia boston brandon bremen " +
  "bristol bulgar burma burton camden canad carthag catan corona dallas danmark darwin denmark " +
  "denver devon dorne dover dublin estonia fenway finland finnmark gondor gotham halden hamas " +
  "hamburg haram harlem harvard hasan havana helsin hilton hobbit holland hollywood inari india " +
  "iran iraq isis islam israel italia jesus jordan kabul kandahar karl kazan koran kosovo " +
  "krakov latvia leiria lenin libya london madrid malta marx medina mekka milan milton moldavia " +
  "monaco moravia morden mordor morgan moria moskv murder narnia narvik nevad nokia norden " +
  "norway osaka osama pakistan paris persia polan pravda quran ramad riven rohan roman rosetta " +
  "russ sahara salem samar sandvik santa sarin satan sauron savona selma serbia siberia skyrim " +
  "somal sparta stalin stanford stanley sudan swed syria talib taliban tamriel tatar tehran " +
  "tesla texas thor tirana torah toyota trump valhal venice verden verdun verona vienna volvo " +
  "walden walmar warsaw welsh westeros wilson wotan yemen zelda";

/** Unfit as a whole name, or as the stem of one. */
const EVERYDAY =
  "after bad ball ban banana band bar bard barn barren batter bed bell belly best better bill " +
  "bin bitter bold border born bull burden burn bus butter call can cannon car card cell cold " +
  "collar common corn cull dad darling dead demo den dill dim din dinner doll dollar dull dum " +
  "dust fall fallen far fast fell fellow fill film fin fist fold for fun fund fur gall garden " +
  "gas gold gum gun gutter ham hammer hand hard harden hen her hidden hill him hold holder " +
  "hollow hum human instead kid kin kind king kitten ladder lard last lesson letter list litter " +
  "lord lost lust mad madden mall man manner marker matter mellow men mild mill mom morning mum " +
  "must mutter nest nor nun pan pardon pen pest pill pin pull pun ram ran rest rim rotten rubber " +
  "rum run runner sad sadden salsa sand sell seller send silver sin sinner sir six son still " +
  "sudden sum summer sun tall tan tax tell teller ten than them then thin till tin ton van wall " +
  "war warden well west when will willow win wind winner worn yellow";

const anyOf = (words: string): string => `(?:${words.replaceAll(" ", "|")})`;

const UNFIT = new RegExp(
  [
    anyOf(RUDE),
    `^${anyOf(FAMOUS)}`,
    `^${anyOf(EVERYDAY)}$`,
    // A letter three times, a stutter, four consonants, or three vowels.
    "(.)\\1\\1|(..)\\2|[^aeiouyh]{4}|[^aeiouy]{5}|[aeiou]{3}|yy|ii|wu|[^aeiouy]h[^aeiouy]h",
    // One consonant four times, or at the start of three syllables.
    "([^aeiouy])(?:.*\\3){3}|([^aeiouy])(?:.+\\4[aeiouy]){2}",
  ].join("|"),
);

export function isUnfit(word: string): boolean {
  return UNFIT.test(word.toLowerCase());
}
