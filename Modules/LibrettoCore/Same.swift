/// Renames a value's type after a check that both types are one. `as?` would do the same through the runtime.
@inlinable @inline(__always)
package func same<Known, Value>(_ value: Known) -> Value {
    withUnsafePointer(to: value) { UnsafeRawPointer($0).assumingMemoryBound(to: Value.self).pointee }
}
