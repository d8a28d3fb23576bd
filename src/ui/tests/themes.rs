//! Every theme can be read, on dark and on light backgrounds.

use ratatui::style::Color;

use super::player::PLAIN;
use crate::rules::{Element, Named};
use crate::ui::settings::Colours;
use crate::ui::theme::{HOTTEST, Rgb, TextColour, Theme, Tint};

/// WCAG's least contrast for text, and for bold text and symbols.
const TEXT: f64 = 4.5;
const SYMBOLS: f64 = 3.0;

fn luminance(color: Color) -> f64 {
    let Rgb(red, green, blue) = match color {
        Color::Rgb(red, green, blue) => Rgb(red, green, blue),
        Color::Indexed(index) => Rgb::of_index(index),
        other => panic!("{other} has no known luminance"),
    };
    let linear = |channel: u8| match f64::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    };
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
}

fn contrast(first: Color, second: Color) -> f64 {
    let [first, second] = [first, second].map(|color| luminance(color) + 0.05);
    first.max(second) / first.min(second)
}

fn text_inks() -> Vec<TextColour> {
    use TextColour::{Bad, Dim, Foe, Friend, Gold, Good, Key, Mana, Shield, Text, Warning};
    [Text, Dim, Key, Gold, Good, Bad, Warning, Mana, Shield, Friend, Foe]
        .into_iter()
        .chain(Element::all().map(TextColour::Of))
        .collect()
}

/// Each text colour that falls short on one of these backgrounds, in the themes that paint their own.
fn faint(tints: &[Tint], shades: u8, least: f64) -> Vec<String> {
    let mut faults = Vec::new();
    for (colours, light) in
        [Colours::TrueColour, Colours::Indexed].into_iter().flat_map(|depth| [(depth, false), (depth, true)])
    {
        let theme = Theme { colours, light, ..PLAIN };
        for (&tint, colour) in tints.iter().flat_map(|tint| text_inks().into_iter().map(move |colour| (tint, colour))) {
            let worst = (0..shades)
                .map(|shade| contrast(theme.text_colour(colour), theme.shaded(tint, shade)))
                .fold(21.0, f64::min);
            if worst < least {
                faults.push(format!(
                    "{} {}: {colour:?} on {tint:?} is {worst:.2}",
                    colours.name(),
                    if light { "light" } else { "dark" }
                ));
            }
        }
    }
    faults
}

#[test]
fn the_measure_of_contrast_is_wcags() {
    assert_eq!(contrast(Color::Rgb(0, 0, 0), Color::Rgb(255, 255, 255)).round(), 21.0);
    assert_eq!((contrast(Color::Rgb(0x76, 0x76, 0x76), Color::Rgb(255, 255, 255)) * 100.0).round(), 454.0);
}

#[test]
fn text_is_legible_on_the_page_and_on_panels() {
    let faults = faint(&[Tint::Page, Tint::Panel], 1, TEXT);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn tokens_and_marks_are_legible_on_every_tile_and_selection() {
    use Tint::{Away, Cursor, Foe, Friend, Healing, HealingHeat, Heat, Home, LongReach, Marked, Reach, Rock, Selected};
    let tiles =
        [Home, Away, Friend, Foe, Cursor, Reach, LongReach, Marked, Rock, Healing, Heat(HOTTEST), HealingHeat(HOTTEST)];
    let faults = [faint(&tiles, 3, SYMBOLS), faint(&[Selected], 1, SYMBOLS)].concat();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn sixteen_colours_avoid_those_that_palettes_put_near_the_background() {
    for (light, hidden) in [(false, &[0, 4][..]), (true, &[7, 10, 11, 14, 15])] {
        let theme = Theme { colours: Colours::Basic, light, ..PLAIN };
        for colour in text_inks() {
            assert!(
                !hidden.iter().any(|&index| theme.text_colour(colour) == Color::Indexed(index)),
                "{colour:?}, light: {light}"
            );
        }
    }
}

#[test]
fn each_element_has_a_colour_of_its_own_in_every_theme() {
    for colours in [Colours::TrueColour, Colours::Indexed, Colours::Basic] {
        for theme in [false, true].map(|light| Theme { colours, light, ..PLAIN }) {
            let inks: Vec<Color> = Element::all().map(|element| theme.text_colour(TextColour::Of(element))).collect();
            assert!((1..inks.len()).all(|index| !inks[..index].contains(&inks[index])), "{theme:?}: {inks:?}");
        }
    }
}
