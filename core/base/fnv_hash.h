#pragma once

#include <cstdint>
#include <string_view>

namespace fw {

/// 64-bit FNV-1a. Unlike `std::hash` it is the same on every platform, so saved runs can depend on it.
struct FnvHash {
    std::uint64_t value = 0xCBF29CE484222325;

    void addByte(std::uint8_t byte) { value = (value ^ byte) * 0x100000001B3; }

    void addBytes(std::string_view bytes) {
        for (const char byte : bytes) {
            addByte(static_cast<std::uint8_t>(byte));
        }
    }

    /// Little-endian.
    void addInteger(std::uint64_t number) {
        for (unsigned shift = 0; shift < 64; shift += 8) {
            addByte(static_cast<std::uint8_t>(number >> shift));
        }
    }
};

} // namespace fw
