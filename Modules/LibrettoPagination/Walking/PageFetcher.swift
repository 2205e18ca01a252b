/// Fetches the page at a marker. If the marker is on trial, it goes through the attempts until one leads somewhere.
struct PageFetcher<Element: Sendable>: Sendable {
    let client: NetworkClient
    let request: PaginationRequest<Element>

    /// The likeliest attempts are made singly. After that many, the names are screened in groups.
    private static var singleAttempts: Int { 4 }
    private static var maxRequests: Int { 30 }

    /// `fetched` is the response to the marker's own step, if that has come already.
    func page(at marker: PageMarker, fetched: NetworkResponse? = nil) async throws -> Page<Element> {
        var reader = try PageReader(request, at: marker, client: client)
        var fetched = fetched
        var record = TrialRecord()
        while true {
            let miss: TrialMiss
            // After an empty page the list may well be whole, so the attempts that are left only probe.
            let isProbe = reader.marker.trial.map { $0.isProbe || (record.wasEmpty && $0.fallback != nil) } ?? false
            switch try await attempt(reader, fetched: fetched, isProbe: isProbe) {
            case .page(let page):
                guard try await isUnsteady(reader) else { return page }
                let reason = "A probe brought other items, but the first page did not come again as it was."
                return try reader.closingPage(page.response, ending: ListEnding(.noEvidence, reason))
            case .miss(let found, let response):
                miss = found
                record.add(miss, of: reader.marker, response: response)
            }
            var failed = reader.marker
            // A server that refuses unknown names would refuse every group.
            if record.requests >= Self.singleAttempts, failed.nextAttempt(after: miss) != nil, !record.wasRefused {
                try await dropIgnoredAttempts(of: &failed, record: &record)
            }
            guard record.requests < Self.maxRequests, let other = failed.nextAttempt(after: miss) else {
                return try record.conclusion(reader)
            }
            reader = try PageReader(request, at: other, client: client)
            fetched = nil
        }
    }

    /// Reads a response that the caller fetched. No other attempt can be made.
    func page(at marker: PageMarker, from response: NetworkResponse) throws -> Page<Element> {
        let reader = try PageReader(request, at: marker, client: client)
        switch try reader.read(response) {
        case .page(let page): return page
        case .miss(let miss, _):
            var record = TrialRecord()
            record.add(miss, of: marker, response: response)
            return try record.conclusion(reader)
        }
    }

    private func attempt(_ reader: PageReader<Element>, fetched: NetworkResponse?, isProbe: Bool) async throws
        -> PageReader<Element>.Reading
    {
        let marker = reader.marker
        do {
            guard let fetched else { return try await reader.call.run(reader.read) }
            return try await reader.call.finish(fetched, with: reader.read)
        } catch let error as NetworkError {
            let response = error.response ?? NetworkResponse(status: 0)
            if isProbe {
                let isUnavailable = error.response == nil || [429, 503].contains(response.status)
                return .miss(isUnavailable ? .unavailable : .refused(error), response)
            }
            if marker.isTentative, [404, 416].contains(response.status) {
                if marker.trial != nil, !marker.progress.hasMoved { return .miss(.empty, response) }
                return .page(try reader.closingPage(response, ending: reader.ending(atMissingPage: response)))
            }
            let isRefused = error.kind == .badRequest || error.kind == .unprocessableContent
            guard isRefused, marker.trial != nil || (marker.isTentative && marker.progress.isProbed) else {
                throw error
            }
            return .miss(.refused(error), response)
        }
    }

