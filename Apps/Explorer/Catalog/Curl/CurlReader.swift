import LibrettoPlumbing

/// Reads a curl command as the call that it makes. It runs nothing, and reads no file.
public struct CurlReader {
    private static let largest: Int = 1 << 20
    private static let mostWords: Int = 1000
    /// The transport writes these itself, and could not honour every value that a browser gives them.
    private static let transportHeaders: Set<String> = ["accept-encoding", "connection", "content-length", "te"]

    /// What was not followed, or has to be checked, a sentence each.
    public private(set) var notes: [String] = []
    /// The call that it makes.
    public private(set) var spec: CallSpec = CallSpec(.address(.get, ""))

    private let environment: [String: String]
    private var addresses: [String] = []
    private var method: String?
    private var impliedMethod: HTTPMethod?
    private var headers: [(name: String, text: String)] = []
    /// Headers that an option implies, unless `-H` names them.
    private var impliedHeaders: [(name: String, text: String)] = []
    private var data: String?
    private var files: [String] = []
    private var parts: [(key: FieldKey, text: String)] = []
    private var query: [String] = []
    private var sendsDataAsQuery: Bool = false

    /// Whether the text starts as a curl command does, perhaps after a prompt's `$` or lines of comment.
    public static func isCommand(_ text: String) -> Bool {
        let lines = text.prefix(2000).split(whereSeparator: \.isNewline).map(\.trimmed)
        let words = lines.first { !$0.isEmpty && !$0.hasPrefix("#") }?.split(separator: " ").drop { $0 == "$" } ?? []
        return words.count > 1 && ["curl", "curl.exe"].contains(words.first)
    }

    /// - Parameter environment: For a variable in `--user`, which has to be encoded together with the rest.
    /// - Throws: `CallProblems`, if no call can be made of it.
    public init(_ command: String, environment: [String: String]) throws {
        guard command.utf8.count <= Self.largest else { throw CallProblems("The command is longer than 1 MB.") }
        self.environment = environment
        let shell = try ShellWords(command)
        guard shell.words.count <= Self.mostWords else { throw CallProblems("The command has more than 1,000 words.") }
        var words = shell.words.drop { $0 == "$" }.dropFirst()
        while let word = words.popFirst() { try read(word, before: &words) }
        if !shell.rest.isEmpty {
            notes.append("What follows the command is not run: \(shell.rest.prefix { !$0.isWhitespace }.prefix(20)) …")
        }
        try assemble()
        let variables = Set(shell.words.flatMap { Template(typed: $0).environmentNames }).sorted()
        if !variables.isEmpty { notes.append("It reads \(variables.joined(separator: ", ")) from the environment.") }
    }

    private mutating func read(_ word: String, before words: inout ArraySlice<String>) throws {
        guard word.hasPrefix("-"), word.count > 1 else { return addresses.append(word) }
        // Short options may stand together, and the last may have its value joined to it, as in `-sXPOST`.
        var letters = word.unicodeScalars.dropFirst()
        while let letter = letters.popFirst() {
            var name = "-\(letter)"
            if word.hasPrefix("--") {
                name = word.cut(at: "=").head
                letters = word.unicodeScalars.dropFirst(name.unicodeScalars.count + 1)
            }
            let option = CurlOption(named: name)
            guard option.takesValue else {
                try apply(option, named: name, to: "")
                if word.hasPrefix("--") { return }
                continue
            }
            guard let value = letters.isEmpty ? words.popFirst() : String(letters) else {
                throw CallProblems("The command ends before the value of \(name).")
            }
            return try apply(option, named: name, to: value)
        }
    }

