public enum Key: Hashable, Sendable, ExpressibleByUnicodeScalarLiteral {
    case character(Unicode.Scalar)
    /// Ctrl with a lowercase letter.
    case control(Unicode.Scalar)
    case up, down, left, right, home, end, pageUp, pageDown
    case enter, escape, tab, backTab, backspace, delete

    public init(unicodeScalarLiteral scalar: Unicode.Scalar) { self = .character(scalar) }
}

/// Something the user did.
public enum Input: Hashable, Sendable {
    case key(Key)
    /// Pasted text, which is never read as commands.
    case paste(String)
    /// The mouse wheel; positive is down.
    case scroll(Int, at: Point)
    case click(Point)
    case resize(Size)
}
