//! Where the letters of other keyboard layouts lie on a US keyboard, so that nobody has to switch layouts to play.

use crate::ui::input::Key;

/// A layout's characters, and the US keys in the same places. Where two layouts disagree, the earlier one counts.
const LAYOUTS: &[(&str, &str)] = &[
    // Russian, and where Ukrainian, Belarusian and Serbian differ from it.
    ("йцукенгшщзхъфывапролдячсмитьбю", "qwertyuiop[]asdfghjklzxcvbnm,."),
    ("іїўљњ", "s]oqw"),
    // Greek.
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    // Hebrew.
    ("קראטוןםפשדגכעיחלךזסבהנמצתץ", "ertyuiopasdfghjklzxcvbnm,."),
    // Arabic, with its digits.
    ("ضصثقفغعهخحشسيبلاتنمئءؤرىة", "qwertyuiopasdfghjklzxcvnm"),
    ("١٢٣٤٥٦٧٨٩٠", "1234567890"),
    // Korean.
    ("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ", "qwertyuiopasdfghjklzxcvbnm"),
    // The unshifted digit row in French and Belgian.
    ("&é\"'(-è_çà§", "12345678906"),
    // The same in Czech and Slovak. Their 1 is `+`, which here would buy a card for a key meant to speed up a fight.
    ("ěščřžýáíľť", "2345678925"),
];

/// The distance in Unicode from an ASCII character to the full-width form that East Asian input methods send.
const FULL_WIDTH: u32 = 0xfee0;

/// The key in the same place on a US keyboard, if `key` is from another layout.
pub fn in_us_layout(key: Key) -> Option<Key> {
    let Key::Char(typed) = key.folded() else { return None };
    if ('！'..='～').contains(&typed) {
        return char::from_u32(u32::from(typed) - FULL_WIDTH).map(Key::Char);
    }
    let mut pairs = LAYOUTS.iter().flat_map(|(theirs, us)| theirs.chars().zip(us.chars()));
    pairs.find(|&(theirs, _)| theirs == typed).map(|(_, us)| Key::Char(us))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_character_of_a_layout_has_a_place() {
        for (theirs, us) in LAYOUTS {
            assert_eq!(theirs.chars().count(), us.len(), "{theirs}");
        }
    }
}
