#![no_main]

#[allow(dead_code)]
#[path = "../../../ptx-macros/src/syntax/template.rs"]
mod template;

use template::{Name, Piece, Style};

fn print(pieces: &[Piece]) -> String {
    let name = |Name { field, part, .. }: &Name| match part {
        Some(part) => format!("r#{field}.r#{part}"),
        None => format!("r#{field}"),
    };
    let escape = |c: char| match c {
        '<' => "<lt>".to_string(),
        '>' => "<gt>".to_string(),
        _ => c.to_string(),
    };
    let piece = |piece: &Piece| match piece {
        Piece::Text(text) => text.chars().map(escape).collect(),
        Piece::Mnemonic => "<self>".to_string(),
        Piece::Field(field, Style::Plain) => format!("<{}>", name(field)),
        Piece::Field(field, Style::Dotted) => format!(".<{}>", name(field)),
        Piece::Field(field, Style::List) => format!("<{}*>", name(field)),
        Piece::Field(field, Style::Format(format)) => format!("<{}:{}>", name(field), format.spec),
        Piece::Group(field, inner) => format!("<{}?{}>", name(field), print(inner)),
        Piece::Optional { is_printed: true, pieces } => format!("<?{}>", print(pieces)),
        Piece::Optional { pieces, .. } => format!("<!{}>", print(pieces)),
    };
    pieces.iter().map(piece).collect()
}

libfuzzer_sys::fuzz_target!(|text: &str| match template::parse(text) {
    Ok(pieces) => {
        let printed = print(&pieces);
        assert_eq!(print(&template::parse(&printed).expect("it was printed")), printed);
    }
    Err(mistakes) => {
        assert!(!mistakes.is_empty());
        for mistake in mistakes {
            assert!(mistake.at.end <= text.len() && mistake.shown_in(text).contains('^'));
        }
    }
});
