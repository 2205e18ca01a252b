import Libretto
import LibrettoPlumbing

extension ArgumentList {
    /// The option's value as `read` makes it. `nil` from `read` is wrong usage.
    func value<Value>(_ option: Option, expecting expected: String, _ read: (String) -> Value?) throws -> Value? {
        guard let text = self[option] else { return nil }
        guard let value = read(text) else { throw Failure.usage("--\(option.rawValue) needs \(expected).") }
        return value
    }

    func integer(_ option: Option, in range: ClosedRange<Int>) throws -> Int? {
        let bounds = range.upperBound == .max ? "\(range.lowerBound) up" : "\(range.lowerBound) to \(range.upperBound)"
        return try value(option, expecting: "a whole number from \(bounds)") {
            Int($0).flatMap { range ~= $0 ? $0 : nil }
        }
    }

    func duration(_ option: Option) throws -> Duration? {
        try value(option, expecting: "a number of seconds above 0, such as 0.5") { text in
            Double(text).flatMap { $0 > 0 && $0.isFinite ? .seconds(min($0, 1e9)) : nil }
        }
    }

    func size(_ option: Option) throws -> Int? {
        try value(option, expecting: "a size above 0, such as 4096, 500KB or 10MB", ByteSize.parse)
    }

    /// As it was typed, since a URL would lose a final slash.
    func path(_ option: Option) throws -> String? {
        try value(option, expecting: "the name of a file") { $0.isEmpty ? nil : $0 }
    }

    func file(_ option: Option) throws -> URL? {
        try path(option).map { URL(filePath: $0).absoluteURL }
    }

    /// As in curl: `Name: value` sends it, `Name;` sends it empty, and `Name:` sends nothing.
    func headers() throws -> HTTPHeaders {
        var headers = HTTPHeaders()
        for text in values(of: .header) {
            let scalars = text.unicodeScalars
            if let colon = scalars.firstIndex(of: ":") {
                var value = scalars[colon...].dropFirst().drop { $0 == " " || $0 == "\t" }
                while value.last == " " { value.removeLast() }
                if !value.isEmpty { headers.add(name: String(scalars[..<colon]), value: String(value)) }
            } else if text.hasSuffix(";") {
                headers.add(name: String(text.dropLast()), value: "")
            } else {
                throw Failure.usage("A header is written as -H 'Name: value'.")
            }
        }
        return headers
    }
}
