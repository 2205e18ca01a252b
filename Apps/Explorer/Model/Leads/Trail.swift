import ExplorerScreen

/// Where a form was reached from: the results to go back to, just as they were left.
struct Trail {
    /// The call's result, and whatever was open on top of it.
    let results: [ResultView]
    /// The row that was followed.
    let rowName: String?

    var form: RequestForm? { results.first?.origin?.form }

    /// The lists and rows on the way here, ending in `last`. The oldest give way where there is no room.
    func breadcrumb(endingIn last: String, width: Int) -> Line {
        var names = [last]
        var trail: Trail? = self
        while let step = trail, names.count < 20 {
            for name in [step.rowName, step.form?.shortName].compactMap({ $0 }) where name != names[0] {
                names.insert(name, at: 0)
            }
            trail = step.form?.trail
        }
        var earlier = names.dropLast().map { $0.truncated(to: 18) + " › " }
        let end = last.truncated(to: 24)
        let count = earlier.count
        while !earlier.isEmpty, earlier.joined().columns + end.columns + 4 > width { earlier.removeFirst() }
        return Line((earlier.count < count ? "… › " : "") + earlier.joined(), .faint) + Line(end, .heading)
    }
}
