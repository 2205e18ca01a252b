import ExplorerCatalog
import ExplorerSession
import Libretto
import LibrettoPlumbing

/// A call as one request of a `.http` file, with `{{$processEnv NAME}}` in the place of each secret.
public struct HTTPFileEntry: Sendable {
    /// From its `###` to its last line end.
    public let text: String
    /// The environment variables that it reads, in order of use, with what they stand for.
    public let variables: [(name: String, value: String)]

    /// - Parameter folder: Where the file will be. Paths are written from there.
    /// - Throws: `ExportError` for a call that the format cannot hold.
    public init(_ call: PreparedCall, in folder: URL) throws {
        var writer = HTTPFileWriter(variables: try SecretVariables(for: call), folder: folder)
        let title = call.spec.endpoint?.operationID?.replacingControls(keepingLineBreaks: false) { _ in " " }
        text = (["### \(title ?? "")".trimmed] + (try writer.lines(of: call)) + [""]).joined(separator: "\n")
        variables = writer.variables.all
        guard FilledSecrets(of: call).occurrences(in: text).isEmpty else {
            throw ExportError("A secret of this request stands where no variable can take its place. Copy it as curl.")
        }
    }

    /// Adds it at the end of a file, which is made if there is none. What the file holds stays byte for byte.
    public func append(toFileAt path: String) throws {
        var existing = Data()
        if access(path, F_OK) == 0 {
            let file = try Descriptor(reading: path, flags: O_NONBLOCK)
            defer { file.close() }
            guard file.fileSize != nil else { throw ExportError("\(path) is a folder or a device.") }
            existing = try file.read()
        }
        guard !existing.contains(0), let old = String(validating: existing, as: UTF8.self) else {
            throw ExportError("\(path) is not UTF-8 text, so nothing was added to it.")
        }
        var added = text
        if !existing.isEmpty { added = (existing.last == UInt8(ascii: "\n") ? "\n" : "\n\n") + added }
        if old.containsBytes(of: "\r\n") { added = added.replacingScalars("\n", with: "\r\n") }
        try AtomicFile.write(existing + Data(added.utf8), to: path)
    }
}

/// The lines of a request while they are put together.
private struct HTTPFileWriter {
    private static let boundary: String = "LibrettoBoundary"

    var variables: SecretVariables
    let folder: URL

    mutating func lines(of call: PreparedCall) throws -> [String] {
        let request = try call.requestWithKeys()
        let url = AddressParts(request.url)
        var lines = call.source?.followsRedirects ?? true ? [] : ["# @no-redirect"]
        let address = try text(variables.pieces(ofPath: url.path, after: url.origin))
        lines.append("\(request.method) \(address)" + (url.query.isEmpty ? "" : "?" + (try text(url.query))))
        for field in request.headers where !field.name.equalsIgnoringASCIICase("Content-Length") {
            if !call.multipartFields.isEmpty, field.name.equalsIgnoringASCIICase("Content-Type") {
                lines.append("Content-Type: multipart/form-data; boundary=\(Self.boundary)")
            } else {
                lines.append("\(field.name): \(try text(field.value, named: field.name, in: .header))")
            }
        }
        switch call.authorization ?? url.login {
        case .basic(let username, let password):
            lines.append(
                "Authorization: Basic \(hidden(username, named: "username")):\(hidden(password, named: "password"))")
        case .token(let prefix, let token): lines.append("Authorization: \(prefix)\(hidden(token, named: "token"))")
        case nil: break
        }
        if !call.multipartFields.isEmpty { return lines + [""] + (try parts(call.multipartFields)) }
        guard let body = request.body, body.length != 0 else { return lines }
        return lines + ["", try text(body, type: request.headers.mediaType)]
    }

    private mutating func hidden(_ value: String, named name: String) -> String {
        value.isEmpty ? "" : "{{$processEnv \(variables.variable(for: name, holding: value))}}"
    }

    private mutating func text(_ pieces: [SecretVariables.Piece]) throws -> String {
        try pieces.map { piece in
            switch piece {
            case .text(let text): try Self.literal(text)
            case .secret(let secret, _): hidden(secret.value, named: secret.name)
            }
        }.joined()
    }

