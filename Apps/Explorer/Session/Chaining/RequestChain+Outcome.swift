import ExplorerCatalog

extension RequestChain {
    /// What became of one request. None of its texts holds a secret.
    public struct Outcome: Sendable {
        /// How it ended.
        public enum Verdict: Sendable {
            case passed
            /// The reply is not what was expected.
            case failed
            /// No reply came, or the request could not be made.
            case broken
            /// It needs a request that did not pass.
            case skipped
            /// A script chose not to send it, which is no failure.
            case leftOut
        }

        /// Its name or title, or else its method and address as they are written.
        public let name: String
        /// The line that it starts at. It is 0 in a collection.
        public let line: Int
        /// How it ended.
        public internal(set) var verdict: Verdict = .passed
        /// The status of its reply, if one came.
        public internal(set) var status: Int?
        /// How long the exchange took.
        public internal(set) var duration: Duration = .zero
        /// Why it did not pass.
        public internal(set) var reasons: [String] = []
        /// What was guessed, left out or not checked.
        public internal(set) var notes: [String] = []
        /// What its scripts logged.
        public internal(set) var logs: [String] = []
        /// How many tests of its scripts passed.
        public internal(set) var passedTests: Int = 0

        mutating func add(_ report: ScriptReport) {
            notes += report.notes
            logs += report.logs
            passedTests += report.passedCount
        }

        /// What stands for a failure that is no request's, as when nothing was sent. Its line is 0.
        public static func refusal(_ reasons: [String], while step: String = "Reading the files") -> Outcome {
            Outcome(name: step, line: 0, verdict: .broken, reasons: reasons)
        }

        /// What stands for a block of the file that could not be read.
        public static func failure(of block: UnreadBlock) -> Outcome {
            Outcome(name: block.name ?? "Unreadable block", line: block.line, verdict: .broken, reasons: [block.reason])
        }
    }
}
