import LibrettoCore
import LibrettoPlumbing
import Synchronization

/// Keeps the cookies that servers set, in memory, and gives them back where they belong (RFC 6265).
///
/// It holds 180 cookies for a domain and 3,000 in all; past that the oldest go. Values are never printed or dumped.
public final class CookieJar: Sendable, CustomReflectable {
    /// Oldest first.
    private let cookies: Mutex<[Cookie]> = Mutex<[Cookie]>([])

    public init() {}

    /// The value of the `Cookie` header that a request to `url` gets, if any cookie applies.
    public func header(for url: URL) -> String? {
        let pairs = matching(url).map { "\($0.name)=\($0.value)" }
        return pairs.isEmpty ? nil : pairs.joined(separator: "; ")
    }

    /// Takes a `Set-Cookie` value as if `url` had sent it, and says whether it was one that `url` may set.
    @discardableResult
    public func store(_ setCookie: String, for url: URL) -> Bool {
        let now = Date()
        guard let cookie = Cookie(setCookie, from: url, now: now) else { return false }
        return cookies.withLock { cookies in
            if let index = cookies.firstIndex(where: cookie.replaces) {
                guard url.isSecure || !cookies[index].isSecure else { return false }
                cookies[index] = cookie
            } else {
                cookies.append(cookie)
            }
            cookies.removeAll { $0.isExpired(at: now) }
            let siblings = cookies.indices.filter { cookies[$0].domain == cookie.domain }
            if siblings.count > 180 { cookies.remove(at: siblings[0]) }
            if cookies.count > 3000 { cookies.removeFirst() }
            return true
        }
    }

    /// Forgets every cookie, as when a user signs out.
    public func removeAll() { cookies.withLock { $0 = [] } }

    public var customMirror: Mirror { Mirror(self, children: ["count": cookies.withLock { $0.count }]) }

    func store(from headers: HTTPHeaders, for url: URL) {
        for value in headers.values(for: "Set-Cookie") { store(value, for: url) }
    }

    /// The request with the jar's cookies after its own, which win where a name is in both.
    func adding(to request: NetworkRequest) -> NetworkRequest {
        let own = request.headers.values(for: "Cookie")
        let names = own.flatMap { $0.pieces(between: ";") }.map { $0.cut(at: "=").head.trimmed }
        let added = matching(request.url).filter { !names.contains($0.name) }.map { "\($0.name)=\($0.value)" }
        var request = request
        if !added.isEmpty { request.headers["Cookie"] = (own + added).joined(separator: "; ") }
        return request
    }

    private func matching(_ url: URL) -> [Cookie] {
        let (host, path, isSecure, now) = (HostName(url), URLParts(url).path, url.isSecure, Date())
        let found = cookies.withLock { cookies in
            cookies.filter { $0.applies(to: host, path: path.isEmpty ? "/" : path, isSecure: isSecure) }
        }
        return found.filter { !$0.isExpired(at: now) }.sorted { $0.path.utf8.count > $1.path.utf8.count }
    }
}
