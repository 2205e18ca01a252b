import ExplorerCatalog
import ExplorerScreen
import ExplorerSession
import ExplorerStorage
import Libretto
import LibrettoPlumbing

/// `add`, which makes a profile for an API, and `profiles`, which lists them.
struct ProfileCommand {
    private let invocation: Invocation
    private let storage: Storage

    init(_ invocation: Invocation) {
        self.invocation = invocation
        storage = Storage(environment: invocation.settings.environment)
    }

    func list() throws {
        let lines = try storage.profiles().map { profile in
            let hasSignIn = try !storage.secrets(ofProfile: profile.name).signIns().isEmpty
            let state = hasSignIn || !profile.secretCommands.isEmpty ? "signed in" : ""
            return ["@" + profile.name, profile.base ?? profile.source ?? "", state].map { $0.visible() }
        }
        try Console.output.write(lines.map { $0.joined(separator: "\t") + "\n" }.joined())
    }

    func add() async throws {
        let name = try checkedName()
        let old = try storage.profiles().first { $0.name == name }
        var profile = old ?? Profile(name: name)
        var notes = takeHeaders(into: &profile)
        var settings = invocation.settings
        for (header, value) in profile.headers where settings.headers[header] != nil {
            settings.headers[header] = try Template(value).filled {
                try Template.value(of: $0, in: settings.environment)
            }
        }
        let finding = try await open(invocation.operands[1], in: Session(settings))
        let description = finding.description
        if let old, old.source != nil, old.source != description.source {
            throw UsageError(
                "@\(name) is \(old.source ?? "") already. Choose another name, or change it with P in the explorer.")
        }
        let chosenBase = settings.baseURL?.absoluteString ?? old?.base
        notes += finding.doubts
        if chosenBase == nil, let note = finding.serverNote { notes.append(note) }
        profile.source = description.source
        profile.base = chosenBase ?? description.foundBaseURL?.absoluteString
        profile.keepsCookies = profile.keepsCookies || invocation.keepsCookies
        try storage.save(profile, replacing: old?.name)
        Console.note(summary(of: profile, catalog: description.catalog, notes: notes))
    }

    private func checkedName() throws -> String {
        let typed = invocation.operands[0]
        let name = typed.hasPrefix("@") ? String(typed.dropFirst()) : typed
        guard !name.isEmpty, name.count <= 40, name.allSatisfy({ $0.isLetter || $0.isNumber || "-_.".contains($0) })
        else { throw UsageError("A name has up to 40 letters, digits, dots and dashes.\nUsage: \(Command.add.usage)") }
        return name
    }

    /// A header that spells out a secret serves only the search.
    private func takeHeaders(into profile: inout Profile) -> [String] {
        invocation.settings.headers.compactMap { field in
            guard !Profile.spellsOutSecret(field.value, inHeader: field.name) else {
                return "The header \(field.name) was not stored, as it holds a secret. libretto login stores one."
            }
            profile.headers[field.name] = field.value
            return nil
        }
    }

    private func open(_ source: String, in session: Session) async throws -> DescriptionFinder.Finding {
        // Unlike elsewhere, a bare host is likelier here than a file that does not exist.
        let isFile = FileManager.default.fileExists(atPath: source)
        if !isFile, let url = try TypedAddress.url(ofSource: source) ?? TypedAddress.url(source) {
            return try await DescriptionFinder.find(from: url, in: session)
        }
        let description = try await DescriptionLoader(session).load(source)
        guard description.source != nil else { throw UsageError("A pipe cannot be opened again. Save it to a file.") }
        return DescriptionFinder.Finding(description)
    }

    private func summary(of profile: Profile, catalog: Catalog, notes: [String]) -> String {
        let server = profile.base ?? catalog.serverURL?.absoluteString
        let count = catalog.endpoints.count
        var lines = [
            "Added @\(profile.name): \(catalog.title), with \(count) operation\(count == 1 ? "" : "s").",
            "Description: \(profile.source ?? "")", "Server: \(server ?? "none. Add it again with --base URL.")",
        ]
        lines += notes + catalog.warnings.prefix(5)
        let login = catalog.securitySchemes.isEmpty ? "" : ", and libretto login @\(profile.name) signs in"
        return (lines + ["libretto @\(profile.name) explores it\(login)."]).joined(separator: "\n  ")
    }
}
