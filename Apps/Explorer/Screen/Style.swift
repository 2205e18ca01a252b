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

    public var bold: Style { with(\.isBold) }
    public var underlined: Style { with(\.isUnderlined) }
    public var reversed: Style { with(\.isReversed) }

    private func with(_ attribute: WritableKeyPath<Style, Bool>) -> Style {
        var style = self
        style[keyPath: attribute] = true
        return style
    }
}
