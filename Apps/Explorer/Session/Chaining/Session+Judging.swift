import ExplorerCatalog
import Libretto
import LibrettoPlumbing

extension Session {
    /// Applies the checks of a `.http` file's request. Other requests may take values from its reply only if it passes.
    /// - Returns: Why it did not pass, without secrets.
    public mutating func judge(_ response: NetworkResponse, to call: PreparedCall, secrets: SecretLedger) -> [String] {
        guard let saved = call.spec.endpoint?.saved, let source = saved.source else { return [] }
        secrets.learn(from: call, response: response)
        let exchange = Exchanged(call.request, response)
        let name = source.taken.first?.request
        if let name { destination.exchanges[name] = exchange }
        var reasons = source.expectations.compactMap { miss(of: $0, in: exchange, of: saved, secrets: secrets) }
        if response.status >= 400, !source.expectations.contains(where: \.isAboutStatus) {
            reasons.insert("expected a status below 400, found \(response.status)", at: 0)
        }
        let errors = source.unexpectedGraphQLErrors(in: exchange)
        if let first = errors.first {
            let message = (first["message"].string ?? first.string).map { ": " + secrets.masking($0).prefix(500) }
            reasons.append("expected no GraphQL errors, found \(errors.count)" + (message ?? ""))
        }
        if !source.unrunChecks.isEmpty {
            reasons += source.unrunChecks + ["Libretto runs only checks that are written as # @expect."]
        }
        guard !reasons.isEmpty else { return [] }
        if let name { destination.exchanges[name] = nil }
        guard response.status >= 400, let error = response.error else { return reasons }
        if let message = Diagnosis(error, of: call).serverMessage {
            reasons.append("The server says: " + secrets.masking(message).prefix(500))
        }
        guard Diagnosis.isRefusal(status: response.status) else { return reasons }
        let diagnosis = Diagnosis(error, of: call)
        if diagnosis.widerSignIn != nil { return reasons + diagnosis.advice(for: .commandLine) }
        return reasons + call.refusalAdvice + [call.signInAdvice].compactMap { $0 }
    }

    private func miss(
        of expectation: Expectation, in exchange: Exchanged, of saved: SavedRequest, secrets: SecretLedger
    )
        -> String?
    {
        let operand: SpannedText
        do { operand = try saved.operand(of: expectation, exchanges: destination.exchanges, isFinal: true) } catch {
            return "line \(expectation.line): \(error)"
        }
        secrets.learn(operand.secrets.map(\.value))
        guard let miss = expectation.miss(in: exchange, filled: operand.text) else { return nil }
        // A wildcard or a descent does not name the members that it passes.
        let names = expectation.names + miss.found.exactPath.steps.compactMap(\.key)
        let found = miss.remark ?? secrets.showing(miss.found, under: names)
        let wanted = miss.expected.flatMap {
            expectation.isOperandAWord ? nil : secrets.showing($0, under: names)
        }
        let claim = "\(expectation.claim) \(wanted ?? expectation.operand)".trimmed
        return "line \(expectation.line): expected \(claim), found \(found)"
    }
}