    private mutating func text(_ value: String, named name: String, in place: SecretRule.Place) throws -> String {
        variables.secrets.isSecret(value, named: name, in: place) ? hidden(value, named: name) : try Self.literal(value)
    }

    private mutating func text(_ pairs: [AddressParts.Pair]) throws -> String {
        try pairs.map { pair in
            guard let value = pair.value, variables.secrets.isSecret(value, named: pair.name, in: .query) else {
                return try text(variables.pieces(of: pair.written))
            }
            return try Self.literal(pair.writtenName) + "=" + hidden(value, named: pair.name)
        }.joined(separator: "&")
    }

    private mutating func text(_ body: RequestBody, type: String?) throws -> String {
        if body.pieces.count == 1, let file = body.pieces[0].file { return try reference(to: file) }
        guard let data = body.data, !data.contains(0), let written = String(validating: data, as: UTF8.self) else {
            throw ExportError("A .http file holds only text. Send this body from a file.")
        }
        guard JSONTokens.opensContainer(data), (try? JSON(parsing: data)) != nil else {
            try Self.checkLines(of: written)
            let isForm = type == "application/x-www-form-urlencoded"
            return isForm ? try text(AddressParts.pairs(in: written)) : try text(variables.pieces(of: written))
        }
        let tokens = variables.secrets.tokens(ofJSON: written, as: .filled).map { token, secret in
            // JSON has an escape for the braces that would start a variable.
            guard let secret else { return token.text.replacingScalars("{{", with: "{\\u007B") }
            let variable = hidden(secret.value, named: secret.name)
            return token.kind == .number ? variable : "\"\(variable)\""
        }
        return tokens.joined().replacingScalars("\r", with: "").trimmed
    }

    private mutating func parts(_ fields: [MultipartField]) throws -> [String] {
        var lines: [String] = []
        for field in fields {
            let filename = field.part.filename
            let names = field.name + (filename ?? "")
            guard !names.unicodeScalars.contains(where: { $0.isControl || "\";\\".unicodeScalars.contains($0) }),
                !field.text.containsBytes(of: Self.boundary)
            else { throw ExportError("A .http file cannot spell the part '\(field.name)'.") }
            let disposition = "form-data; name=\"\(field.name)\"" + (filename.map { "; filename=\"\($0)\"" } ?? "")
            lines += ["--" + Self.boundary, "Content-Disposition: " + (try Self.literal(disposition))]
            if let type = field.part.contentType { lines.append("Content-Type: " + (try Self.literal(type))) }
            if !field.isFile { try Self.checkLines(of: field.text) }
            let content =
                field.isFile
                ? try reference(to: URL(filePath: field.text)) : try text(field.text, named: field.name, in: .query)
            lines += ["", content]
        }
        return lines + ["--\(Self.boundary)--"]
    }

    private func reference(to file: URL) throws -> String {
        let from = folder.absoluteURL.standardized.pathComponents
        let target = file.absoluteURL.standardized.pathComponents
        let shared = zip(from, target).prefix { $0 == $1 }.count
        let up = from.count == shared ? ["."] : Array(repeating: "..", count: from.count - shared)
        let path = (up + target.dropFirst(shared)).joined(separator: "/")
        guard !path.unicodeScalars.contains(where: \.isControl) else {
            throw ExportError("The file's name has a line break.")
        }
        return "< " + (try Self.literal(path))
    }

    /// The format has no escapes, so text that it would read as something else is refused.
    private static func literal(_ text: String) throws -> String {
        guard text.placeholderNames.isEmpty else {
            throw ExportError(
                "A .http file would read {{…}} in this request as a variable. Send that text from a file.")
        }
        return text
    }

    private static func checkLines(of text: String) throws {
        let marks = ["#", "//", "@", "< ", "<@", "<{", "<>", ">"]
        guard !text.containsBytes(of: "\r"),
            !text.pieces(between: "\n").contains(where: { marks.contains(where: $0.trimmed.hasPrefix) })
        else {
            throw ExportError("A .http file would not read a line of this body as text. Send the body from a file.")
        }
    }
}
