/// 64-bit FNV-1a, which is the same in every process. Cache files and saved page markers hold its values.
package struct FNV1a {
    package private(set) var value: UInt64 = 0xCBF2_9CE4_8422_2325

    package init() {}

    package mutating func add(_ byte: UInt8) { value = (value ^ UInt64(byte)) &* 0x100_0000_01B3 }

    package mutating func add(_ data: Data) {
        for byte in [UInt8](data) { add(byte) }
    }
}