    /// Sends many attempts' parameters in one request, and halves the group until it has the first that is heeded.
    private func dropIgnoredAttempts(of marker: inout PageMarker, record: inout TrialRecord) async throws {
        guard let trial = marker.trial, trial.others.count > 3, trial.others.allSatisfy(\.canBeJoined) else { return }
        var ignored = 0
        var heeded = trial.others.count + 1
        while heeded - ignored > 1, record.requests < Self.maxRequests - 1 {
            let count = heeded > trial.others.count ? trial.others.count : (ignored + heeded) / 2
            var group = marker
            group.step = Step(joining: trial.others.prefix(count).map(\.step))
            record.requests += 1
            if let items = try await items(at: group), trial.pageBefore.isSame(as: items) {
                ignored = count
            } else {
                heeded = count
            }
        }
        record.screened += ignored
        marker.trial?.others.removeFirst(ignored)
    }

    /// A probe takes any new items for the next page. A list that is random, or changes fast, has those every time.
    private func isUnsteady(_ reader: PageReader<Element>) async throws -> Bool {
        var first = reader.marker
        guard let trial = first.trial, trial.isProbe, !first.progress.hasMoved, !(first.rule?.overlaps ?? false) else {
            return false
        }
        first.step = .first
        return try await items(at: first).map { !trial.pageBefore.hasSameStart(as: $0) } ?? true
    }

    /// The items that `marker` leads to, or `nil` if the call fails.
    private func items(at marker: PageMarker) async throws -> [JSON]? {
        do {
            let reader = try PageReader(request, at: marker, client: client)
            return try await reader.call.run(reader.items)
        } catch is NetworkError {
            return nil
        }
    }
}

extension Trial.Attempt {
    fileprivate var canBeJoined: Bool {
        if case .largerLimit = rule { return false }
        return !step.settings.isEmpty
    }
}

/// The attempts that led nowhere, and what follows from them.
private struct TrialRecord {
    var requests: Int = 0
    /// How many attempts were ruled out in groups.
    var screened: Int = 0
    var wasRefused: Bool { refusal != nil }

    private var names: [String] = []
    private var refusal: NetworkError?
    private var wasUnavailable: Bool = false
    private(set) var wasEmpty: Bool = false
    private var response: NetworkResponse = NetworkResponse(status: 0)

    mutating func add(_ miss: TrialMiss, of marker: PageMarker, response: NetworkResponse) {
        let name = marker.rule?.parameter?.description ?? marker.rule?.source?.name ?? "the marker"
        if !names.contains(name) { names.append(name) }
        self.response = response
        requests += 1
        switch miss {
        case .refused(let error): refusal = refusal ?? error
        case .empty, .exhausted: wasEmpty = true
        case .unavailable: wasUnavailable = true
        case .repeated, .unrelated: break
        }
    }

    /// The page that closes the list, or an error if more was promised.
    func conclusion<Element>(_ reader: PageReader<Element>) throws -> Page<Element> {
        let marker = reader.marker
        let tried =
            names.prefix(6).joined(separator: ", ") + (screened > 0 || names.count > 6 ? " and other usual names" : "")
        let result = wasUnavailable ? "met a rate limit or an outage" : "brought nothing new"
        let outcome = "Asking with \(tried) \(result)."
        guard let trial = marker.trial else {
            guard marker.isTentative else { throw failure(tried, evidence: nil) }
            return try reader.closingPage(response, ending: ListEnding(.noEvidence, outcome))
        }
        guard let ending = trial.fallback, marker.isTentative || wasEmpty else {
            throw failure(tried, evidence: trial.evidence)
        }
        return try reader.closingPage(response, ending: ending.adding(outcome))
    }

    /// A refusal keeps its status, since it may have nothing to do with the parameter.
    private func failure(_ tried: String, evidence: String?) -> NetworkError {
        let outcome = refusal == nil ? "repeats a page or sends nothing" : "refuses"
        let cause = PagingError(
            refusal == nil && names.count < 2 ? .repeated : .unknownStyle,
            (evidence.map { $0 + ". " } ?? "") + "When the next page is asked for with \(tried), the server \(outcome)."
        )
        return NetworkError(refusal?.kind ?? .paging, cause: cause, response: refusal?.response ?? response)
    }
}
