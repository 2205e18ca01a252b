/// How a cell looks. The background is always the terminal's own, so that light and dark themes both work.
public struct Style: Hashable, Sendable {
    public enum Color: UInt8, CaseIterable, Sendable {
        case text, gray, red, orange, green, teal, blue, purple
    }

    public var color: Color
    public var isBold: Bool = false
    public var isUnderlined: Bool = false
    public var isReversed: Bool = false

    public init(_ color: Color = .text) { self.color = color }

    public static let plain: Style = Style()
    /// For what matters less than the text around it.
    public static let faint: Style = Style(.gray)

    /// A key of JSON.
    public static let key: Style = Style(.blue)
    /// A string of JSON.
    public static let string: Style = Style(.green)
    /// A number of JSON.
    public static let number: Style = Style(.teal)
    /// A word of JSON, such as `true`.
    public static let literal: Style = Style(.purple)

    public var bold: Style { with(\.isBold) }
    public var underlined: Style { with(\.isUnderlined) }
    public var reversed: Style { with(\.isReversed) }

    private func with(_ attribute: WritableKeyPath<Style, Bool>) -> Style {
        var style = self
        style[keyPath: attribute] = true
        return style
    }
}
