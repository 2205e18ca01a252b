import CCurl
import Foundation
import TestSupport

/// The floor: libcurl's own loop on one thread, which counts the bytes and keeps nothing.
final class PlainCurl {
    private let multi: UnsafeMutableRawPointer? = curl_multi_init()
    private let handles: [UnsafeMutableRawPointer?]
    private let size: Int

    init(url: URL, authority: URL, width: Int, size: Int) {
        self.size = size
        handles = (0..<width).map { _ in
            let easy = curl_easy_init()
            libretto_set_text(easy, CURLOPT_URL, url.absoluteString)
            libretto_set_text(easy, CURLOPT_CAINFO, authority.path)
            libretto_set_long(easy, CURLOPT_PIPEWAIT, 1)
            libretto_set_long(easy, CURLOPT_NOSIGNAL, 1)
            libretto_set_bytes_callback(easy, CURLOPT_WRITEFUNCTION) { _, _, count, _ in count }
            return easy
        }
    }

    deinit {
        for easy in handles { curl_easy_cleanup(easy) }
        curl_multi_cleanup(multi)
    }

    func run(for span: Duration) throws -> [Duration] {
        let end = ContinuousClock.now + span
        var durations: [Duration] = []
        var (open, running, left): (Int, Int32, Int32) = (handles.count, 0, 0)
        for easy in handles { curl_multi_add_handle(multi, easy) }
        while open > 0 {
            curl_multi_poll(multi, nil, 0, 100, nil)
            curl_multi_perform(multi, &running)
            while let message = curl_multi_info_read(multi, &left)?.pointee {
                let easy = message.easy_handle
                guard message.data.result == CURLE_OK, libretto_get_size(easy, CURLINFO_SIZE_DOWNLOAD_T) == size else {
                    throw SetupFailure("libcurl gave a wrong result.")
                }
                durations.append(.microseconds(libretto_get_size(easy, CURLINFO_TOTAL_TIME_T)))
                curl_multi_remove_handle(multi, easy)
                if .now < end { curl_multi_add_handle(multi, easy) } else { open -= 1 }
            }
        }
        return durations
    }
}