    private mutating func apply(_ option: CurlOption, named name: String, to value: String) throws {
        switch option {
        case .url: addresses.append(value)
        case .method: method = value
        case .get: sendsDataAsQuery = true
        case .head: impliedMethod = .head
        case .header: addHeader(value)
        case .userAgent: impliedHeaders.append(("User-Agent", value))
        case .referer: impliedHeaders.append(("Referer", value))
        case .range: impliedHeaders.append(("Range", "bytes=" + value))
        case .bearer: impliedHeaders.append(("Authorization", "Bearer " + value))
        case .user: addLogin(value)
        case .cookie where value.contains("="): headers.append(("Cookie", value))
        case .cookie: notes.append("The cookie file of \(name) is not read.")
        case .upload:
            impliedMethod = .put
            try addFile(value, of: name)
        case .data, .binaryData, .rawData, .encodedData, .json: try addData(value, as: option, named: name)
        case .query: query.append(value.hasPrefix("+") ? String(value.dropFirst()) : try Self.encoded(value, of: name))
        case .form, .formString: try addPart(value, as: option, named: name)
        case .harmless: break
        case .unsupported:
            let note = "\(name.prefix(40)) is not understood, and is left out."
            if notes.count < 50, !notes.contains(note) { notes.append(note) }
        }
    }

    private mutating func addHeader(_ line: String) {
        let (name, value) = line.cut(at: ":")
        if Self.transportHeaders.contains(name.trimmed.lowercased()) {
            notes.append("The header \(name) is left to the transport.")
        } else if let value, !value.trimmed.isEmpty {
            headers.append((name.trimmed, value.trimmed))
        } else {
            notes.append("The header \(name.prefix { $0 != " " }.prefix(40)) has no value, and is left out.")
        }
    }

    private mutating func addLogin(_ login: String) {
        do {
            let text = try Template(typed: login).filled(from: environment)
            if !text.contains(":") { notes.append("The login has no password, so an empty one is sent.") }
            let encoded = Data((text.contains(":") ? text : text + ":").utf8).base64EncodedString()
            impliedHeaders.append(("Authorization", "Basic " + encoded))
        } catch {
            notes.append("The login is left out. \(error)")
        }
    }

    private mutating func addData(_ value: String, as option: CurlOption, named name: String) throws {
        var separator = "&"
        var text = value
        switch option {
        case .json:
            separator = ""
            for name in ["Accept", "Content-Type"] { impliedHeaders.insert((name, "application/json"), at: 0) }
        case .encodedData: text = try Self.encoded(value, of: name)
        default: break
        }
        impliedHeaders.append(("Content-Type", "application/x-www-form-urlencoded"))
        switch option {
        case .data where value.hasPrefix("@"):
            notes.append("The file of \(name) is sent as it is, where curl would drop its line breaks.")
            try addFile(String(value.dropFirst()), of: name)
        case .binaryData where value.hasPrefix("@"), .json where value.hasPrefix("@"):
            try addFile(String(value.dropFirst()), of: name)
        default:
            if data == nil { data = text } else { data?.append(separator + text) }
        }
    }

    private mutating func addFile(_ path: String, of name: String) throws {
        guard path != "-" else {
            throw CallProblems("\(name) reads standard input. Put the text itself in the command.")
        }
        files.append(path)
        notes.append("It sends the file \(path).")
    }

    private mutating func addPart(_ value: String, as option: CurlOption, named name: String) throws {
        guard case (let field, var text?) = value.cut(at: "=") else { throw CallProblems("\(name) takes NAME=VALUE.") }
        var isFile = false
        if case .form = option {
            guard !text.hasPrefix("<") else {
                throw CallProblems("\(name) \(field)=<FILE is not understood. Use @FILE.")
            }
            isFile = text.hasPrefix("@")
            let (content, settings) = Self.partContent(in: text.dropFirst(isFile ? 1 : 0))
            text = content
            if !settings.isEmpty { notes.append("The part \(field) is sent without \(settings).") }
        }
        guard isFile || !text.hasPrefix("@") else { throw CallProblems("The text of the part \(field) starts with @.") }
        if isFile { notes.append("It sends the file \(text).") }
        if text.isEmpty { notes.append("The part \(field) is empty, and is left out.") }
        let key = FieldKey.parameter(.body, field)
        guard !parts.contains(where: { $0.key == key }) else {
            throw CallProblems("A form holds each part once, so it cannot take a second \(field).")
        }
        parts.append((key, isFile ? "@" + text : text))
    }

