import ExplorerScreen
import Libretto
import LibrettoPlumbing

extension Explorer {
    /// Why a page is loaded, which decides what happens once it is there.
    enum PageGoal: Equatable {
        case next, previous, quietly
        /// Goes on until the end, or until this many bytes are held.
        case all(limit: Int)
    }

    /// How much one press of `a` loads, so that a list without end does not fill the memory.
    private static let allPagesLimit: Int = 256 << 20

    func pagingActions(on result: ResultView) -> [Action] {
        guard result.call != nil, result.table != nil, let last = result.replies.last else { return [] }
        let isNextLoaded = result.page + 1 < result.replies.count && !result.isArranged
        let isPreviousLoaded = result.page > 0 && !result.isArranged
        let next = Action("n", isNextLoaded || last.next != nil ? "next" : "") {
            if isNextLoaded { result.show(page: result.page + 1) } else { self.loadMore(into: result, .next) }
        }
        let previous = Action("p", isPreviousLoaded || result.replies[0].previous != nil ? "prev" : "") {
            if isPreviousLoaded { result.show(page: result.page - 1) } else { self.loadMore(into: result, .previous) }
        }
        let all = Action("a", last.next == nil ? "" : "all") {
            self.loadMore(into: result, .all(limit: result.byteCount + Self.allPagesLimit))
        }
        return [next, previous, all]
    }

    func loadMore(into result: ResultView, _ goal: PageGoal, since started: ContinuousClock.Instant = .now) {
        // Scrolling neither retries nor sends what needs asking.
        guard let call = result.call, activity == nil, goal != .quietly || result.pageFailure == nil else { return }
        guard let request = goal == .previous ? result.replies.first?.previous : result.replies.last?.next else {
            let end = goal == .previous ? "There is no earlier page." : "There are no more pages."
            notice = goal == .quietly ? nil : Line(end, .faint)
            return
        }
        guard call.request.method.isSafe || result.mayRepeat else {
            if goal == .quietly { return }
            let lines = [call.title, "", Line("Each page is another \(call.request.method).", .warning)]
            return confirm("Load more pages?", lines, verb: "load") {
                result.mayRepeat = true
                self.loadMore(into: result, goal)
            }
        }
        result.pageFailure = nil
        let verb = goal == .previous ? "Loading the page before" : "Loading page \(result.replies.count + 1)"
        wait(for: Activity(title: call.title, verb: verb, started: started)) { client in
            Reply(try await client.page(request), of: request)
        } then: { [self] outcome in
            switch outcome {
            case .success(let reply): add(reply, to: result, goal, since: started)
            case .failure(let error):
                let failure = Failure(error, in: "\(call.subject), page \(result.replies.count + 1)") { [self] in
                    guard results.first === result else { return send(call) }
                    loadMore(into: result, goal == .quietly ? .next : goal)
                }
                result.pageFailure = failure
                log(failure)
            }
        }
    }

    private func add(_ reply: Reply, to result: ResultView, _ goal: PageGoal, since started: ContinuousClock.Instant) {
        if goal == .previous { result.prepend(reply) } else { result.append(reply) }
        if goal == .previous || goal == .next { result.show(page: goal == .next ? result.replies.count - 1 : 0) }
        arrange(result, keepingPlace: true)
        guard case .all(let limit) = goal, reply.next != nil else { return }
        guard result.byteCount < limit else {
            notice = Line("Paused at \(ByteSize.rounded(result.byteCount)). Press a to go on.", .warning)
            return
        }
        loadMore(into: result, goal, since: started)
    }
}
