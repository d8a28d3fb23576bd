//! Every theme can be read, on dark and on light backgrounds.

use ratatui::style::Color;

use super::player::PLAIN;
use crate::rules::{Element, Named};
use crate::ui::settings::{Colours, Palette};
use crate::ui::theme::{HOTTEST, Rgb, TextColour, Theme, Tint};

/// WCAG's least contrast for text, and for bold text and symbols.
pub const TEXT: f64 = 4.5;
const SYMBOLS: f64 = 3.0;

/// Red, green and blue in linear light.
fn linear(color: Color) -> [f64; 3] {
    let Rgb(red, green, blue) = match color {
        Color::Rgb(red, green, blue) => Rgb(red, green, blue),
        Color::Indexed(index) => Rgb::of_index(index),
        other => panic!("{other} has no known luminance"),
    };
    [red, green, blue].map(|channel| match f64::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    })
}

fn weighted(weights: [f64; 3], values: [f64; 3]) -> f64 {
    weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
}

fn luminance(color: Color) -> f64 {
    weighted([0.2126, 0.7152, 0.0722], linear(color))
}

/// Dark and light, in both palettes, at each of these depths.
pub fn themes(depths: &[Colours]) -> Vec<Theme> {
    let looks = Palette::ALL.iter().flat_map(|&palette| [false, true].map(|light| Theme { palette, light, ..PLAIN }));
    looks.flat_map(|look| depths.iter().map(move |&colours| Theme { colours, ..look })).collect()
}

pub fn contrast(first: Color, second: Color) -> f64 {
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

/// Each ink that falls short on one of these backgrounds, in the themes that have tints.
fn faint(inks: &[TextColour], tints: &[Tint], least: f64) -> Vec<String> {
    let mut faults = Vec::new();
    for theme in themes(&[Colours::TrueColour, Colours::Indexed]) {
        for (&tint, &ink) in tints.iter().flat_map(|tint| inks.iter().map(move |ink| (tint, ink))) {
            let contrasts = (0..3).map(|shade| contrast(theme.text_colour(ink), theme.shaded(tint, shade)));
            let worst = contrasts.fold(21.0, f64::min);
            faults.extend((worst < least).then(|| format!("{theme:?}: {ink:?} on {tint:?} is {worst:.2}")));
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
    let faults = faint(&text_inks(), &[Tint::Page, Tint::Panel], TEXT);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn element_letters_are_legible_on_everything_that_they_are_written_on() {
    let mut faults = Vec::new();
    for element in Element::all() {
        let grounds = [Tint::Friend, Tint::Foe, Tint::Selected, Tint::Marked, Tint::Sign(element)];
        faults.extend(faint(&[TextColour::Of(element)], &grounds, TEXT));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn marks_are_legible_on_the_tiles_that_they_lie_on() {
    use TextColour::{Bad, Dim, Gold, Good, Of, Text, Warning};
    let faults = [
        faint(&text_inks(), &[Tint::Home, Tint::Away, Tint::Friend, Tint::Foe, Tint::Selected, Tint::Marked], SYMBOLS),
        faint(&[Text], &[Tint::Heat(HOTTEST), Tint::HealingHeat(HOTTEST), Tint::Flash(Element::Lightning)], SYMBOLS),
        faint(&[Warning], &[Tint::Reach, Tint::LongReach], SYMBOLS),
        faint(&[Good, Gold, Bad], &[Tint::Healing], SYMBOLS),
        faint(&[Of(Element::Fire)], &[Tint::Lava], SYMBOLS),
        faint(&[Dim], &[Tint::Rock], SYMBOLS),
    ]
    .concat();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// How far apart two colours are in Oklab, to whichever of the two red-green blindnesses confuses them more. The
/// simulation is that of Machado, Oliveira and Fernandes (2009), at full severity.
fn distance_without_red_or_green(first: Color, second: Color) -> f64 {
    const PROTANOPIA: [[f64; 3]; 3] = [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]];
    const DEUTERANOPIA: [[f64; 3]; 3] = [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]];
    const CONES: [[f64; 3]; 3] = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]];
    const OKLAB: [[f64; 3]; 3] = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];
    let distance = |blindness: [[f64; 3]; 3]| {
        let [first, second] = [first, second].map(|color| {
            let seen = blindness.map(|row| weighted(row, linear(color)).clamp(0.0, 1.0));
            let cones = CONES.map(|row| weighted(row, seen).cbrt());
            OKLAB.map(|row| weighted(row, cones))
        });
        first.iter().zip(second).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
    };
    distance(PROTANOPIA).min(distance(DEUTERANOPIA))
}

#[test]
fn only_the_red_green_palette_keeps_sides_and_elements_apart_for_the_colour_blind() {
    /// About three times the smallest difference that can be noticed.
    const CLEARLY_APART: f64 = 0.06;
    for theme in themes(&[Colours::TrueColour, Colours::Indexed]) {
        let ink = |colour: TextColour| theme.text_colour(colour);
        let mut pairs =
            vec![(ink(TextColour::Good), ink(TextColour::Bad)), (theme.tint(Tint::Friend), theme.tint(Tint::Foe))];
        for element in Element::all() {
            let earlier = Element::all().take_while(|&other| other != element);
            pairs.extend(earlier.map(|other| (ink(TextColour::Of(element)), ink(TextColour::Of(other)))));
        }
        let nearest = pairs.iter().map(|&(a, b)| distance_without_red_or_green(a, b)).fold(1.0, f64::min);
        assert_eq!(nearest >= CLEARLY_APART, theme.palette == Palette::RedGreen, "{theme:?}: {nearest:.3}");
    }
}

#[test]
fn the_two_halves_differ_in_every_shade() {
    for theme in themes(&[Colours::TrueColour, Colours::Indexed]) {
        assert!((0..3).all(|shade| theme.shaded(Tint::Home, shade) != theme.shaded(Tint::Away, shade)), "{theme:?}");
    }
}

#[test]
fn the_environment_tells_the_colours_and_the_glyphs() {
    let cases = [
        ("TERM=xterm-256color", Colours::Indexed, false),
        ("TERM=vte-256color", Colours::Indexed, false),
        ("TERM=vt100", Colours::None, true),
        ("TERM=linux", Colours::Basic, true),
        ("TERM=linux-16color", Colours::Basic, true),
        ("TERM=screen COLORTERM=truecolor", Colours::Indexed, false),
        ("TERM=xterm-256color COLORTERM=truecolor STY=1.pts", Colours::Indexed, false),
        ("TERM=screen-256color COLORTERM=truecolor TMUX=/t,1,0", Colours::TrueColour, false),
        ("TERM=xterm LANG=ja_JP.UTF-8", Colours::Basic, true),
        ("TERM=xterm LANG=zh_TW.utf8", Colours::Basic, true),
        ("TERM=xterm LANG=kok_IN.UTF-8", Colours::Basic, false),
    ];
    for (environment, colours, ascii) in cases {
        let variable = |name: &str| environment.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
        let theme = Theme::detect(|name| variable(name).map(String::from));
        assert_eq!((theme.colours, theme.ascii), (colours, ascii), "{environment}");
    }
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
    for theme in themes(&[Colours::TrueColour, Colours::Indexed, Colours::Basic]) {
        let inks: Vec<Color> = Element::all().map(|element| theme.text_colour(TextColour::Of(element))).collect();
        assert!((1..inks.len()).all(|index| !inks[..index].contains(&inks[index])), "{theme:?}: {inks:?}");
    }
}
