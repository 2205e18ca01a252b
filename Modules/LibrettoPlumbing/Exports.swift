// The one place that names the C library and the Foundation of each platform. No product re-exports this module.
#if canImport(Darwin)
@_exported import Darwin
#else
@_exported import Glibc
#endif

#if canImport(FoundationEssentials)
@_exported import FoundationEssentials
#else
@_exported import Foundation
#endif
