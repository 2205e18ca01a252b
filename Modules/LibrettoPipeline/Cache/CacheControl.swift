import LibrettoPlumbing

/// The directives of `Cache-Control` (RFC 9111, section 5.2). Of a repeated one, the first counts.
struct CacheControl {
    private var arguments: [String: String] = [:]

    init(_ headers: HTTPHeaders) {
        for directive in headers.values(for: "Cache-Control").flatMap(Self.split) {
            let (name, argument) = directive.cut(at: "=")
            let key = name.trimmed.lowercased()
            arguments[key] = arguments[key] ?? argument?.trimmed ?? ""
        }
    }

    /// The directives of a request, where `Pragma` speaks for a missing `Cache-Control`.
    init(of request: NetworkRequest) {
        self.init(request.headers)
        if arguments.isEmpty, request.headers["Pragma"]?.lowercased() == "no-cache" { arguments["no-cache"] = "" }
    }

    func has(_ name: String) -> Bool { arguments[name] != nil }

    /// A directive's seconds: `bare` if it has no argument, and zero if that is malformed.
    func seconds(_ name: String, bare: Double = 0) -> Double? {
        arguments[name].map { $0.isEmpty ? bare : Self.seconds(in: $0) ?? 0 }
    }

    /// Section 1.2.2: digits only, and at most 2^31.
    static func seconds(in text: String) -> Double? {
        guard text.utf8.allSatisfy({ (0x30...0x39).contains($0) }) else { return nil }
        return Double(text).map { min($0, 2_147_483_648) }
    }

    /// Splits at the commas outside quotes, and drops the quotes.
    private static func split(_ field: String) -> [String] {
        var directives = [""]
        var isQuoted = false
        var isEscaped = false
        for scalar in field.unicodeScalars {
            switch scalar {
            case "\\" where isQuoted && !isEscaped:
                isEscaped = true
                continue
            case "\"" where !isEscaped: isQuoted.toggle()
            case "," where !isQuoted: directives.append("")
            default: directives[directives.count - 1].unicodeScalars.append(scalar)
            }
            isEscaped = false
        }
        // An open quote must not swallow a `no-store` that follows it.
        return isQuoted ? field.pieces(between: ",") : directives
    }
}
