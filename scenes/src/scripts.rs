//! The letters of the scripts that scenes are set in.

use fastrand::Rng;

use crate::chance::Draws;

/// 0 to 9.
pub const DIGITS: &str = "0123456789";
/// A to Z.
pub const UPPERCASE: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// a to z.
pub const LOWERCASE: &str = "abcdefghijklmnopqrstuvwxyz";
/// The Russian capitals.
pub const CYRILLIC: &str = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ";
/// The Greek capitals.
pub const GREEK: &str = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ";
/// Capitals that western and northern European languages add to the Latin ones.
const WESTERN: &str = "ÀÁÂÃÄÅÆÇÈÉÊËÍÎÏÑÓÔÕÖØÚÜ";
/// Those of central and eastern European languages.
const EASTERN: &str = "ĂĄĆČĎĘĚĞİŁŃŇŐŘŚŞŠŤŮŰÝŹŻŽĀĒĪŪĖ";

/// What German, Swedish, Danish, Spanish, Portuguese, Polish, French, Czech, Hungarian and Turkish add
/// to A to Z.
pub const LANGUAGES: [&str; 10] = [
    "ÄÖÜ",
    "ÅÄÖ",
    "ÅÆØ",
    "ÁÉÍÑÓÚ",
    "ÁÂÃÇÉÊÍÓÔÕÚ",
    "ĄĆĘŁŃÓŚŹŻ",
    "ÀÂÇÈÉÊËÎÏÔÙÛ",
    "ÁČĎÉĚÍŇŘŠŤŮÝŽ",
    "ÁÉÍÓÖŐÚÜŰ",
    "ÇĞİÖŞÜ",
];

/// Scripts that no reader knows. Their letters that pass for Latin ones are left out.
pub(crate) const FOREIGN: [&str; 7] = [
    "אבגדהזטכלמנעפצקרשת",
    "بتثجحخدذزسشصضطظعغفقكلمني",
    "あいうえおかきけこさすせそたちつてとなにぬねはふほまみむめもやゆよらるれわをんアウオカキサシスセタチツテナネホマミモヤヨラリルワン",
    "日本語学校先生水火木金山川花鳥風月雨空海道車電気時間東西南北春夏秋冬食飲見聞読書話家国",
    "가나다라마바사아자차카타파하고노도로모보소오조한글말국민운동장김정",
    "აბგდევზთკლმნპჟრსტუფქღყშჩცძწჭხჯჰ",
    "అఆఇఈఉఎఒకఖగఘచజటడతదనపబమయరలవశసహഅആഇഉകഖചജണതദനപമയലവശസഹ",
];

/// Whether a letter belongs to a script that no reader knows.
pub fn is_foreign(letter: char) -> bool {
    FOREIGN.iter().any(|script| script.contains(letter))
}

/// Any letter beyond the plain Latin ones. Those with shapes of their own come most often.
pub(crate) fn rare_letter(rng: &mut Rng) -> char {
    let (letters, small) = match rng.u8(..100) {
        0..18 => (WESTERN, 0.3),
        18..28 => (EASTERN, 0.3),
        28..30 => ("ÆØŁß", 0.4),
        30..60 => ("БГДЖЗИЙЛПУФЦЧШЩЪЫЬЭЮЯЄ", 0.2),
        60..64 => (CYRILLIC, 0.7),
        64..66 => ("бфЁЇ", 0.0),
        66..75 => ("ΓΔΘΛΞΠΣΥΦΨΩ", 0.0),
        75..89 => ("αβγδεζηθικλμξπρσςτυφχψω", 0.0),
        _ => (*rng.pick(&FOREIGN), 0.0),
    };
    let letter = rng.character(letters);
    if rng.chance(small) { letter.to_lowercase().next().unwrap_or(letter) } else { letter }
}
