/// The built-in sentences of one language. As properties, none can be missing from a translation.
struct Phrases {
    let offline, nameLookup, refused, tls, timeout, connectionLost, badReply, redirect, tooLarge, encoding: String
    let file, paging, rejected, other, badRequest, unauthorized, forbidden, notFound, conflict, gone: String
    let contentTooLarge, unprocessable, tooManyRequests, serverError, unavailable: String

    let checkConnection, tryAgain, tryLater, checkThenRetry, checkNetworkTrust, checkInput, checkFile: String
    let signIn, askForAccess, refresh, waitAMoment, askForLess, sendLess, contactSupport: String

    static let byLanguage: [String: Phrases] = [
        "en": .english, "es": .spanish, "de": .german, "fr": .french, "pt": .portuguese, "ja": .japanese,
        "zh": .chinese,
    ]

    func message(for kind: NetworkError.Kind) -> ErrorMessage {
        switch kind {
        case .offline: ErrorMessage(offline, suggestion: checkConnection)
        case .nameLookup: ErrorMessage(nameLookup, suggestion: checkConnection)
        case .refused: ErrorMessage(refused, suggestion: tryLater)
        case .tls: ErrorMessage(tls, suggestion: checkNetworkTrust)
        case .timeout, .requestTimeout, .gatewayTimeout: ErrorMessage(timeout, suggestion: tryAgain)
        case .connectionLost: ErrorMessage(connectionLost, suggestion: checkThenRetry)
        case .invalidResponse, .decoding, .unexpectedStatus: ErrorMessage(badReply, suggestion: contactSupport)
        case .redirect: ErrorMessage(redirect, suggestion: contactSupport)
        case .tooLarge: ErrorMessage(tooLarge, suggestion: askForLess)
        case .encoding: ErrorMessage(encoding, suggestion: checkInput)
        case .file: ErrorMessage(file, suggestion: checkFile)
        case .paging: ErrorMessage(paging, suggestion: refresh)
        case .rejected, .clientError: ErrorMessage(rejected, suggestion: checkInput)
        case .methodNotAllowed: ErrorMessage(rejected, suggestion: contactSupport)
        case .badRequest: ErrorMessage(badRequest, suggestion: checkInput)
        case .unauthorized: ErrorMessage(unauthorized, suggestion: signIn)
        case .forbidden: ErrorMessage(forbidden, suggestion: askForAccess)
        case .notFound: ErrorMessage(notFound, suggestion: checkInput)
        case .conflict: ErrorMessage(conflict, suggestion: refresh)
        case .gone: ErrorMessage(gone, suggestion: refresh)
        case .contentTooLarge: ErrorMessage(contentTooLarge, suggestion: sendLess)
        case .unprocessableContent: ErrorMessage(unprocessable, suggestion: checkInput)
        case .tooManyRequests: ErrorMessage(tooManyRequests, suggestion: waitAMoment)
        case .internalServerError, .serverError: ErrorMessage(serverError, suggestion: tryLater)
        case .badGateway, .serviceUnavailable: ErrorMessage(unavailable, suggestion: tryLater)
        default: ErrorMessage(other, suggestion: contactSupport)
        }
    }
}
