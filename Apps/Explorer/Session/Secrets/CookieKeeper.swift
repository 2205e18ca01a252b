import ExplorerStorage
import Libretto
import Synchronization

/// Keeps the cookies of a profile's server between runs. It reads them before each call, and writes them when they change.
final class CookieKeeper: Interceptor {
    let jar: CookieJar
    let origin: String
    private let files: ProfileSecrets
    /// What the file held when it was last read or written.
    private let known: Mutex<Data?> = Mutex(nil)

    init(for server: URL, in files: ProfileSecrets) {
        jar = CookieJar(origin: server)
        origin = server.origin
        self.files = files
    }

    func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws -> NetworkResponse {
        try restore()
        let before = try jar.saved()
        let response = try await next(request, context: context)
        try known.withLock { known in
            let after = try jar.saved()
            guard after != before else { return }
            try files.saveCookies(after, for: origin)
            known = after
        }
        return response
    }

    private func restore() throws {
        try known.withLock { known in
            let (data, path) = try files.cookies(for: origin)
            guard data != known else { return }
            do {
                if let data { try jar.restore(data) } else { jar.removeAll() }
            } catch {
                throw ApplicationError("\(path) is damaged, and is left as it is. libretto logout removes it.")
            }
            known = data
        }
    }
}
