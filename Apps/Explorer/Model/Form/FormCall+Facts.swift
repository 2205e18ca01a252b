import ExplorerScreen
import ExplorerSession
import Libretto
import LibrettoPlumbing

extension FormCall {
    private static let shownBytes: Int = 32 << 10

    /// For a confirmation: the profile, and the body as it will be sent but for its secrets.
    var factLines: [Line] {
        var lines: [Line] = session.profile.map { [.fact("Profile", $0.stored.name, margin: 8)] } ?? []
        guard let body = call.request.body else { return lines }
        let facts = [body.length.map(ByteSize.rounded), call.request.headers.mediaType].compactMap { $0 }
        lines.append(.fact("Body", call.secrets.masking(facts.joined(separator: ", ")), margin: 8))
        if !call.multipartFields.isEmpty { return lines + partLines }
        if let file = body.pieces.first?.file {
            return lines + [.fact("File", call.secrets.masking(file.path), margin: 8)]
        }
        guard let text = body.data.flatMap({ String(validating: $0, as: UTF8.self) }) else { return lines }
        let shown = masked(text)
        let start = String(decoding: shown.utf8.prefix(Self.shownBytes), as: UTF8.self)
        let isJSON = JSONTokens.opensContainer(text.utf8)
        lines += start.pieces(between: "\n").map { isJSON ? .json($0) : Line($0) }
        return lines + (shown.utf8.count > Self.shownBytes ? [Line("The rest is not shown.", .warning)] : [])
    }

    private var partLines: [Line] {
        call.multipartFields.map { part in
            let name = call.secrets.masking(part.name)
            if part.isFile { return .fact(name, "the file " + call.secrets.masking(part.text)) }
            let isSecret = call.secrets.isSecret(part.text, named: part.name, in: .content)
            return .fact(name, isSecret ? Redactor.mask : call.secrets.masking(part.text).truncated(to: 2000))
        }
    }

    private func masked(_ text: String) -> String {
        if JSONTokens.opensContainer(text.utf8) {
            let tokens = call.secrets.tokens(ofJSON: text, as: .filled)
            let isCovered = FilledSecrets(of: call).coverage(of: text)
            return tokens.map { token, secret in
                let isShown = secret == nil && !isCovered[token.bytes.indices].contains(true)
                return isShown ? token.text : "\"\(Redactor.mask)\""
            }.joined()
        }
        guard call.request.headers.mediaType == "application/x-www-form-urlencoded" else {
            return call.secrets.masking(text)
        }
        return String(call.secrets.masking(address: "?" + call.secrets.masking(text)).dropFirst())
    }
}
