import Observation

/// The state of a screen that shows a paged list. A reply to an old query or filter never replaces a newer one.
@MainActor @Observable
public final class PaginationViewModel<Element: Sendable> {
    /// What has been loaded, in the order of `sort`. It stays through a failure, and until a refresh succeeds.
    public private(set) var elements: [Element] = []
    /// How many items the server says the list has.
    public private(set) var total: Int?
    /// How the list ended, once its last page is loaded.
    public private(set) var ending: ListEnding?
    /// Why the last load failed. The next load clears it.
    public private(set) var error: NetworkError?

    /// Search text. A change loads the list again, once typing has paused.
    public var query: String {
        didSet { if query != oldValue { load(.first, after: debounce) } }
    }
    /// As `PaginationRequest.filter`. Setting it loads the list again.
    public var filter: (any Sendable)? {
        didSet { load(.first) }
    }
    /// Orders the loaded elements. When `nil`, they are in the server's order.
    public var sort: ((Element, Element) -> Bool)? {
        didSet { arrange() }
    }

    /// Whether any page is on its way.
    public var isLoading: Bool { loading != nil }
    /// Whether the list is being loaded from its start.
    public var isLoadingFirstPage: Bool { loading == .first }
    /// Whether `loadNextPage()` has a page to load.
    public var hasNextPage: Bool { next != nil }
    /// Whether the list was loaded and has nothing in it.
    public var isEmpty: Bool { isCurrent && elements.isEmpty && !isLoading && error == nil && next == nil }

    private enum Load { case first, next }

    private let client: NetworkClient
    private let request: PaginationRequest<Element>
    private let debounce: Duration
    private let clock: any Clock<Duration>
    private var loading: Load?
    /// The request for the next page. It is dropped when the query or the filter changes.
    private var next: PaginationRequest<Element>?
    private var isCurrent: Bool = false
    @ObservationIgnored private var loaded: [Element] = []
    @ObservationIgnored private var failed: Load?
    @ObservationIgnored private var task: Task<Void, Never>?

    /// Nothing is loaded until `refresh()` or `loadNextPage()`.
    public init(
        client: NetworkClient, request: PaginationRequest<Element>, debounce: Duration = .milliseconds(250),
        clock: any Clock<Duration> = ContinuousClock()
    ) {
        self.client = client
        // Pages are loaded one by one, so any that were fetched ahead would be thrown away.
        var request = request
        request.parallelPages = 1
        self.request = request
        self.debounce = debounce
        self.clock = clock
        query = request.query ?? ""
        // Set beneath the property, whose observer would start a load.
        _filter = request.filter
    }

    deinit { task?.cancel() }

    /// Loads the first page again, in place of any load in progress.
    public func refresh() async {
        load(.first)
        await settle()
    }

    /// Adds the next page, or the first if there is none yet. During another load it only waits for that one.
    public func loadNextPage() async {
        if !isLoading, next != nil || !isCurrent { load(isCurrent ? .next : .first) }
        await settle()
    }

    /// Repeats the load that failed.
    public func retry() async {
        if let failed { load(failed) }
        await settle()
    }

    /// Stops the load in progress, and keeps what is loaded.
    public func cancel() {
        task?.cancel()
        task = nil
        loading = nil
    }

    private func settle() async {
        while let task { await task.value }
    }

    private func load(_ load: Load, after pause: Duration = .zero) {
        task?.cancel()
        if load == .first {
            next = nil
            ending = nil
            isCurrent = false
        }
        let request = next ?? request.with(query: query).with(filter: filter)
        loading = load
        failed = nil
        error = nil
        task = Task { [weak self, client, clock] in
            do {
                if pause > .zero { try await clock.sleep(for: pause) }
                // An empty page with a marker would leave nothing on screen to scroll past.
                var pages = client.pages(request).makeAsyncIterator()
                pages.looksAhead = false
                var page = try await pages.next()
                while page?.elements.isEmpty ?? false, let later = try await pages.next() { page = later }
                guard !Task.isCancelled else { return }
                self?.ending = pages.ending
                self?.finish(load, with: page, next: pages.marker.map(request.with(marker:)))
            } catch {
                if !Task.isCancelled { self?.fail(load, with: error) }
            }
        }
    }

    private func finish(_ load: Load, with page: Page<Element>?, next: PaginationRequest<Element>?) {
        if load == .first {
            loaded = []
            total = nil
        }
        loaded += page?.elements ?? []
        self.next = next
        total = page?.total ?? total
        isCurrent = true
        task = nil
        loading = nil
        arrange()
    }

    private func fail(_ load: Load, with cause: any Error) {
        error = cause as? NetworkError ?? NetworkError(.other, cause: cause)
        failed = load
        task = nil
        loading = nil
    }

    private func arrange() { elements = sort.map { loaded.sorted(by: $0) } ?? loaded }
}
