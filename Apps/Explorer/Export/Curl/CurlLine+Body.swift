import Libretto

extension CurlLine {
    /// Linux refuses an argument of 128 KB. The shell's own `printf` has no such limit.
    static let argumentLimit: Int = 64 << 10

    mutating func add(_ body: RequestBody, type: String?) throws {
        // Left alone, curl would call the body a form.
        if type == nil { add(option: "-H", "Content-Type:") }
        guard let data = body.data else {
            guard body.pieces.count == 1, let file = body.pieces[0].file else {
                throw ExportError("This body is a stream, which a command cannot repeat. Send it from a file.")
            }
            return add(option: "--data-binary", "@\(file.absoluteURL.path)")
        }
        guard !data.contains(0), let text = String(validating: data, as: UTF8.self) else {
            binaryInput = data
            return add(option: "--data-binary", "@-")
        }
        let word: ShellWord
        if let json = try? JSON(parsing: data), json.kind == .object || json.kind == .array {
            let count = hiddenCount
            let masked = hiddenJSON(json, under: nil)
            word = hiddenCount == count ? ShellWord(text) : masked
        } else if type == "application/x-www-form-urlencoded", addForm(text) {
            return
        } else {
            word = ShellWord(text)
        }
        guard data.count > Self.argumentLimit else { return add(option: "--data-raw", word) }
        input = word
        add(option: "--data-binary", "@-")
    }

    /// Adds a form field by field if it holds a secret, and says whether it did.
    private mutating func addForm(_ text: String) -> Bool {
        let fields = Address.pairs(in: text).map { (pair: $0, secret: hiddenPair($0)) }
        guard fields.contains(where: { $0.secret != nil }) else { return false }
        for (pair, secret) in fields {
            add(option: secret == nil ? "--data-raw" : "--data-urlencode", secret ?? ShellWord(pair.written))
        }
        return true
    }

    /// `secret` is the name of the secret member that `json` is, or is inside.
    private mutating func hiddenJSON(_ json: JSON, under secret: String?) -> ShellWord {
        if json.kind == .object || json.kind == .array {
            let isObject = json.kind == .object
            var word: ShellWord = isObject ? "{" : "["
            for index in 0..<json.count {
                if index > 0 { word += "," }
                let (key, value) = isObject ? json.members[index] : ("", json[index])
                if isObject { word += ShellWord(JSON(key).text() + ":") }
                word += hiddenJSON(value, under: isObject && secrets.isSecret(name: key, inBody: true) ? key : secret)
            }
            return word + (isObject ? "}" : "]")
        }
        guard let secret, let value = json.string ?? json.numberText else { return ShellWord(json.text()) }
        if json.kind == .number { return hidden(value, named: secret) }
        // The shell cannot escape for JSON, so a value that needs it is asked for as JSON, quotes and all.
        guard JSON(value).text() == "\"\(value)\"" else { return hidden(json.text(), named: secret + " JSON") }
        return "\"" + hidden(value, named: secret) + "\""
    }

    mutating func add(_ form: FormParts) {
        func quoted(_ text: String) -> String {
            "\"" + text.unicodeScalars.map { $0 == "\"" || $0 == "\\" ? "\\\($0)" : String($0) }.joined() + "\""
        }
        for part in form.parts {
            let details =
                (part.filename.map { ";filename=" + quoted($0) } ?? "") + (part.type.map { ";type=" + $0 } ?? "")
            if let file = part.file {
                add(option: "-F", "\(part.name)=\(part.filename == nil ? "<" : "@")\(quoted(file.path))\(details)")
            } else if part.filename == nil, secrets.isSecret(name: part.name) {
                let value = hidden(part.text, named: part.name)
                add(option: "--form-string", "\(part.name)=" + value)
            } else if details.isEmpty {
                add(option: "--form-string", "\(part.name)=\(part.text)")
            } else {
                add(option: "-F", "\(part.name)=\(quoted(part.text))\(details)")
            }
        }
    }
}
