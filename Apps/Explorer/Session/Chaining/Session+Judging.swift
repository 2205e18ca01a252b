import ExplorerCatalog
import Libretto
import LibrettoPlumbing

extension Session {
    /// Applies the checks of a saved request. Other requests may take values from its reply only if it passes.
    /// - Parameter scripts: What its scripts made of the reply.
    /// - Returns: Why it did not pass, without secrets.
    public mutating func judge(
        _ response: NetworkResponse, to call: PreparedCall, scripts: ScriptReport, secrets: SecretLedger
    ) -> [String] {
        guard let endpoint = call.spec.endpoint, let saved = endpoint.saved else { return [] }
        secrets.learn(from: call, response: response)
        let exchange = Exchanged(call.request, response)
        let name = saved.source?.taken.first?.request
        if let name { destination.exchanges[name] = exchange }
        let expectations = saved.source?.expectations ?? []
        var reasons = expectations.compactMap { miss(of: $0, in: exchange, of: endpoint, secrets: secrets) }
        reasons += scripts.failures
        if response.status >= 400, !expectations.contains(where: \.isAboutStatus), !scripts.judgesReply {
            reasons.insert("expected a status below 400, found \(response.status)", at: 0)
        }
        let testsErrors =
            scripts.passedCount > 0 && endpoint.scripts.after.contains { $0.code.containsBytes(of: "errors") }
        let errors = testsErrors ? [] : saved.unexpectedGraphQLErrors(in: exchange)
        if let first = errors.first {
            let message = (first["message"].string ?? first.string).map { ": " + secrets.masking($0).prefix(500) }
            reasons.append("expected no GraphQL errors, found \(errors.count)" + (message ?? ""))
        }
        if let unrun = saved.source?.unrunChecks, !unrun.isEmpty {
            reasons += unrun + ["Write it as # @expect, or as a script between > {% and %}."]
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

    private func miss(of expectation: Expectation, in exchange: Exchanged, of endpoint: Endpoint, secrets: SecretLedger)
        -> String?
    {
        guard let saved = endpoint.saved else { return nil }
        let scripted = destination.scriptValues.variables(saved.checkedVariables, for: endpoint)
        let operand: SpannedText
        do {
            operand = try saved.operand(
                of: expectation, exchanges: destination.exchanges, scripted: scripted, isFinal: true)
        } catch {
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
