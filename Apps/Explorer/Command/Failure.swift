import ExplorerCatalog
import Libretto

/// What the command says when it fails, and its exit status.
struct Failure: Error {
    var status: Int32
    /// What happened, and then the details and what to do.
    var lines: [String]
    /// Whether the server wants credentials, or better ones.
    private(set) var isRefusal: Bool = false

    init(_ message: String, status: Int32 = 1) {
        self.status = status
        lines = message.split(separator: "\n").map(String.init)
    }

    /// Wrong usage: nothing was sent.
    static func usage(_ message: String) -> Failure { Failure(message, status: 2) }

    init(_ error: any Error) {
        switch error {
        case let failure as Failure: self = failure
        case let error as NetworkError: self.init(network: error)
        case let error as DraftError: self = .usage(error.description)
        case let error as CatalogError:
            self.init(error.description, status: [.unknownEndpoint, .noServer].contains(error.kind) ? 2 : 1)
        case is CancellationError: self = Failure("", status: 1)
        default: self.init("\(error)", status: 1)
        }
    }

    private init(network error: NetworkError) {
        let code = error.statusCode ?? 0
        status = (400..<500).contains(code) ? 4 : (500..<600).contains(code) ? 5 : error.kind == .encoding ? 2 : 1
        lines = [error.localizedDescription]
        isRefusal = code == 401 || code == 403
        if let request = error.request {
            let address = Redactor(request: request).url(request.url)
            lines.append("\(request.method) \(address)" + (code == 0 ? "" : " → \(code)"))
        }
        if error.cause != nil || code < 400 { lines.append(error.reason) }
        let fields = error.fieldErrors.map { "\($0.field): \($0.message)" }
        if let message = error.serverMessage, message != fields.joined(separator: "; ") {
            lines.append("The server says: " + message.prefix(500))
        }
        lines += fields.prefix(20).map { String($0.prefix(300)) }
        if let advice = Self.flagAdvice(for: error) ?? error.recoverySuggestion { lines.append(advice) }
    }

    private static func flagAdvice(for error: NetworkError) -> String? {
        if let paging = error.cause as? PagingError {
            return paging.kind == .itemsNotFound
                ? "Say where the items are with --items PATH."
                : "If the API has another way to page, name it with --next PATH and --cursor-param NAME. "
                    + "To take only the first items, use --max-items N."
        }
        switch error.kind {
        case .tooLarge: return "Raise --max-body, or save it with -o."
        case .timeout: return "Allow more time with --timeout SECONDS."
        case .tls: return "For a private authority use --cacert FILE; for a client certificate, --cert and --key."
        default: return nil
        }
    }
}
