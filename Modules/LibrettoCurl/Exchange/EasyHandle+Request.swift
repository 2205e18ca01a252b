import CCurl
import LibrettoCore
import LibrettoErrors

extension EasyHandle {
    /// Sets the options that describe one request.
    func prepare(for transfer: Transfer) throws {
        let request = transfer.request
        try set(CURLOPT_URL, transfer.address)
        let lane = transfer.lane
        try set(CURLOPT_PROXY, lane?.proxy ?? "")
        if transfer.context.opensWebSocket { return try prepareToConnect(for: transfer) }
        // Some versions refuse this once the handle has served a call over HTTP/2, and a spare one has the size already.
        let isNew = headerList == nil
        if isNew { try set(CURLOPT_BUFFERSIZE, transfer.context.isStreaming ? 512 << 10 : 64 << 10) }
        if let lane, lane.isSecure {
            // Waits to learn whether a connection being opened can be shared. Without TLS it never can.
            try set(CURLOPT_PIPEWAIT, lane.sharing != .exclusive && !transfer.context.isStreaming ? 1 : 0)
            if lane.avoidsPool {
                // libcurl cannot be told to avoid one connection, so it avoids all until the silent ones are closed.
                try set(CURLOPT_FRESH_CONNECT, 1)
                try set(CURLOPT_FORBID_REUSE, 1)
                isReusable = false
            }
            if !request.mayBeResent { lane.watchesRefusals = true }
            let watchesHandshake = CurlLibrary.waitsPastHandshake && lane.sharing == .unknown
            try set(CURLOPT_VERBOSE, lane.watchesRefusals || watchesHandshake ? 1 : 0)
        }
        let isPlainGet = transfer.isPlainGet
        if !isPlainGet {
            isReusable = false
            try describeMethodAndBody(of: transfer)
        }
        if let last = lane?.headerList, last.suits(request.headers, isPlainGet: isPlainGet) {
            headerList = last
        } else {
            headerList = try HeaderList(request.headers, isPlainGet: isPlainGet)
            lane?.headerList = headerList
        }
        libretto_set_pointer(pointer, CURLOPT_HTTPHEADER, headerList?.pointer)
        self.transfer = transfer
    }

    /// libcurl only makes the connection, since not every version has WebSockets. A proxy is asked for a tunnel.
    private func prepareToConnect(for transfer: Transfer) throws {
        try set(CURLOPT_CONNECT_ONLY, 1)
        try set(CURLOPT_HTTPPROXYTUNNEL, 1)
        try set(CURLOPT_HTTP_VERSION, Int(CURL_HTTP_VERSION_1_1))
        isReusable = false
        self.transfer = transfer
    }

    private func describeMethodAndBody(of transfer: Transfer) throws {
        let request = transfer.request
        let expectsBody = request.method == .post || request.method == .put || request.method == .patch
        isDisguisedHead = request.method == .head
        if let length = transfer.length, length <= 16 << 10, transfer.upload?.isInMemory != false {
            if request.body != nil || expectsBody || request.headers["Content-Length"] != nil {
                try post(request.body?.data ?? Data())
            } else if isDisguisedHead {
                isDisguisedHead = false
                try set(CURLOPT_NOBODY, 1)
            }
        } else {
            try set(CURLOPT_UPLOAD, 1)
            try set(CURLOPT_UPLOAD_BUFFERSIZE, 256 << 10)
            libretto_set_size(pointer, CURLOPT_INFILESIZE_LARGE, curl_off_t(transfer.length ?? -1))
        }
        try set(CURLOPT_CUSTOMREQUEST, request.method.rawValue)
        if transfer.context.isStreaming {
            // A paused HTTP/2 stream piles up in libcurl's memory, or stops the other calls on its connection.
            try set(CURLOPT_HTTP_VERSION, Int(CURL_HTTP_VERSION_1_1))
        }
        if transfer.upload != nil { try set(CURLOPT_NOPROGRESS, 0) }
    }

    /// A small body is handed over whole, so that it leaves in one packet with the headers.
    private func post(_ data: Data) throws {
        libretto_set_size(pointer, CURLOPT_POSTFIELDSIZE_LARGE, curl_off_t(data.count))
        guard !data.isEmpty else { return try set(CURLOPT_COPYPOSTFIELDS, "") }
        let code = data.withUnsafeBytes { libretto_set_pointer(pointer, CURLOPT_COPYPOSTFIELDS, $0.baseAddress) }
        try check(code, CURLOPT_COPYPOSTFIELDS)
    }
}
