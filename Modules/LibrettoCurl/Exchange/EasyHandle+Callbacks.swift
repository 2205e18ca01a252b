import CCurl
import LibrettoCore

extension EasyHandle {
    func installCallbacks(sockets: SocketTable) {
        let contexts = [
            CURLOPT_PRIVATE, CURLOPT_HEADERDATA, CURLOPT_WRITEDATA, CURLOPT_READDATA, CURLOPT_PREREQDATA,
            CURLOPT_XFERINFODATA, CURLOPT_DEBUGDATA,
        ]
        for option in contexts { libretto_set_pointer(pointer, option, Unmanaged.passUnretained(self).toOpaque()) }
        installReceiving()
        installSending()

        // A connection outlives its handle, so these get the table, which outlives the connections.
        for option in [CURLOPT_OPENSOCKETDATA, CURLOPT_CLOSESOCKETDATA] {
            libretto_set_pointer(pointer, option, Unmanaged.passUnretained(sockets).toOpaque())
        }
        libretto_set_open_callback(pointer, CURLOPT_OPENSOCKETFUNCTION) { table, _, address in
            address.flatMap { unretained(SocketTable.self, table)?.open($0) } ?? CURL_SOCKET_BAD
        }
        libretto_set_close_callback(pointer, CURLOPT_CLOSESOCKETFUNCTION) { table, socket in
            unretained(SocketTable.self, table)?.close(socket) ?? 1
        }
    }

    private func installReceiving() {
        libretto_set_bytes_callback(pointer, CURLOPT_HEADERFUNCTION) { bytes, _, count, context in
            withTransfer(context, failing: 0) { transfer, easy in
                try transfer.receive(headerLine: UnsafeRawBufferPointer(start: bytes, count: count), on: easy)
                    ? count : 0
            }
        }
        libretto_set_bytes_callback(pointer, CURLOPT_WRITEFUNCTION) { bytes, _, count, context in
            withTransfer(context, failing: 0) { transfer, _ in
                try transfer.receive(body: UnsafeRawBufferPointer(start: bytes, count: count))
                    ? count : Int(CURL_WRITEFUNC_PAUSE)
            }
        }
    }

    private func installSending() {
        libretto_set_prereq_callback(pointer, CURLOPT_PREREQFUNCTION) { context, host, _, port, localPort in
            withTransfer(context, failing: CURL_PREREQFUNC_ABORT) { transfer, _ in
                // Only a connection with TLS can be shared.
                var connection: ConnectionEnds?
                if transfer.lane?.isSecure ?? false, localPort > 0, let host {
                    connection = ConnectionEnds(localPort: localPort, host: String(cString: host), port: port)
                }
                return try transfer.willSend(on: connection) ? CURL_PREREQFUNC_OK : CURL_PREREQFUNC_ABORT
            }
        }
        libretto_set_bytes_callback(pointer, CURLOPT_READFUNCTION) { bytes, _, count, context in
            withTransfer(context, failing: Int(CURL_READFUNC_ABORT)) { transfer, _ in
                try transfer.read(into: UnsafeMutableRawBufferPointer(start: bytes, count: count))
                    ?? Int(CURL_READFUNC_PAUSE)
            }
        }
        // `willSend` decides on every second send, and rewinds the body if it allows one.
        libretto_set_seek_callback(pointer, CURLOPT_SEEKFUNCTION) { _, _, _ in CURL_SEEKFUNC_OK }
        libretto_set_progress_callback(pointer, CURLOPT_XFERINFOFUNCTION) { context, _, _, _, sent in
            unretained(EasyHandle.self, context)?.transfer?.didSend(bytes: Int64(sent))
            return 0
        }
        libretto_set_debug_callback(pointer, CURLOPT_DEBUGFUNCTION) { _, kind, text, count, context in
            guard kind == CURLINFO_TEXT else { return 0 }
            unretained(EasyHandle.self, context)?.transfer?.didLog(UnsafeRawBufferPointer(start: text, count: count))
            return 0
        }
    }
}

/// Runs a callback's work. An error is kept as the transfer's failure, and libcurl is told `failing`.
private func withTransfer<Code>(
    _ context: UnsafeMutableRawPointer?, failing: Code, _ work: (Transfer, EasyHandle) throws -> Code
) -> Code {
    guard let easy = unretained(EasyHandle.self, context), let transfer = easy.transfer else { return failing }
    do {
        return try work(transfer, easy)
    } catch {
        transfer.failure = error
        return failing
    }
}
