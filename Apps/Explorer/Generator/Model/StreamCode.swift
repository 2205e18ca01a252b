import LibrettoPlumbing

/// How an exported route's reply is read as a stream.
struct StreamCode {
    let format: StreamFormat
    /// The type of an event's data or of a line. `nil` leaves an event's data as text.
    let element: Shape?
}
