/// Fetches the page at a marker. If the marker is on trial, it goes through the attempts until one leads somewhere.
struct PageFetcher<Element: Sendable>: Sendable {
    let client: NetworkClient
    let request: PaginationRequest<Element>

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
                let reason = "The same request brings other items each time, so further pages cannot be told from it."
                return try reader.closingPage(page.response, ending: ListEnding(.noEvidence, reason))
            case .miss(let found, let response):
                miss = found
                record.add(miss, of: reader.marker, response: response)
            }
            guard let other = reader.marker.nextAttempt(after: miss) else { return try record.conclusion(reader) }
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

    /// A probe takes any new items for the next page. A list that is random, or changes fast, has those every time.
    private func isUnsteady(_ reader: PageReader<Element>) async throws -> Bool {
        guard let trial = reader.marker.trial, trial.isProbe, !(reader.marker.rule?.overlaps ?? false) else {
            return false
        }
        let call = try request.prepare(on: client)
        do {
            let items = try await call.run { response in
                let path = request.collectionKeyPath ?? call.keyPath ?? reader.marker.itemsPath
                return try FetchedPage(request: call.request, response: response, collectionKeyPath: path).items
            }
            return !trial.pageBefore.matches(items)
        } catch is NetworkError {
            return true
        }
    }
}

/// The attempts that led nowhere, and what follows from them.
private struct TrialRecord {
    private var names: [String] = []
    private var refusal: NetworkError?
    private(set) var wasEmpty: Bool = false
    private var response: NetworkResponse = NetworkResponse(status: 0)

    mutating func add(_ miss: TrialMiss, of marker: PageMarker, response: NetworkResponse) {
        let name = marker.rule?.parameter?.description ?? marker.rule?.source?.name ?? "the marker"
        if !names.contains(name) { names.append(name) }
        self.response = response
        switch miss {
        case .refused(let error): refusal = refusal ?? error
        case .empty, .exhausted: wasEmpty = true
        case .repeated, .unrelated, .unavailable: break
        }
    }

    /// The page that closes the list, or an error if more was promised.
    func conclusion<Element>(_ reader: PageReader<Element>) throws -> Page<Element> {
        let marker = reader.marker
        let tried = names.joined(separator: ", ")
        let outcome = "Asking with \(tried) brought nothing new."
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
