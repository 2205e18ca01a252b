/// Works out the paging style of a first page, by asking each recognizer in turn.
enum StyleDetector {
    typealias Recognizer = @Sendable (Survey) -> Detection?

    /// What the caller states comes first, then what the server hands over, then what can be counted, then guesses.
    private static let recognizers: [Recognizer] = [
        StatedRecognizers.kind,
        StatedRecognizers.marker,
        StatedRecognizers.parameter,
        StatedRecognizers.direction,
        MarkerRecognizers.linkHeader,
        MarkerRecognizers.nextField,
        MarkerRecognizers.tail,
        CountingRecognizers.lastLink,
        MarkerRecognizers.emptyNext,
        MarkerRecognizers.plainCursor,
        MarkerRecognizers.edgeCursor,
        MarkerRecognizers.nextOffset,
        CountingRecognizers.requestNumbering,
        CountingRecognizers.sentOffset,
        CountingRecognizers.sentPageNumber,
        CountingRecognizers.echoedPageNumber,
        CountingRecognizers.echoedOffset,
        CountingRecognizers.contentRange,
        CountingRecognizers.sentID,
        MarkerRecognizers.suggestiveName,
        CountingRecognizers.describedCounter,
        CountingRecognizers.describedID,
        GuessingRecognizers.promisedMore,
        GuessingRecognizers.probe,
    ]

    static func detect(_ page: FetchedPage, hints: DetectionHints) -> Detection {
        let survey = Survey(page: page, hints: hints)
        for recognize in recognizers {
            if let detection = recognize(survey) { return detection }
        }
        return Detection("The response shows no way to another page", [])
    }
}
