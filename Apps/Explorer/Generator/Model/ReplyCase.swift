/// A case of a route's `Success` or `Failure`.
struct ReplyCase {
    let status: ReplyStatus
    let name: String
    let docs: String
    /// `nil` if it holds nothing.
    let shape: Shape?
    /// `nil` for the status's usual body.
    var mediaType: String?
}

/// The status of a described response: a code, a range such as `4XX`, or `default`.
struct ReplyStatus: Hashable {
    private static let phrases: [Int: String] = [
        200: "ok", 201: "created", 202: "accepted", 203: "nonAuthoritativeInformation", 204: "noContent",
        205: "resetContent", 206: "partialContent", 207: "multiStatus", 208: "alreadyReported",
        300: "multipleChoices", 301: "movedPermanently", 302: "found", 303: "seeOther", 304: "notModified",
        307: "temporaryRedirect", 308: "permanentRedirect",
        400: "badRequest", 401: "unauthorized", 402: "paymentRequired", 403: "forbidden", 404: "notFound",
        405: "methodNotAllowed", 406: "notAcceptable", 407: "proxyAuthenticationRequired", 408: "requestTimeout",
        409: "conflict", 410: "gone", 411: "lengthRequired", 412: "preconditionFailed", 413: "contentTooLarge",
        414: "uriTooLong", 415: "unsupportedMediaType", 416: "rangeNotSatisfiable", 417: "expectationFailed",
        421: "misdirectedRequest", 422: "unprocessableContent", 423: "locked", 424: "failedDependency",
        425: "tooEarly", 426: "upgradeRequired", 428: "preconditionRequired", 429: "tooManyRequests",
        431: "requestHeaderFieldsTooLarge", 451: "unavailableForLegalReasons",
        500: "internalServerError", 501: "notImplemented", 502: "badGateway", 503: "serviceUnavailable",
        504: "gatewayTimeout", 505: "httpVersionNotSupported", 507: "insufficientStorage",
    ]
    private static let ranges: [String: (start: Int, name: String)] = [
        "2XX": (200, "success"), "3XX": (300, "redirection"), "4XX": (400, "clientError"), "5XX": (500, "serverError"),
    ]

    /// The codes that it stands for. `default` takes all.
    let codes: Range<Int>
    /// What its case is called.
    let name: String

    /// `nil` if no final response can have it.
    init?(_ text: String) {
        if let code = Int(text), (200...999).contains(code) {
            codes = code..<code + 1
            name = Self.phrases[code] ?? "status\(code)"
        } else if let range = Self.ranges[text.uppercased()] {
            codes = range.start..<range.start + 100
            name = range.name
        } else if text == "default" {
            codes = 0..<1000
            name = "other"
        } else {
            return nil
        }
    }

    var isSuccess: Bool { (200..<300).contains(codes.lowerBound) }
    /// `nil` for a range.
    var code: Int? { codes.count == 1 ? codes.lowerBound : nil }
    /// What a body that is written in place is called.
    var typeName: String { code == 200 ? "Reply" : name.typeName + "Reply" }
}
