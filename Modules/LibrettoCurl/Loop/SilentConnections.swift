import CCurl

/// Retires HTTP/2 connections that have gone silent, as after a sleep or behind a NAT that has forgotten them.
///
/// libcurl keeps such a connection when a call on it is ended, and puts every later call on it too. The server may
/// only be slow, so the calls that are on it already are left to finish.
struct SilentConnections {
    private struct Suspect {
        let socket: Int32
        let ends: ConnectionEnds
        let since: ContinuousClock.Instant
        let lane: Lane
        /// The calls that are on it, or that libcurl may still put there.
        var users: [Transfer]
    }

    private var suspects: [Suspect] = []

    /// How long a call must have waited for its cancellation to count against its connection.
    static let shortestCancelledWait: Duration = .seconds(5)

    /// Notes the connection of a call that is being given up, if nothing has come on it since the call was sent.
    mutating func suspect(connectionOf transfer: Transfer, among transfers: [Transfer], in sockets: SocketTable) {
        guard let lane = transfer.lane, let sent = transfer.sent, transfer.head.status == 0,
            lane.sharing != .exclusive, !suspects.contains(where: { $0.ends == sent.connection }),
            let socket = sockets.socket(with: sent.connection), sockets.isSilent(socket, since: sent.time)
        else { return }
        let users = transfers.filter { $0.lane === lane && $0.isAdmitted }
        suspects.append(Suspect(socket: socket, ends: sent.connection, since: sent.time, lane: lane, users: users))
        lane.silentConnections += 1
    }

    /// Forgets the connections that have spoken or closed, and shuts down those that no call is on any more.
    mutating func review(in sockets: SocketTable) {
        guard !suspects.isEmpty else { return }
        suspects = suspects.compactMap { suspect in
            var suspect = suspect
            if sockets.isSilent(suspect.socket, since: suspect.since),
                ConnectionEnds(socket: suspect.socket) == suspect.ends
            {
                let ends = suspect.ends
                suspect.users.removeAll { $0.isOver || ($0.sent?.connection ?? ends) != ends }
                guard suspect.users.isEmpty else { return suspect }
                // libcurl then finds it dead before it would use it, and closes it.
                shutdown(suspect.socket, Int32(SHUT_RDWR))
                suspect.lane.poolIsSoundFrom = .now + CurlLibrary.uncheckedPeriod
            }
            suspect.lane.silentConnections -= 1
            return nil
        }
    }
}
