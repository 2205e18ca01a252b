import Foundation
import TestSupport

/// A user with a home folder of their own.
struct Home {
    let folder: ScratchFolder
    var environment: [String: String]

    init() throws {
        folder = try ScratchFolder()
        let unset = ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "BROWSER", "DISPLAY", "WAYLAND_DISPLAY"]
        environment = Dictionary(uniqueKeysWithValues: unset.map { ($0, "") } + [("HOME", folder.url.path)])
    }

    var signIns: URL { folder[".local/share/libretto/secrets/@api/sign-ins.json"] }

    /// `line` is cut at its spaces, and `more` is not.
    @discardableResult
    func run(_ line: String, _ more: String..., typing input: String = "") async throws -> CommandResult {
        try await libretto(
            line.split(separator: " ").map(String.init) + more, input: Data(input.utf8), environment: environment)
    }

    /// Starts a `login` that waits, and gives the address that it prints.
    func startLogin(_ options: String) async throws -> (login: ChildProcess, page: String) {
        let words = [Project.binary, "login", "@api"] + options.split(separator: " ").map(String.init)
        let login = try ChildProcess(words, environment: environment)
        func page() -> String? { login.errors.firstMatch(of: /\n(http\S+)\n/).map { String($0.1) } }
        guard await eventually(seconds: 120, { page() != nil }), let page = page() else {
            throw SetupFailure(login.errors)
        }
        return (login, page)
    }
}

@discardableResult
func browse(_ address: String) async throws -> String { try await run(["curl", "-sSL", address]).output }
