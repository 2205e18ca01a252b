/// The paths of endpoints as a tree, from their last segment on, since any server's path may come before them.
struct PathIndex: Sendable {
    private struct Node {
        /// By their segment. All that have a parameter share `nil`.
        var children: [String?: Int] = [:]
        var endpoints: [Int] = []
    }

    private var nodes: [Node] = [Node()]

    init(_ endpoints: [Endpoint]) {
        for (position, endpoint) in endpoints.enumerated() {
            var node = 0
            for segment in endpoint.path.split(separator: "/").reversed().map(String.init) {
                let key = PlaceholderText(segment).pieces.count == 1 ? segment : nil
                let child = nodes[node].children[key] ?? nodes.count
                if child == nodes.count { nodes.append(Node()) }
                nodes[node].children[key] = child
                node = child
            }
            nodes[node].endpoints.append(position)
        }
    }

    /// The positions of the endpoints whose paths may be the end of these segments.
    func candidates(for segments: [String]) -> [Int] {
        var reached = [0]
        var found = nodes[0].endpoints
        for segment in segments.reversed() {
            reached = reached.flatMap { [nodes[$0].children[segment], nodes[$0].children[nil]] }.compactMap { $0 }
            found += reached.flatMap { nodes[$0].endpoints }
        }
        return found
    }
}
