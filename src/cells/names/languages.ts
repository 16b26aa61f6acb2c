// The sounds that names are made of. A map speaks one dialect: part of one of these languages.
import type { Random } from "../../core/random.ts";

/** What a town stands by, which its name may tell. */
export type Setting =
  | "mouth"
  | "river"
  | "coast"
  | "lake"
  | "forest"
  | "hills"
  | "mountain"
  | "marsh"
  | "plain";

type Sound = "onsets" | "vowels" | "middles" | "codas" | "tails";
type Ending = "realm" | "mouth" | "river" | "coast" | "forest" | "hills" | "marsh" | "plain";

/**
 * A stem is an onset, a vowel and a coda. A longer word has a middle in place of the coda, and then
 * a tail. A sound that is listed twice is twice as common.
 */
export type Dialect = Record<Sound | Ending, string[]>;

const LANGUAGES: Record<keyof Dialect, string>[] = [
  { // After the English shires.
    onsets: "b br c c cr d dr f g gr h h k l m m n p r s st sw t th tr w w wh y",
    vowels: "a a a e e e i i o o u",
    middles: "ld lv mb nd rl rn rv rd ss ll nn th lm rr nw v r l",
    codas: "l ld lm m n nd r rl rn rd sk st th ll",
    tails: "en er el ow ey am in et on ard",
    realm: "land mark shire mere ia wold march",
    mouth: "mouth fleet hithe",
    river: "ford bridge wade brook beck",
    coast: "haven wick ness sea strand port",
    forest: "holt hurst shaw den ley",
    hills: "bury fell combe dale edge howe",
    marsh: "fen moss carr ey",
    plain: "ton ham stead by worth thorpe field stow",
  },
  { // After the fjords.
    onsets: "b br d dr f fj g gr h h hr j k kv l m n r s sk sn st sv t th tr v v",
    vowels: "a a a e e i o o u y ei au",
    middles: "ld lv nd ng rn rv sk st gn ll nn kk rd lm fn",
    codas: "l ld lm m n nd ng r rn rd sk st v g",
    tails: "a en ar ir ur e in und ing el",
    realm: "mark heim land gard rike mor",
    mouth: "os oyri mynne",
    river: "vad bru foss sund",
    coast: "vik havn nes vaag sand",
    forest: "skog lund ved holt",
    hills: "fjell berg dal haug borg",
    marsh: "myr mose kjarr",
    plain: "by stad tun heim torp set vang",
  },
  { // After the western hills.
    onsets: "b br c c cr d dr g gl gw gw ll l m m n p p r rh t t tr",
    vowels: "a a e e e i o o y y ae ei",
    middles: "dr dw l ll n nn r rw rn th v nw lw ng rr",
    codas: "dd l ll n n r rn th s ch nt",
    tails: "yn an en eth ach wy og ion ys el or",
    realm: "edd ion wys or ydd iog",
    mouth: "aber inver genau",
    river: "ryd bont nant avon",
    coast: "porth mor traeth ros",
    forest: "goed gelli lwyn",
    hills: "vryn dun graig van",
    marsh: "gors wern waun",
    plain: "dre lan vaes gaer vod",
  },
  { // After the warm coasts.
    onsets: "b br c c d f fl g l l m m n p pr r s s t tr v v z",
    vowels: "a a a e e e i o o u",
    middles: "l ll lv m nd nt nz r rr rb rd rv sc ss st v br",
    codas: "l l n n r r s nt rd",
    tails: "a o ia ana ino ella era ona es ero isa",
    realm: "ia ara enza oria ania agna ese",
    mouth: "foce boca riva",
    river: "ponte vado rio",
    coast: "porto mare cala marina",
    forest: "selva bosco leto",
    hills: "monte rocca serra colle",
    marsh: "lama pado canna",
    plain: "villa campo ano ena ola ate",
  },
  { // After the great plains.
    onsets: "b br d dr dv g gr k kr l m m n p r s sl st sv t v v vl z zh",
    vowels: "a a e e i o o o u",
    middles: "l ln d dr m n r rn rv sh st sn v z zd br",
    codas: "d l m n r sh st v z",
    tails: "a ava ina ets ik ov en ana ya ich el",
    realm: "ia avia esia ovia ensk ania",
    mouth: "ustye liman usk",
    river: "brod most rech",
    coast: "mor breg pristan",
    forest: "bor les dub gai",
    hills: "gora holm kamen vrh",
    marsh: "blato luga moch",
    plain: "ovo grad itsa in pol sk ets",
  },
  { // After the caravan roads.
    onsets: "b d f h h j k kh kh m m n q r s sh sh t t y z z",
    vowels: "a a a a e i i u u o",
    middles: "b d hr l m mr n r rz rm sh shk z lk nd sm",
    codas: "b d l m n r r sh z th",
    tails: "a an ir un ah im ar esh ad iya ut",
    realm: "an istan ara esh ria and",
    mouth: "shatt dahan sar",
    river: "rud pul ab",
    coast: "bandar mina ras",
    forest: "bagh dar gul",
    hills: "kuh tepe dagh tal",
    marsh: "hor nay sab",
    plain: "abad kand kent shahr deh an",
  },
  { // After the lake country.
    onsets: "h h j k k k l l m n p r s s t t v v",
    vowels: "a a e i o u ai au ei uo",
    middles: "l ll lm lv m n nn nt r rv rm sk st v hm hk",
    codas: "l n n r s t",
    tails: "a i o e u ala anen ava ari ema",
    realm: "maa ola ia anta ela mo",
    mouth: "suu nisu lahti",
    river: "joki koski silta",
    coast: "ranta niemi lahti salmi",
    forest: "salo korpi lehto",
    hills: "vaara harju vuori",
    marsh: "suo neva luhta",
    plain: "la sto linna nummi pelto",
  },
];

/** The part of its language's onsets and middles that a dialect keeps. */
const KEPT = 0.7;

export function chooseDialect(random: Random): Dialect {
  // The first is the easiest to say at an English-speaking table, so it has three chances.
  const language = LANGUAGES[Math.max(0, random.below(LANGUAGES.length + 2) - 2)];
  return Object.fromEntries(
    Object.entries(language).map(([part, written]) => {
      const all = random.shuffle(written.split(" "));
      const isThinned = part === "onsets" || part === "middles";
      return [part, isThinned ? all.slice(0, Math.ceil(KEPT * all.length)) : all];
    }),
  ) as Dialect;
}
