import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// The secrets of several calls in a row, since a reply may repeat what an earlier call sent or was given.
///
/// Nothing tells a token from an id, so every value that one request takes from another counts.
public final class SecretLedger: Sendable {
    private struct State {
        /// What to show in the place of each value.
        var values: [String: String] = [:]
        var needles: Needles.Growing = Needles.Growing()
        /// The values that are not among the needles yet.
        var unsearched: [String] = []
        var heldLines: [String] = []
        var isHolding: Bool = true
    }

    private static let longestShown: Int = 200

    private let state: Lock<State> = Lock(State())
    private let log: (@Sendable (String) -> Void)?

    /// One that keeps no log.
    public init() { log = nil }

    /// Holds back the log of `settings` until `releaseLog`, since a reply is logged before its secrets are known.
    public init(holdingLogOf settings: inout SessionSettings) {
        log = settings.log
        guard log != nil else { return }
        settings.log = { line in
            self.state.withLock { $0.heldLines.append(line) }
            if !self.state.withLock({ $0.isHolding }) { self.releaseLog() }
        }
    }

    /// Logs the lines so far, and each further one as it comes.
    public func stopHoldingLog() {
        state.withLock { $0.isHolding = false }
        releaseLog()
    }

    /// Logs the lines so far.
    public func releaseLog() {
        let lines = state.withLock { exchange(&$0.heldLines, with: []) }
        for line in lines { log?(masking(line)) }
    }

    /// Notes what a call sends, or else what other requests will take from its reply.
    public func learn(from call: PreparedCall, response: NetworkResponse? = nil) {
        guard let response else {
            let request = call.marked()
            return learn((call.secrets.known + request.secrets).map(\.value) + [request.login?.text].compactMap { $0 })
        }
        // A sign-in may have been renewed on the way.
        learn([response.request?.headers["Authorization"]?.cut(at: " ").tail].compactMap { $0 })
        let exchange = Exchanged(call.request, response)
        for reference in call.source?.taken ?? [] {
            learn(
                [reference.value(in: exchange)?.template.text].compactMap { $0 }, shownAs: "{{\(reference.variable)}}")
        }
    }

    func learn(_ secrets: [String], shownAs name: String = Redactor.mask) {
        state.withLock { state in
            for secret in secrets where !secret.isEmpty && state.values[secret] == nil {
                state.values[secret] = name
                state.unsearched.append(secret)
            }
        }
    }

    /// `text` with a mask for each secret.
    public func masking(_ text: String) -> String {
        state.withLock { state in
            let added = exchange(&state.unsearched, with: [])
            state.needles.add(added.flatMap(SecretSpellings.of))
            return state.needles.replace(in: text, with: Redactor.mask)
        }
    }

    /// A value of a reply that is fit to show. `names` are the header or the members that it stands under.
    func showing(_ value: JSON, under names: [String]) -> String {
        switch value.kind {
        case .missing: return "nothing"
        case .array: return "an array of \(value.count)"
        case .object: return "an object of \(value.count)"
        case .null, .bool: return value.text()
        case .string, .number: break
        }
        let text = value.string ?? value.text()
        let known = state.withLock { $0.values[text] }
        if let known, value.kind == .string || text.utf8.count >= SecretSpellings.shortestSearched { return known }
        let rules = CallSecrets()
        if names.contains(where: rules.hidesAll) || rules.isSecret(text, named: names.last ?? "", in: .content) {
            return Redactor.mask
        }
        let shown = masking(value.string.map { JSON(masking($0)).text() } ?? text)
        return shown.count > Self.longestShown ? shown.prefix(Self.longestShown) + "…" : shown
    }
}