    /// A part's text, perhaps in double quotes, and the `;type=…` or `;filename=…` after it.
    private static func partContent(in text: Substring) -> (content: String, settings: String) {
        guard text.hasPrefix("\"") else {
            let end = [";type=", ";filename=", ";headers=", ";encoder="].map { text.cut(at: $0).head.count }.min() ?? 0
            return (String(text.prefix(end)), String(text.dropFirst(end)))
        }
        var content = ""
        var rest = text.dropFirst()
        while let character = rest.popFirst(), character != "\"" {
            let isEscape = character == "\\" && (rest.first == "\"" || rest.first == "\\")
            content.append(isEscape ? rest.removeFirst() : character)
        }
        return (content, String(rest))
    }

    /// `name=content` or `content`, with the content escaped. A variable is escaped when it is filled in.
    private static func encoded(_ value: String, of option: String) throws -> String {
        let (name, content) = value.cut(at: "=")
        guard content != nil || !name.contains("@") else {
            throw CallProblems("\(option) with a file is not understood. Put the text itself in the command.")
        }
        let escaped = Template(typed: content ?? name).mappingText(PercentEncoding.strict.escape).typedText
        return content == nil || name.isEmpty ? escaped : name + "=" + escaped
    }

    private mutating func assemble() throws {
        var address = try chosenAddress()
        var bodyCount = files.count
        if data != nil { bodyCount += 1 }
        if !parts.isEmpty { bodyCount += 1 }
        guard bodyCount <= 1, !sendsDataAsQuery || files.isEmpty else {
            throw CallProblems("The command joins a file or parts with other data, which a form cannot hold.")
        }
        if sendsDataAsQuery {
            query += data.map { [$0] } ?? []
            impliedHeaders.removeAll { $0.name == "Content-Type" }
        } else if let data {
            spec.body = .text(data)
        } else if let file = files.first {
            spec.body = .file(file)
        }
        if !query.isEmpty { address = TypedAddress.joining("?" + query.joined(separator: "&"), to: address) }
        let hasBody = spec.body != nil || !parts.isEmpty
        spec.target = .address(
            method.map(HTTPMethod.init(rawValue:)) ?? impliedMethod ?? (hasBody ? .post : .get), address)
        var joined = HTTPHeaders()
        for (name, text) in headers where parts.isEmpty || !name.equalsIgnoringASCIICase("Content-Type") {
            let separator = name.equalsIgnoringASCIICase("Cookie") ? "; " : ", "
            joined[name] = joined[name].map { $0 + separator + text } ?? text
        }
        for (name, text) in impliedHeaders where joined[name] == nil { joined[name] = text }
        spec.values = joined.map { (.parameter(.header, $0.name), $0.value) } + parts
    }

    /// An unknown option may have left its value behind, which then looks like a further address.
    private mutating func chosenAddress() throws -> String {
        let whole = addresses.filter { TypedAddress.hasScheme($0) || $0.hasPrefix("${") }
        guard let address = whole.first ?? addresses.first else { throw CallProblems("The command has no URL.") }
        if addresses.count > 1 {
            let count = addresses.count == 2 ? "1 word" : "\(addresses.count - 1) words"
            notes.append("Besides the URL, \(count) of no option had to be left out.")
        }
        let (scheme, rest) = address.cut(at: "://")
        let authority = (rest ?? "").prefix { !"/?#".contains($0) }
        guard let rest, let sign = authority.lastIndex(of: "@") else { return address }
        addLogin(PercentEncoding.unescape(String(authority[..<sign])))
        return scheme + "://" + rest[sign...].dropFirst()
    }
}
