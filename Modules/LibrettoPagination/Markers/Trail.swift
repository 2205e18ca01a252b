/// The pages walked so far, in bounded memory: the way back, and the means to notice a loop.
struct Trail: Sendable {
    private final class Visit: Sendable {
        let marker: PageMarker
        let prints: Prints
        let earlier: Visit?
        let depth: Int

        init(_ marker: PageMarker, _ prints: Prints, after earlier: Visit?) {
            (self.marker, self.prints, self.earlier) = (marker, prints, earlier)
            depth = (earlier?.depth ?? 0) + 1
        }
    }

    private struct Prints {
        let step: Int
        let items: UInt64?
    }

    private static let reach: Int = 256
    private var latest: Visit?
    private var length: Int = 0
    /// Pages 1, 2, 4, 8 and so on, which catch a loop longer than `reach` within two rounds.
    private var milestones: [Prints] = []

    func hasTaken(_ step: Step) -> Bool {
        let print = step.hashValue
        return contains { $0.step == print }
    }

    func hasSeen(items: UInt64) -> Bool { contains { $0.items == items } }

    /// The marker of the page before, with the trail that led to it.
    var previous: PageMarker? {
        guard var marker = latest?.marker else { return nil }
        marker.trail = self
        marker.trail.latest = latest?.earlier
        marker.trail.length = length - 1
        if length.nonzeroBitCount == 1 { marker.trail.milestones.removeLast() }
        return marker
    }

    func appending(_ marker: PageMarker, items: UInt64?) -> Trail {
        var (trail, marker) = (self, marker)
        marker.trail = Trail()
        if latest?.depth == 2 * Self.reach {
            trail.latest = visits.prefix(Self.reach).reversed().reduce(nil) { Visit($1.marker, $1.prints, after: $0) }
        }
        let prints = Prints(step: marker.step.hashValue, items: items)
        trail.latest = Visit(marker, prints, after: trail.latest)
        trail.length += 1
        if trail.length.nonzeroBitCount == 1 { trail.milestones.append(prints) }
        return trail
    }

    private var visits: some Sequence<Visit> {
        sequence(state: latest) { visit in
            defer { visit = visit?.earlier }
            return visit
        }
    }

    private func contains(_ matches: (Prints) -> Bool) -> Bool {
        milestones.contains(where: matches) || visits.contains { matches($0.prints) }
    }
}
