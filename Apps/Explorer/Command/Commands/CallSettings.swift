import ExplorerCatalog
import ExplorerStorage
import Libretto

/// The profile and the flags together. A flag wins over the profile.
struct CallSettings {
    let baseURL: URL?
    let headers: HTTPHeaders
    let secretNames: Set<String>
    let authentication: Authentication

    init(_ invocation: Invocation) throws {
        var profile = Profile(name: "none")
        if let name = invocation.profileName {
            // A damaged file is a failure, and a name that it lacks is wrong usage.
            _ = try Storage().profiles()
            do { profile = try Storage().profile(named: name) } catch { throw Failure.usage("\(error)") }
        }
        let resolved: Profile.Resolved
        do { resolved = try profile.resolved() } catch { throw Failure.usage("\(error)") }
        baseURL = invocation.baseURL ?? resolved.baseURL
        headers = HTTPHeaders(resolved.headers.filter { invocation.headers[$0.name] == nil } + invocation.headers)
        secretNames = resolved.secretNames
        authentication = Authentication(variables: profile.secrets)
    }
}
