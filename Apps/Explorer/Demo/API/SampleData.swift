/// A number below `limit` that looks random but depends only on the row and the column, so no row has to be stored.
func noise(_ row: Int, _ column: Int, below limit: Int) -> Int {
    var value = UInt64(truncatingIfNeeded: row &* 97 &+ column) &* 0x9E37_79B9_7F4A_7C15
    value = (value ^ (value >> 29)) &* 0xBF58_476D_1CE4_E5B9
    return Int((value ^ (value >> 32)) % UInt64(limit))
}

func pick(_ choices: [String], _ row: Int, _ column: Int) -> String {
    choices[noise(row, column, below: choices.count)]
}

func padded(_ number: Int, to width: Int) -> String {
    let digits = String(number)
    return String(repeating: "0", count: max(0, width - digits.count)) + digits
}

/// The date of a day of the year, counted from 0. Leap days are left out.
func date(day: Int, year: Int = 2025) -> String {
    var month = 1
    var rest = day % 365
    for length in [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30] {
        guard rest >= length else { break }
        month += 1
        rest -= length
    }
    return "\(year + day / 365)-\(padded(month, to: 2))-\(padded(rest + 1, to: 2))"
}

func timestamp(minute: Int) -> String {
    "\(date(day: minute / 1440))T\(padded(minute / 60 % 24, to: 2)):\(padded(minute % 60, to: 2)):00Z"
}

/// Tenths of a degree: coldest at the turn of the year, warmest in July.
func seasonalTemperature(day: Int) -> Int { 190 - abs(day % 365 - 195) }
