import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// An exchange as a script sees it: without the credentials and headers that the user's set-up added to the request.
struct ScriptReply: Sendable {
    let response: NetworkResponse
    /// What was sent.
    let request: JSON
    /// All of the reply but its status and its body, which a script has to ask for.
    let head: JSON
    /// The origin of the request, if the script is shown a stored credential all the same, as by an echo.
    let exposedOrigin: String?

    init(_ response: NetworkResponse, to call: PreparedCall, in destination: Destination, duration: Duration) {
        self.response = response
        let sent = call.request
        var headers = sent.headers.filter { call.commonHeaders[$0.name] == nil }.map { ($0.name, $0.value) }
        for case (let name, .header)? in call.credentials.filter(\.isSaved).map(\.kind.slot) {
            if let value = response.request?.headers[name] { headers.append((name, value)) }
        }
        request = Endpoint.request(
            sent.method, address: sent.url.absoluteString,
            headers: headers,
            body: sent.body?.data.flatMap { String(validUTF8: $0) })
        head = [
            "url": JSON((response.url ?? sent.url).absoluteString), "size": JSON(response.body.count),
            "headers": JSON(response.headers.map { [JSON($0.name), JSON($0.value)] as JSON }),
            "milliseconds": JSON(Int((duration / .milliseconds(1)).rounded(.up))),
        ]
        let keepsCookies = destination.profile?.stored.keepsCookies ?? false
        let renewed = call.credentials.contains { $0.signIn != nil } ? response.request?.headers["Authorization"] : nil
        let stored = call.storedSecrets + (renewed.map { Secret.all(inCredential: $0, named: "token") } ?? [])
        let needles = Needles(stored.map(\.value).flatMap(SecretSpellings.of))
        let isShown = !stored.isEmpty && needles.occur(in: Array((request.text() + head.text()).utf8) + response.body)
        exposedOrigin = isShown || keepsCookies ? sent.url.origin : nil
    }

    var text: String { (try? response.decode(String.self)) ?? String(decoding: response.body, as: UTF8.self) }

    /// Its values that are secrets by their names or their looks.
    var secrets: [String] {
        let rules = CallSecrets()
        let cookies = response.headers.filter { $0.name.equalsIgnoringASCIICase("Set-Cookie") }.compactMap {
            $0.value.cut(at: ";").head.cut(at: "=").tail
        }
        let headers = response.headers.filter { rules.hidesAll(under: $0.name) && $0.value != "true" }.map(\.value)
        let isJSON = JSONTokens.opensContainer(response.body)
        return cookies + headers + (isJSON ? rules.marking(json: SpannedText(text)).secrets.map(\.value) : [])
    }
}
