/// A line of text in several styles.
public struct Line: Hashable, Sendable, ExpressibleByStringInterpolation {
    public struct Span: Hashable, Sendable {
        public var text: String
        public var style: Style
    }

    public private(set) var spans: [Span] = []

    public init() {}
    public init(_ text: String, _ style: Style = .plain) { append(text, style) }
    public init(stringLiteral text: String) { self.init(text) }

    public var text: String { spans.map(\.text).joined() }
    public var columns: Int { spans.reduce(0) { $0 + $1.text.columns } }

    public mutating func append(_ text: String, _ style: Style = .plain) {
        if text.isEmpty { return }
        if spans.last?.style == style {
            spans[spans.count - 1].text += text
        } else {
            spans.append(Span(text: text, style: style))
        }
    }

    public static func += (line: inout Line, more: Line) {
        for span in more.spans { line.append(span.text, span.style) }
    }

    public static func + (line: Line, more: Line) -> Line {
        var line = line
        line += more
        return line
    }

    /// The line, cut and ended with an ellipsis if it is wider than `width`.
    public func truncated(to width: Int) -> Line {
        var line = Line()
        var room = width
        for (index, span) in spans.enumerated() {
            var part = span.text.truncated(to: room)
            let isCut = part != span.text || (part.columns == room && index < spans.count - 1)
            if isCut { part = room > 0 ? span.text.prefix(columns: room - 1) + "…" : "" }
            line.append(part, span.style)
            room -= part.columns
            if isCut { break }
        }
        return line
    }

    /// The line without its first `count` columns, for scrolling sideways.
    public func dropping(columns count: Int) -> Line {
        var line = Line()
        var left = count
        for span in spans {
            var rest = span.text.unicodeScalars[...]
            while left > 0, let scalar = rest.popFirst() { left -= scalar.columns }
            if left < 0 { line.append(String(repeating: " ", count: -left), span.style) }
            left = max(0, left)
            line.append(String(rest), span.style)
        }
        return line
    }

    /// Breaks at line feeds, and at spaces where it can. Continued lines keep the indentation, plus `hanging`.
    public func wrapped(to width: Int, hanging: Int = 0) -> [Line] {
        typealias Piece = (scalar: Unicode.Scalar, style: Style)
        func line(_ pieces: ArraySlice<Piece>, indent: Int) -> Line {
            var line = Line(String(repeating: " ", count: indent))
            for piece in pieces { line.append(String(piece.scalar), piece.style) }
            return line
        }
        let pieces: [Piece] = spans.flatMap { span in
            span.text.unicodeScalars.map { ($0 == "\t" ? " " : $0, span.style) }
        }
        var lines: [Line] = []
        for var rest in pieces.split(omittingEmptySubsequences: false, whereSeparator: { $0.scalar == "\n" }) {
            if rest.last?.scalar == "\r" { rest.removeLast() }
            let margin = rest.prefix { $0.scalar == " " }.count
            var indent = 0
            repeat {
                var used = indent
                let overflow = rest.firstIndex { piece in
                    used += piece.scalar.columns
                    return used > width
                }
                var end = overflow ?? rest.endIndex
                if let overflow {
                    // A space within the first quarter would leave the line nearly empty.
                    let earliest = rest.startIndex + (indent == 0 ? margin : 0) + width / 4
                    if let space = rest[...overflow].lastIndex(where: { $0.scalar == " " }), space > earliest {
                        end = space
                    }
                    end = max(rest.startIndex + 1, end)
                }
                lines.append(line(rest[..<end], indent: indent))
                rest = rest[end...].drop { $0.scalar == " " }
                indent = max(0, min(margin + hanging, width / 2))
            } while !rest.isEmpty
        }
        return lines
    }
}
