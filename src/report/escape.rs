//! Makes a user's text safe to show.

/// Spells out the characters that could drive a terminal, reorder text or break XML. Line feeds stay.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for symbol in text.chars() {
        match symbol {
            '\n' => safe.push(symbol),
            _ if symbol.is_control() => safe += &format!("\\x{:02x}", symbol as u32),
            '\u{200B}'
            | '\u{200E}'
            | '\u{200F}'
            | '\u{2028}'..='\u{202E}'
            | '\u{2066}'..='\u{2069}'
            | '\u{FEFF}'
            | '\u{FFFE}'
            | '\u{FFFF}' => safe.extend(symbol.escape_unicode()),
            _ => safe.push(symbol),
        }
    }
    safe
}
