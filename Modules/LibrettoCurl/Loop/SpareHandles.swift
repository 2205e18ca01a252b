/// Handles that wait for another call, since making and freeing one is a seventh of a small call.
///
/// They serve only the origin that was called last, so that nothing of one server's can reach another.
struct SpareHandles {
    private static let limit: Int = 128

    private var root: String = ""
    private var handles: [EasyHandle] = []

    mutating func take(for transfer: Transfer) -> EasyHandle? {
        guard !handles.isEmpty, transfer.root == root, transfer.sends == 0, transfer.isPlainGet else { return nil }
        return handles.removeLast()
    }

    /// `transfer` must have succeeded. A handle that had to send twice is not kept.
    mutating func keep(_ easy: EasyHandle, after transfer: Transfer) {
        guard easy.isReusable, transfer.sends == 1, !transfer.hasIdleLimit else { return }
        if transfer.root != root {
            root = transfer.root
            handles = []
        }
        if handles.count < Self.limit { handles.append(easy) }
    }
}
